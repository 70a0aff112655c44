// A first scan and every other job on a repository, through each door. FAULTCAST_BENCH_REPO names a checkout to use.
import { basename } from "node:path";
import { publicCheckouts } from "../checkouts.js";
import { scratchFolder, timeFaultcast } from "../harness.js";
import { timeDoors, withNewCache } from "../time-doors.js";

const SMALL_AND_BUSY = /starship|mbedtls/;

const jobsFor = (path) => [
  { title: "a first scan", call: "scan", options: {} },
  { title: "a second scan", call: "scan", options: {} },
  { title: "explain", call: "explain", options: { path } },
  { title: "a first review", call: "review", options: { since: "HEAD~3" } },
  { title: "a second review", call: "review", options: { since: "HEAD~3" } },
  { title: "a review of each commit", call: "review", options: { commits: "HEAD~20..HEAD" } },
  { title: "backtest", call: "backtest", options: {} },
  { title: "mine", call: "mine", options: { repos: ["."], dir: scratchFolder() } },
  { title: "backtest of commits", call: "backtest", options: { unit: "commit" } },
  { title: "mine of commits", call: "mine", options: { repos: ["."], unit: "commit", dir: scratchFolder() } },
];

export default function* () {
  const own = process.env.FAULTCAST_BENCH_REPO;
  const checkouts = own
    ? [{ name: own, folder: own }]
    : publicCheckouts().filter(({ name }) => SMALL_AND_BUSY.test(name));
  for (const { name, folder } of checkouts) {
    const [{ path }] = JSON.parse(
      timeFaultcast(["scan", "--format", "json"], withNewCache(folder)).stdout,
    ).units;
    yield* timeDoors(basename(name), () => jobsFor(path), folder);
  }
}

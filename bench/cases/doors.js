// A first scan and the everyday calls after it, through each door. FAULTCAST_BENCH_REPO names a checkout to use.
import { basename, join } from "node:path";
import { publicCheckouts } from "../checkouts.js";
import { checkoutPath, figure, scratchFolder, timeFaultcast, timeNode } from "../harness.js";

const SMALL_AND_BUSY = /starship|mbedtls/;

function* timeDoors(name, cwd) {
  const withNewCache = () => ({ cwd, env: { FAULTCAST_CACHE: join(scratchFolder(), "cache") } });
  const [{ path }] = JSON.parse(timeFaultcast(["scan", "--format", "json"], withNewCache()).stdout).units;
  const review = { call: ["review", { since: "HEAD~3" }], args: ["review", "--since", "HEAD~3"] };
  const jobs = [
    { title: "a first scan", call: ["scan", {}], args: ["scan"] },
    { title: "a second scan", call: ["scan", {}], args: ["scan"] },
    { title: "explain", call: ["explain", { path }], args: ["explain", path] },
    { title: "a first review", ...review },
    { title: "a second review", ...review },
  ];
  const calls = JSON.stringify(jobs.map(({ call }) => call));
  const through = (door) =>
    JSON.parse(timeNode([checkoutPath("bench", "call-door.js"), door, calls], withNewCache()).stdout);
  const shared = withNewCache();
  const doors = {
    command: jobs.map(({ args }) => timeFaultcast(args, shared).seconds),
    library: through("library"),
    MCP: through("mcp"),
  };
  for (const [i, { title }] of jobs.entries()) {
    for (const [door, seconds] of Object.entries(doors))
      yield figure(`${name}: ${title}, by ${door}`, seconds[i], "s");
  }
}

export default function* () {
  const own = process.env.FAULTCAST_BENCH_REPO;
  const checkouts = own
    ? [{ name: own, folder: own }]
    : publicCheckouts().filter(({ name }) => SMALL_AND_BUSY.test(name));
  for (const { name, folder } of checkouts) yield* timeDoors(basename(name), folder);
}

// A first scan beside lizard and then git's log. FAULTCAST_BENCH_REPO names a checkout to time in place of the six.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { publicCheckouts } from "../checkouts.js";
import { figure, scratchFolder, time, timePeer } from "../harness.js";
import { timeScans } from "../time-scan.js";

const SOURCE =
  /\.([cm]?[jt]s|[jt]sx|vue|svelte|py|java|go|[ch](pp|xx)?|cc|hh|cs|rs|kts?|php|rb|swift|scala)$/;
const TWO_YEARS = 2 * 365.25 * 86_400;
const RUNS = 3;
/** It can hang on some files, and then the case fails. */
const LIZARD_MS = 180_000;

const git = (cwd, ...args) => execFileSync("git", args, { cwd, encoding: "utf8", maxBuffer: 2 ** 28 });

/** Lizard gets the files that the scan measured. */
function timeLizard(cwd, { excluded }) {
  const skipped = new Set(excluded.map(({ path }) => path));
  const paths = git(cwd, "ls-files", "-z").split("\0");
  const list = join(scratchFolder(), "files.txt");
  writeFileSync(list, paths.filter((path) => SOURCE.test(path) && !skipped.has(path)).join("\n"));
  const args = ["--csv", "--working_threads", "1", "--input_file", list];
  return timePeer("lizard", args, { cwd, status: [0, 1], runs: RUNS, timeout: LIZARD_MS });
}

function timeLog(cwd) {
  const since = Number(git(cwd, "log", "-1", "--format=%ct")) - TWO_YEARS;
  const out = join(scratchFolder(), "log.txt");
  return time("git", ["log", "-p", "-U0", "-M", `--since=${since}`, `--output=${out}`], { cwd, runs: RUNS });
}

export default function* () {
  const own = process.env.FAULTCAST_BENCH_REPO;
  const ratios = [];
  for (const { name, folder } of own ? [{ name: own, folder: own }] : publicCheckouts()) {
    const { first, second } = timeScans(folder, RUNS);
    const [lizard, log] = [timeLizard(folder, JSON.parse(first.stdout)), timeLog(folder)];
    ratios.push((lizard.seconds + log.seconds) / first.seconds);
    yield figure(`${basename(name)}: a first scan`, first.seconds, "s");
    yield figure("  its peak memory", first.megabytes, "MB", { atMost: 1000 });
    yield figure("  a second scan", second.seconds, "s");
    yield figure("  lizard", lizard.seconds, "s");
    yield figure("  git log", log.seconds, "s");
    yield figure("  the first scan's speed over theirs", ratios.at(-1), "×");
  }
  const mean = ratios.reduce((product, ratio) => product * ratio) ** (1 / ratios.length);
  yield figure("The geometric mean of those speeds", mean, "×", { atLeast: 1.5 });
}

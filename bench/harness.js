// What the cases in bench/cases/ share: timed processes, the peers' programs, the data, and figures.
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** The absolute path of a file in the checkout. */
export const checkoutPath = (...segments) => join(fileURLToPath(new URL("..", import.meta.url)), ...segments);

/** A case lacks something from outside the checkout. */
export class Unavailable extends Error {}

// Extra certificates cost Node 60 ms at each start, and these OpenBLAS settings slow NumPy down.
const UNSET = ["NODE_EXTRA_CA_CERTS", "OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE"];

function timeOnce(program, args, { env, cwd, input, before, timeout, status: expected = 0 }) {
  before?.();
  const environment = { ...process.env, OMP_NUM_THREADS: "1", ...env };
  for (const name of UNSET) delete environment[name];
  const stdio = ["pipe", "pipe", "pipe", "pipe"];
  const start = performance.now();
  const { status, error, output } = spawnSync(program, args, {
    env: environment,
    cwd,
    input,
    stdio,
    timeout,
    maxBuffer: 2 ** 30,
  });
  const seconds = (performance.now() - start) / 1000;
  if (error) throw error;
  const [, stdout, stderr, kilobytes] = output.map(String);
  if (![expected].flat().includes(status)) {
    throw new Error(`${[program, ...args].join(" ")} ended with ${status}:\n${stderr}`);
  }
  return { seconds, megabytes: kilobytes ? Number(kilobytes) / 1024 : null, stdout, stderr };
}

const middleOf = (results) =>
  results.toSorted((a, b) => a.seconds - b.seconds)[Math.floor(results.length / 2)];

/**
 * Runs a whole process `runs` times, calling `before` ahead of each. Gives the run with the median wall time:
 * `{ seconds, megabytes, stdout, stderr }`. Peak memory is known only for Node.
 */
export function time(program, args, { runs = 1, ...options } = {}) {
  return middleOf(Array.from({ length: runs }, () => timeOnce(program, args, options)));
}

const TURNS = 7;

/** Gives each rival's median run. They take turns, since a shared machine's speed drifts within seconds. */
export function inTurns(...rivals) {
  const turns = Array.from({ length: TURNS }, () => rivals.map((run) => run()));
  return rivals.map((_, i) => middleOf(turns.map((results) => results[i])));
}

export const timeNode = (args, options) =>
  time(process.execPath, ["--require", checkoutPath("bench", "peak-memory.cjs"), ...args], options);

export const timeFaultcast = (args, options) => timeNode([checkoutPath("dist", "cli.js"), ...args], options);

/** Times a program of the peers' environment, such as python or lizard. */
export const timePeer = (program, args, options) => time(peerProgram(program), args, options);

const PEER_PACKAGES = [
  "python=3.12",
  "scikit-learn",
  "imbalanced-learn",
  "pandas",
  "scipy",
  "lightgbm",
  "lizard",
];

/** The environment is the folder in FAULTCAST_PEERS, or else one that micromamba makes on first use. */
function peerProgram(name) {
  const folder = process.env.FAULTCAST_PEERS ?? checkoutPath("node_modules", ".cache", "peers");
  if (!process.env.FAULTCAST_PEERS && !existsSync(folder)) {
    try {
      const args = ["create", "-y", "-q", "-p", folder, "-c", "conda-forge", ...PEER_PACKAGES];
      execFileSync("micromamba", args, { stdio: ["ignore", process.stderr, process.stderr] });
    } catch (cause) {
      rmSync(folder, { recursive: true, force: true });
      throw new Unavailable(`micromamba, or FAULTCAST_PEERS with ${PEER_PACKAGES.join(" ")}`, { cause });
    }
  }
  const places = [
    join(folder, "bin", name),
    join(folder, `${name}.exe`),
    join(folder, "Scripts", `${name}.exe`),
  ];
  const program = places.find((path) => existsSync(path));
  if (!program) throw new Unavailable(`${name} in ${folder}`);
  return program;
}

/** A path in the public data beside the checkout: ../shared, or FAULTCAST_SHARED. */
export function sharedPath(...segments) {
  const path = join(process.env.FAULTCAST_SHARED ?? checkoutPath("..", "shared"), ...segments);
  if (!existsSync(path)) throw new Unavailable(path);
  return path;
}

let scratchRoot;

/** A new folder, removed when the benchmark ends. */
export function scratchFolder() {
  if (!scratchRoot) {
    scratchRoot = mkdtempSync(join(tmpdir(), "faultcast-bench-"));
    process.on("exit", () => rmSync(scratchRoot, { recursive: true, force: true }));
  }
  return mkdtempSync(join(scratchRoot, "case-"));
}

/** What a case yields. The target, if there is one, is `{ atMost }` or `{ atLeast }`. */
export const figure = (name, value, unit, target = {}) => ({ name, value, unit, ...target });

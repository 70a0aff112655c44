// Times the same jobs in turn through the command, the library and MCP. Each door starts with an empty cache.
import { join } from "node:path";
import { checkoutPath, figure, scratchFolder, timeFaultcast, timeNode } from "./harness.js";

const LIBRARY_ONLY = ["measure", "compare", "checkMethod"];
const MCP_TOOLS = ["scan", "explain", "review"];
const ARGUMENTS = ["path", "paths", "repos", "action"];

function argumentsOf({ call, options }) {
  const words = Object.entries(options).flatMap(([key, value]) => {
    if (ARGUMENTS.includes(key)) return value;
    return value === true ? `--${key}` : [`--${key}`, value].flat();
  });
  return [call, ...words.map(String)];
}

export const withNewCache = (cwd) => ({ cwd, env: { FAULTCAST_CACHE: join(scratchFolder(), "cache") } });

function timeCommands(jobs, cwd) {
  const shared = withNewCache(cwd);
  return jobs.map((job) => timeFaultcast(argumentsOf(job), shared).seconds);
}

function timeCalls(door, jobs, cwd) {
  const args = [checkoutPath("bench", "call-door.js"), door];
  return JSON.parse(timeNode(args, { ...withNewCache(cwd), input: JSON.stringify(jobs) }).stdout);
}

/** `listJobs` gives `{ title, call, options }` for each job. It is asked for each door, so that none resumes another's work. */
export function* timeDoors(name, listJobs, cwd) {
  const timeOffered = (isOffered, timeAll) => {
    const jobs = listJobs().filter(({ call }) => isOffered(call));
    const seconds = jobs.length > 0 ? timeAll(jobs) : [];
    return new Map(jobs.map(({ title }, i) => [title, seconds[i]]));
  };
  const doors = {
    command: timeOffered(
      (call) => !LIBRARY_ONLY.includes(call),
      (jobs) => timeCommands(jobs, cwd),
    ),
    library: timeOffered(
      () => true,
      (jobs) => timeCalls("library", jobs, cwd),
    ),
    MCP: timeOffered(
      (call) => MCP_TOOLS.includes(call),
      (jobs) => timeCalls("mcp", jobs, cwd),
    ),
  };
  for (const title of doors.library.keys()) {
    for (const [door, seconds] of Object.entries(doors))
      if (seconds.has(title)) yield figure(`${name}: ${title}, by ${door}`, seconds.get(title), "s");
  }
}

// Times one study in faultcast and in its Python peer: whole processes, on two cores each.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { checkoutPath, figure, scratchFolder, timeFaultcast, timePeer } from "./harness.js";

/** Yields the figures. Returns both sides' results, so that a case can show that they did the same work. */
export function* besidePeer(name, { ours, script, theirs, goal, threadsGoal }) {
  const evaluate = (jobs) =>
    timeFaultcast(["evaluate", ...ours, "--format", "json", "--jobs", jobs], { runs: 3 });
  const two = evaluate("2");
  yield figure(`${name}: faultcast`, two.seconds, "s");
  yield figure(`${name}: peak memory`, two.megabytes, "MB", { atMost: 1024 });
  if (threadsGoal)
    yield figure(`${name}: two threads against one`, evaluate("1").seconds / two.seconds, "times", {
      atLeast: threadsGoal,
    });

  const out = join(scratchFolder(), "peer.json");
  const peer = timePeer("python", [
    checkoutPath("bench", "peers", script),
    ...theirs,
    "--jobs",
    "2",
    "--out",
    out,
  ]);
  yield figure(`${name}: Python`, peer.seconds, "s");
  yield figure(`${name}: speed against Python`, peer.seconds / two.seconds, "times", { atLeast: goal });
  return { ours: JSON.parse(two.stdout), theirs: JSON.parse(readFileSync(out, "utf8")) };
}

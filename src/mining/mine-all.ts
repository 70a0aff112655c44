import { InputError } from "../base/errors.js";
import { checkGitUrl, isGitUrl, looksLikeUrl, withoutCredentials } from "../repository/clone.js";
import { requireFolder } from "../repository/open-repository.js";
import { runTasks } from "../tasks/run-tasks.js";
import type { RunnerOptions } from "../tasks/task.js";
import { mineRepository, mineTask, type MineInput, type MineOutput } from "./mine-task.js";

export function locate(repo: string): string {
  if (!looksLikeUrl(repo)) return requireFolder(repo);
  checkGitUrl(repo);
  return repo;
}

/** Each repository's last folder, with as many before it as tell it from the others. */
export function namesOf(locations: readonly string[]): string[] {
  const paths = locations.map((location) =>
    withoutCredentials(location)
      .replace(/[/\\]*(\.git)?[/\\]*$/, "")
      .split(/[/\\:]+/)
      .map((part) => part.replace(/[^\p{L}\p{N}.+_-]+/gu, "_").replace(/^[.-]|^$/, "_")),
  );
  return paths.map((parts, i) => {
    for (let length = 1; length <= parts.length; length++) {
      const nameOf = (path: readonly string[]): string => path.slice(-length).join("-");
      // File systems may ignore letter case.
      const clashes = paths.some(
        (other, j) => j !== i && nameOf(other).toLowerCase() === nameOf(parts).toLowerCase(),
      );
      if (!clashes) return nameOf(parts);
    }
    throw new InputError(`${withoutCredentials(locations[i]!)} is given twice.`);
  });
}

/** With Redis, URLs go to the workers, and paths stay on the machine that has them. */
export async function mineAll(
  inputs: readonly MineInput[],
  { jobs, redis, signal, onProgress }: RunnerOptions,
  onMined: (input: MineInput, output: MineOutput) => Promise<void>,
): Promise<void> {
  const runner = { jobs, signal, onProgress };
  const run = (batch: readonly MineInput[], options: RunnerOptions): Promise<unknown> => {
    const onResult = (output: MineOutput, i: number): Promise<void> => onMined(batch[i]!, output);
    return runTasks({ kind: mineTask, label: "Mining", inputs: batch, onResult }, options);
  };
  const sent = inputs.filter(({ location }) => redis !== undefined && isGitUrl(location));
  const local = inputs.filter((input) => !sent.includes(input));
  if (redis !== undefined && sent.length === 0) {
    throw new InputError("Workers share no disk with this machine, so --redis needs git URLs, not paths.");
  }
  if (sent.length > 0) await run(sent, { ...runner, redis });
  // A lone repository has the threads to itself.
  if (local.length === 1) await onMined(local[0]!, await mineRepository(local[0]!, runner));
  else await run(local, runner);
}

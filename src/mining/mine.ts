import { InputError } from "../base/errors.js";
import { withFolderLock } from "../base/folder-lock.js";
import { checkNotInput } from "../base/job-files.js";
import { checkGitUrl, isGitUrl, looksLikeUrl, withoutCredentials } from "../repository/clone.js";
import { fixRule } from "../repository/history/fixes.js";
import { requireFolder } from "../repository/open-repository.js";
import { runTasks } from "../tasks/run-tasks.js";
import type { RunnerOptions } from "../tasks/task.js";
import { MAX_SNAPSHOTS, mineRepository, mineTask, type MineInput, type MineOutput } from "./mine-task.js";
import { openMinedFolder, type SaveTables } from "./mined-folder.js";
import { checkCount, type RepositoryOptions } from "./read-options.js";
import type { MineResult } from "./results.js";
import { DEFAULT_DAYS, MAX_DAYS } from "./dates.js";

export type MineOptions = RepositoryOptions &
  RunnerOptions & {
    /** Paths or git URLs. */
    readonly repos: readonly string[];
    /** Where the tables go, as `<name>-<date>.csv`. */
    readonly dir: string;
    /** How long after the measured commit a fix makes a function defective. */
    readonly days?: number;
    /** How many dates to mine, `days` apart. */
    readonly snapshots?: number;
  };

function locate(repo: string): string {
  if (!looksLikeUrl(repo)) return requireFolder(repo);
  checkGitUrl(repo);
  return repo;
}

/** Each repository's last folder, with as many before it as tell it from the others. */
function namesOf(locations: readonly string[]): string[] {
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
async function mineAll(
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

/** Turns repositories into labelled tables, one for each repository and date. */
export async function mine(options: MineOptions): Promise<MineResult> {
  const { repos, dir, rev, days = DEFAULT_DAYS, snapshots = 1, fixPattern, cache } = options;
  checkCount("days", days, MAX_DAYS);
  checkCount("snapshots", snapshots, MAX_SNAPSHOTS);
  fixRule(fixPattern);
  if (!repos?.length || !dir) throw new InputError("Name the repositories to mine, and a folder with --dir.");
  const locations = repos.map(locate);
  const inputs = namesOf(locations).map((name, i) => ({
    location: locations[i]!,
    name,
    rev,
    days,
    snapshots,
    fixPattern,
    cache,
  }));

  const results = new Map<MineInput, Pick<MineResult, "tables" | "skipped" | "notes">>();
  checkNotInput(dir);
  await withFolderLock(dir, () => {
    const savers = new Map<MineInput, SaveTables>(
      inputs.map((input) => [input, openMinedFolder(dir, input)]),
    );
    return mineAll(inputs, options, async (input, output) => {
      const repository = input.name;
      const { tables, left } = await savers.get(input)!(output.tables);
      const notes = [...output.notes, ...left];
      if (tables.length > 0 && tables.every(({ defective }) => defective === 0)) {
        notes.push("No later fix touched a function.");
      }
      const skipped = output.failure === undefined ? [] : [{ repository, reason: output.failure }];
      results.set(input, { tables, skipped, notes: notes.map((note) => `${repository}: ${note}`) });
    });
  });

  const inOrder = inputs.map((input) => results.get(input)!);
  const tables = inOrder.flatMap((result) => result.tables);
  const skipped = inOrder.flatMap((result) => result.skipped);
  if (skipped.length === inputs.length) throw new InputError(skipped.map(({ reason }) => reason).join(" "));
  return { kind: "mine", days, tables, skipped, notes: inOrder.flatMap(({ notes }) => notes) };
}

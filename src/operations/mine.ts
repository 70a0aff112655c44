import { InputError } from "../base/errors.js";
import { withFolderLock } from "../base/folder-lock.js";
import { spare } from "../base/job-files.js";
import type { Given, Options, Settled } from "../base/options/option.js";
import { list, path, whole } from "../base/options/types.js";
import { MAX_SNAPSHOTS, type MineInput } from "../mining/mine-task.js";
import { locate, mineAll, namesOf } from "../mining/mine-all.js";
import { openMinedFolder, type SaveTables } from "../mining/mined-folder.js";
import { bugIdsOf, REPOSITORY_OPTIONS } from "../mining/read-options.js";
import type { MineResult } from "../mining/results.js";
import { fixRule } from "../repository/history/fixes.js";
import { RUNNER_OPTIONS } from "../tasks/runner-options.js";
import { withConfig } from "./config.js";
import { defineOperation } from "./operation.js";
import { OUTPUT_OPTIONS } from "./output-options.js";
import { EARLIER_OPTIONS, UNIT } from "./repository-options.js";

const OPTIONS = {
  repos: {
    type: list(path("path"), "path..."),
    help: "paths or git URLs",
    reads: "repository",
    argument: true,
    required: true,
  },
  dir: { type: path("folder"), help: "where to write the tables", required: true, writes: true },
  unit: UNIT,
  ...EARLIER_OPTIONS,
  snapshots: { type: whole(1, MAX_SNAPSHOTS), help: "mine this many dates, --days apart", default: 1 },
  ...REPOSITORY_OPTIONS,
  ...RUNNER_OPTIONS,
  ...OUTPUT_OPTIONS,
} as const satisfies Options;

export type MineOptions = Given<typeof OPTIONS>;

/** Each repository has its own faultcast.json. */
async function inputFor(location: string, name: string, given: Settled<typeof OPTIONS>): Promise<MineInput> {
  const options = await withConfig(location, OPTIONS, given);
  const { unit, rev, days, snapshots, fixPattern, fixIds, cache, exclude, include, dismiss } = options;
  fixRule(fixPattern); // A wrong pattern is refused before any clone.
  if (fixIds !== undefined) spare([fixIds]);
  return {
    location,
    name,
    unit,
    rev,
    days,
    snapshots,
    fixPattern,
    bugIds: await bugIdsOf(options),
    cache,
    exclude,
    include,
    dismiss,
  };
}

async function mine(options: Settled<typeof OPTIONS>): Promise<MineResult> {
  const { repos, dir, days, unit, snapshots } = options;
  if (unit === "commit" && snapshots > 1)
    throw new InputError(
      "One table holds all of a repository's commits, so --unit commit goes without --snapshots.",
    );
  if (repos.length === 0) throw new InputError("Name the repositories to mine.");
  const locations = repos.map(locate);
  const inputs = await Promise.all(
    namesOf(locations).map((name, i) => inputFor(locations[i]!, name, options)),
  );

  const results = new Map<MineInput, Pick<MineResult, "tables" | "skipped" | "notes">>();
  await withFolderLock(dir, () => {
    const savers = new Map<MineInput, SaveTables>(
      inputs.map((input) => [input, openMinedFolder(dir, input)]),
    );
    return mineAll(inputs, options, async (input, output) => {
      const repository = input.name;
      const { tables, left } = await savers.get(input)!(output.tables);
      const notes = [...output.notes, ...left];
      if (tables.length > 0 && tables.every(({ defective }) => defective === 0)) {
        notes.push(unit === "commit" ? "No later fix blames a commit." : "No later fix touched a function.");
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

export const operation = defineOperation({
  options: OPTIONS,
  examples: [
    "faultcast mine ../shop ../billing --snapshots 3 --dir tables",
    "faultcast mine ../shop --unit commit --dir commits",
    "faultcast mine git@git.example.com:team/shop.git --dir tables --redis redis://localhost",
  ],
  run: mine,
});

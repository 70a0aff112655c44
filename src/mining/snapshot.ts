import { count, groupDigits, listNames } from "../base/text.js";
import { sum } from "../math/vector.js";
import type { Choices } from "../repository/choices.js";
import { TOO_COMPLEX } from "../repository/code/find-functions.js";
import type { Change, Revision } from "../repository/commit.js";
import { wordingHidesFixes } from "../repository/history/fixes.js";
import { readGraph } from "../repository/history/graph.js";
import {
  outlinePast,
  readHistory,
  type Gap,
  type HistoryReader,
  type Outline,
} from "../repository/history/read-history.js";
import { replay } from "../repository/history/replay.js";
import { findCode, type Code, type Paths } from "../repository/measure-files.js";
import { MISSING } from "../repository/measure-versions.js";
import { progressAfter } from "../tasks/progress-after.js";
import type { RunnerOptions } from "../tasks/task.js";
import { trackFile } from "./features.js";
import type { RepositoryOptions } from "./read-options.js";
import type { Edit, Past, Snapshot } from "./tracked.js";

export const GAPS: Readonly<Record<Gap, string>> = {
  shallow: 'This shallow clone lacks part of the two years of history ("git fetch --unshallow" gets it).',
  partial: "This partial clone lacks the earlier versions of its files, and faultcast never fetches them.",
};

function codeNotes({ excluded }: Code): string[] {
  return [MISSING, TOO_COMPLEX].flatMap((reason) => {
    const paths = excluded.filter((file) => file.reason === reason).map(({ path }) => path);
    return paths.length > 0
      ? [`Skipped ${count(paths.length, "file")} (${reason}): ${listNames(paths)}.`]
      : [];
  });
}

/** What the clone lacks of the history. */
export function gapNotes(past: Snapshot["past"]): string[] {
  if (typeof past === "string") return [GAPS[past]];
  const skipped = past?.history.skipped ?? [];
  return skipped.length > 0
    ? [`This partial clone lacks versions of ${listNames(skipped)}, so their history is skipped.`]
    : [];
}

export function snapshotOf(code: Code, revision: Revision | null, past: Past | Gap | null): Snapshot {
  const { outline, history } = (typeof past === "object" && past) || {};
  const traces = replay(code.files, history?.edges ?? [], "backwards");
  const edits = new Map<Change, Edit & { reach: number }>();
  const editOf = (change: Change): Edit & { reach: number } => {
    if (!edits.has(change)) edits.set(change, { ...change, age: revision!.time - change.time, reach: 0 });
    return edits.get(change)!;
  };
  for (const { units } of traces) for (const change of units.flat()) editOf(change).reach++;
  const functions = code.files.flatMap((measured, i) => {
    const file = trackFile(measured, traces[i]!.changes.map(editOf));
    // Spreading `unit` first would give objects that are much slower to make and to read.
    return measured.units.map((unit, j) =>
      Object.assign({ file, edits: traces[i]!.units[j]!.map(editOf) }, unit),
    );
  });

  const notes = [
    ...(code.unread.note ? [code.unread.note] : []),
    ...codeNotes(code),
    ...code.notes,
    ...gapNotes(past),
  ];
  const changes = outline?.steps.flatMap(({ described }) => described?.change ?? []) ?? [];
  // A lone first commit says the same of every function.
  const hasHistory = outline !== undefined && outline.graph.length > 1;
  return { ...code, revision, functions, past, changes, hasHistory, notes };
}

async function pastOf(
  reader: HistoryReader,
  outlined: Promise<Outline | Gap>,
  paths: Paths,
): Promise<Past | Gap> {
  const outline = await outlined;
  if (typeof outline === "string") return outline;
  const history = await readHistory(reader, outline, paths);
  return typeof history === "string" ? history : { outline, history };
}

/** Measures a commit. This thread reads the history while the others parse. With `only`, it holds just those files. */
export async function takeSnapshot(
  reader: HistoryReader,
  hash: string,
  options: RunnerOptions & Choices,
  only?: ReadonlySet<string>,
): Promise<Snapshot> {
  const { repository, cache } = reader;
  const found = findCode({ ...repository, commit: hash }, repository.prefix, cache, options);
  const graph = readGraph(repository, hash);
  const outlined = graph.then((commits) => outlinePast(reader, commits));
  const measured: Promise<Code> = found.then(({ measure }) => measure(traced));
  const beside = { ...reader, helpComes: measured, onProgress: progressAfter(measured, reader.onProgress) };
  const traced = found.then(({ paths }) => pastOf(beside, outlined, paths));
  const [code, past] = await Promise.all([measured, traced, outlined]);
  const revision = { hash, time: (await graph).at(-1)!.time };
  const kept = only ? { ...code, files: code.files.filter(({ path }) => only.has(path)) } : code;
  return snapshotOf(kept, revision, past);
}

export function totalsOf({ files, functions }: Snapshot): {
  files: number;
  functions: number;
  lines: number;
} {
  return {
    files: files.length,
    functions: functions.length,
    lines: sum(functions.map(({ lines }) => lines)),
  };
}

/** Advice to say which commits are fixes, where their wording is the likely reason that so few were found. */
export function wordingNotes(
  { changes }: Pick<Snapshot, "changes">,
  { fixPattern, bugIds }: RepositoryOptions,
): string[] {
  const fixes = changes.filter(({ isFix }) => isFix).length;
  const titles = changes.map(({ subject }) => subject);
  if (fixPattern !== undefined || bugIds || !wordingHidesFixes(changes.length, fixes, titles)) return [];
  return [
    `The messages call ${groupDigits(fixes)} of ${count(changes.length, "change")} a fix. If yours word fixes differently, give --fix-pattern or --fix-ids.`,
  ];
}

import { count, listNames } from "../base/text.js";
import { sum } from "../math/vector.js";
import type { Revision } from "../repository/commit.js";
import { readPast, type Gap, type History, type Reader } from "../repository/history/read-history.js";
import { replay } from "../repository/history/replay.js";
import { MISSING, measureFiles, type Code } from "../repository/measure-files.js";
import { TOO_SLOW } from "../repository/measure-task.js";
import type { RunnerOptions } from "../tasks/task.js";
import { trackFile } from "./features.js";
import type { ScanResult } from "./results.js";
import type { Edit, Snapshot } from "./tracked.js";

export const GAPS: Readonly<Record<Gap, string>> = {
  shallow: 'This shallow clone lacks part of the two years of history ("git fetch --unshallow" gets it).',
  partial: "This partial clone lacks the earlier versions of its files, and faultcast never fetches them.",
};

function codeNotes({ excluded }: Code): string[] {
  return [MISSING, TOO_SLOW].flatMap((reason) => {
    const paths = excluded.filter((file) => file.reason === reason).map(({ path }) => path);
    return paths.length > 0
      ? [`Skipped ${count(paths.length, "file")} (${reason}): ${listNames(paths)}.`]
      : [];
  });
}

export function snapshotOf(code: Code, revision: Revision | null, past: History | Gap | null): Snapshot {
  const history = typeof past === "string" ? null : past;
  const traces = replay(code.files, history?.changes ?? [], "backwards");
  const edits = history?.commits.map((commit) => ({
    ...commit,
    age: Math.max(revision!.time - commit.time, 0),
    reach: 0,
  }));
  for (const { units } of traces) for (const steps of units) for (const step of steps) edits![step]!.reach++;
  const editsAt = (steps: readonly number[]): Edit[] =>
    steps.filter((step) => history!.counts[step]).map((step) => edits![step]!);
  const functions = code.files.flatMap((measured, i) => {
    const file = trackFile(measured, editsAt(traces[i]!.steps));
    // Spreading `unit` first would give objects that are much slower to make and to read.
    return measured.units.map((unit, j) =>
      Object.assign({ file, edits: editsAt(traces[i]!.units[j]!) }, unit),
    );
  });

  const notes = [...(code.unread.note ? [code.unread.note] : []), ...codeNotes(code)];
  if (typeof past === "string") notes.push(GAPS[past]);
  if (history?.skipped.length) {
    notes.push(
      `This partial clone lacks versions of ${listNames(history.skipped)}, so their history is skipped.`,
    );
  }
  // A lone first commit says the same of every function.
  const hasHistory = history?.commits.some(({ parent }) => parent !== null) ?? false;
  return { ...code, revision, functions, hasHistory, notes };
}

/** Measures a commit. Git reads the history while the threads parse. */
export async function takeSnapshot(
  reader: Reader,
  revision: Revision,
  runner: RunnerOptions,
): Promise<Snapshot> {
  const { repository, cache } = reader;
  let parsed = false;
  const onProgress: RunnerOptions["onProgress"] = (progress) => parsed && runner.onProgress?.(progress);
  const [code, past] = await Promise.all([
    measureFiles({ ...repository, commit: revision.hash }, repository.prefix, cache, runner).finally(
      () => (parsed = true),
    ),
    readPast({ ...reader, onProgress }, revision),
  ]);
  return snapshotOf(code, revision, past);
}

export function totalsOf({ files, functions }: Snapshot): ScanResult["measured"] {
  return {
    files: files.length,
    functions: functions.length,
    lines: sum(functions.map(({ lines }) => lines)),
  };
}

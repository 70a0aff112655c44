import { sum } from "../../math/vector.js";
import { YEAR, type Change } from "../../repository/commit.js";
import { pathOf } from "../../repository/history/list-changes.js";
import type { Touched } from "../../repository/history/origins.js";
import { isPeripheral } from "../peripheral.js";
import { linesAddedTo, standing, type Message, type Traced, type Work } from "./trace-changes.js";

/** How far back a change's features look, so that they are the same however much history was read. */
export const LOOK_BACK: number = YEAR;

/** A larger fix wrote many lines that had nothing to do with the fault. */
const SMALL_FIX_LINES = 30;

const CHORE =
  /^\W*(?:[\w./-]+: *)?(?:chore|refactor|style|lint|clean(?:ed)? ?up|tidy|renam|mov(?:e|ing)|simplif|reformat|format(?:ting)?\b|docs?\b|typo|bump|remove unused|deprecat)/i;

const isChore = ({ subject, isFix }: Message): boolean => !isFix && CHORE.test(subject);

export const isSmallFix = (work: Work, place: number): boolean =>
  standing(work, place).isFix && !work.sweeping && work.linesAdded <= SMALL_FIX_LINES;

/** The files whose code it changes, and not only their comments or layout. */
export const changedFiles = ({ files }: Traced): Touched[] =>
  files.filter(({ diff }) => diff.before.changed + diff.after.changed > 0);

/** The pieces of work of the year before a change, among the commits at these places. */
function recent(
  { place, time, workAt }: Traced,
  places: readonly number[],
  keep: (work: Work) => boolean,
): Change[] {
  const works = places.map(workAt).filter((work) => work.time >= time - LOOK_BACK && keep(work));
  return [...new Set(works.map((work) => standing(work, place)))];
}

/** The commits that changed its files before, each once. A file may have thousands, which `flatMap` is slow to copy. */
export function earlierCommits(change: Traced): readonly number[] {
  const lists = changedFiles(change).map(({ earlier }) => earlier);
  if (lists.length === 1) return lists[0]!;
  const places = new Set<number>();
  for (const list of lists) for (const place of list) places.add(place);
  return [...places];
}

export const writersOf = ({ files }: Traced): number[] =>
  files.flatMap(({ rewrites }) => rewrites.map(({ writer }) => writer));

export type Features = Readonly<Record<string, number>>;

/** What is known of a change without knowing who made it. Those that Kamei et al. (2013) have go by their names. */
export function featuresOf(change: Traced): Features {
  const { message, place } = change;
  const files = changedFiles(change);
  const edits = recent(change, earlierCommits(change), ({ sweeping }) => !sweeping);
  return {
    nf: files.length,
    la: linesAddedTo(files),
    ld: sum(files.map(({ diff }) => diff.before.changed)),
    fix: Number(message?.isFix ?? false),
    branches_added: sum(files.map(({ diff }) => diff.after.branches)),
    recent_fixes_rewritten: recent(change, writersOf(change), (work) => isSmallFix(work, place)).length,
    recent_edits_rewritten: recent(change, writersOf(change), () => true).length,
    file_recent_fixes: edits.filter(({ isFix }) => isFix).length,
    file_recent_edits: edits.length,
    chore: Number(message !== null && isChore(message)),
    peripheral: Number(files.length > 0 && files.every((file) => isPeripheral(pathOf(file)))),
  };
}

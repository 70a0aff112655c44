// Columns that each mark a share of the defective rows: one for each issue, or one for each severity.
import {
  COPY_CORRELATION,
  correlation,
  LOG_CHANCE,
  logChanceOfHits,
  logChoices,
  type Classes,
  type Flag,
} from "./evidence.js";

/** Marking every defective row and no other needs less proof. */
const LOG_CHANCE_OF_WHOLE = Math.log(1e-3);
/** Where the labels were revised later, a share marks a clean row now and then. */
const HITS_FOR_EACH_ALARM = 3;

const marks = (members: readonly Flag[], row: number): boolean =>
  members.some(({ values, usual }) => values[row] !== usual);

function tellTogether(members: readonly Flag[], all: readonly Flag[], classes: Classes): boolean {
  if (members.length < 2) return false;
  const countMarked = (rows: readonly number[]): number => rows.filter((row) => marks(members, row)).length;
  const hits = countMarked(classes.defective);
  const alarms = members.some((member) => member.alarms > 0) ? countMarked(classes.clean) : 0;
  if (alarms > 0 && !(correlation({ hits, alarms }, classes) >= COPY_CORRELATION)) return false;

  // Among many sparse metrics some mark only defective rows by luck, so the chance is multiplied by the
  // number of ways to pick the members from the columns that are as sparse (a union bound).
  const densest = Math.max(...members.map((member) => member.hits + member.alarms));
  const asSparse = all.filter((flag) => flag.hits + flag.alarms > 0 && flag.hits + flag.alarms <= densest);
  const logChance =
    logChanceOfHits(hits, classes) +
    logChoices(hits + alarms, alarms) +
    logChoices(asSparse.length, members.length);
  return logChance < (alarms === 0 && hits === classes.defective.length ? LOG_CHANCE_OF_WHOLE : LOG_CHANCE);
}

/** The columns that together mark the defective rows, beyond chance. There may be none. */
export function findShares(flags: readonly Flag[], classes: Classes): Flag[] {
  // A column that marks every defective row would lend its weight to any sparse metric beside it.
  const partial = flags.filter(({ hits }) => hits > 0 && hits < classes.defective.length);
  const exact = partial.filter(({ alarms }) => alarms === 0);
  const loose = partial.filter(({ hits, alarms }) => hits >= HITS_FOR_EACH_ALARM * alarms);
  const isWhole = classes.defective.every((row) => marks(exact, row));
  return (isWhole ? [exact] : [loose, exact]).find((members) => tellTogether(members, flags, classes)) ?? [];
}

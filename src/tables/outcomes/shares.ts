// Columns that each mark a share of the defective rows: one for each issue, or one for each severity.
import { groupBy } from "../../base/group.js";
import { sum } from "../../math/vector.js";
import {
  COPY_CORRELATION,
  correlation,
  LOG_CHANCE,
  logChanceOfHits,
  logChoices,
  valueAt,
  type Classes,
  type Flag,
} from "./evidence.js";

/** Marking every defective row and no other needs less proof, given clean rows enough to show a usual value. */
const WHOLE = { logChance: Math.log(1e-3), cleanRows: 10 };
/** Where the labels were revised later, a share marks a clean row now and then. */
const HITS_FOR_EACH_ALARM = 3;
/** Shares divide the defective rows among them. Good metrics reach most of those rows only by piling up on some. */
const MARKS_FOR_EACH_ROW = 1.5;
/** Members that are this part of the columns as sparse as they are no lucky few. */
const MOST = 0.9;

const marks = (members: readonly Flag[], row: number): boolean =>
  members.some((flag) => valueAt(flag, row) !== flag.usual);

const markedRows = ({ hits, alarms }: Flag): number => hits + alarms;

function tellTogether(members: readonly Flag[], all: readonly Flag[], classes: Classes): boolean {
  if (members.length < 2) return false;
  const countMarked = (rows: readonly number[]): number => rows.filter((row) => marks(members, row)).length;
  const hits = countMarked(classes.defective);
  const alarms = members.some((member) => member.alarms > 0) ? countMarked(classes.clean) : 0;
  const densest = Math.max(...members.map(markedRows));
  const asSparse = all.filter((flag) => markedRows(flag) > 0 && markedRows(flag) <= densest).length;
  // Among many sparse metrics some mark only defective rows by luck, so the chance is multiplied by the
  // number of ways to pick the members from the columns that are as sparse (a union bound).
  const logChance =
    logChanceOfHits(hits, classes) + logChoices(hits + alarms, alarms) + logChoices(asSparse, members.length);
  const areMost = alarms === 0 && members.length >= MOST * asSparse;
  if (alarms === 0 && hits === classes.defective.length)
    return logChance < (areMost && classes.clean.length >= WHOLE.cleanRows ? WHOLE.logChance : LOG_CHANCE);
  const divides = sum(members.map((member) => member.hits)) <= MARKS_FOR_EACH_ROW * hits;
  const isCopy = divides && correlation({ hits, alarms }, classes) >= COPY_CORRELATION;
  return (areMost || isCopy) && logChance < LOG_CHANCE;
}

function sharesAmong(flags: readonly Flag[], classes: Classes): Flag[] {
  // A column that marks every defective row would lend its weight to any sparse metric beside it.
  const partial = flags.filter(({ hits }) => hits > 0 && hits < classes.defective.length);
  const exact = partial.filter(({ alarms }) => alarms === 0);
  const loose = partial.filter(({ hits, alarms }) => hits >= HITS_FOR_EACH_ALARM * alarms);
  const isWhole = classes.defective.every((row) => marks(exact, row));
  return (isWhole ? [exact] : [loose, exact]).find((members) => tellTogether(members, flags, classes)) ?? [];
}

/** The columns that together mark the defective rows, beyond chance. There may be none. */
export function findShares(flags: readonly Flag[], classes: Classes): Flag[] {
  // Among thousands of sparse metrics a few shares do not stand out, but among the names that start alike they do.
  const alike = groupBy(flags, ({ name }) => /^\p{L}*/u.exec(name)![0]).flatMap((group) => {
    const shares = sharesAmong(group, classes);
    // One of the family that marks no row here may mark some in the rows that are scored.
    return shares.length > 0 ? [...shares, ...group.filter((flag) => markedRows(flag) === 0)] : [];
  });
  const leftToTell = classes.defective.some((row) => !marks(alike, row));
  return leftToTell ? [...new Set([...alike, ...sharesAmong(flags, classes)])] : alike;
}

/** The same, but only if they mark every defective row and no other. */
export function findWholeShares(flags: readonly Flag[], classes: Classes): Flag[] {
  const shares = findShares(flags, classes).filter(({ alarms }) => alarms === 0);
  return classes.defective.every((row) => marks(shares, row)) ? shares : [];
}

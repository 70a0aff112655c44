// Dates as tools and spreadsheets write them. A time with no zone is taken as UTC, so no result depends on the machine's.
import { InputError } from "../base/errors.js";
import { bare, identityKind } from "./column-names.js";
import { cellError, cellText, isMissing, quote, type Column, type Table } from "./formats/table.js";
import { describeProject, type Project } from "./project.js";

const DAY = 86_400_000;
/** Spreadsheets count days, and call 1 January 1970 this one. */
const SHEET_EPOCH = 25_569;
const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");

/** Where the year, the month and the day stand among three numbers. */
const ORDERS = { "year first": [0, 1, 2], "day first": [2, 1, 0], "month first": [2, 0, 1] } as const;
type Order = keyof typeof ORDERS;

const TIME = /(?:T|\b)(\d\d?):(\d\d)(?::(\d\d(?:[.,]\d+)?))?(?: ?([ap])\.?m\b\.?)?/i;
const ZONE = /\s*(?:(?:UTC|GMT)?([+-])(\d\d):?(\d\d)?|Z|UTC|GMT)(?=\s|$)/i;
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*/i;

function dayOf(year: number, month: number, day: number): number {
  // Two digits mean 1969 to 2068, as in POSIX.
  const whole = year < 69 ? 2000 + year : year < 100 ? 1900 + year : year;
  const date = new Date(Date.UTC(whole, month - 1, day));
  return whole >= 1900 && date.getUTCMonth() === month - 1 && date.getUTCDate() === day ? +date : NaN;
}

/** The sizes of a year, a sheet's day, 20240131 and the units of Unix time do not overlap for dates since 1974. */
function fromNumber(value: number): number {
  if (value >= 1900 && value < 2200) return Number.isInteger(value) ? dayOf(value, 1, 1) : NaN;
  if (value >= SHEET_EPOCH && value < 100_000) return Math.round((value - SHEET_EPOCH) * DAY);
  if (value < 1e8) return dayOf(Math.floor(value / 1e4), Math.floor(value / 100) % 100, value % 100);
  if (value >= 1.9e13 && value < 2.2e13)
    return fromText(String(value).replace(/(....)(..)(..)(..)(..)/, "$1-$2-$3 $4:$5:"), "year first");
  return value < 1e11 ? 1000 * value : value < 1e14 ? value : value / (value < 1e17 ? 1e3 : 1e6);
}

function dayOfText(text: string, order: Order): number {
  const parts = text.replace(WEEKDAY, "").match(/\d+|\p{L}+/gu) ?? [];
  const numbers = parts.map(Number);
  const named = numbers.findIndex(Number.isNaN);
  const startsWithYear = parts[0]?.length === 4;
  if (named >= 0) {
    const month = MONTHS.indexOf(parts[named]!.slice(0, 3).toLowerCase()) + 1;
    const [first, last] = numbers.filter((_, i) => i !== named);
    if (parts.length !== 3) return NaN;
    return startsWithYear && named > 0 ? dayOf(first!, month, last!) : dayOf(last!, month, first!);
  }
  if (startsWithYear)
    return parts.length > 1 && parts.length < 4 ? dayOf(numbers[0]!, numbers[1]!, numbers[2] ?? 1) : NaN;
  // Only dashes follow a short year, and no country writes the month first with points.
  const isUnused =
    (order === "year first" && !text.includes("-")) || (order === "month first" && text.includes("."));
  if (parts.length !== 3 || isUnused) return NaN;
  const [year, month, day] = ORDERS[order];
  return dayOf(numbers[year]!, numbers[month]!, numbers[day]!);
}

function fromText(text: string, order: Order): number {
  const time = TIME.exec(text);
  if (!time) return dayOfText(text, order);
  const [, hours, minutes, seconds = "0", half] = time;
  const after = text.slice(time.index + time[0].length);
  const [, sign, zoneHours = 0, zoneMinutes = 0] = ZONE.exec(after) ?? [];
  if (Number(hours) > (half ? 12 : 24) || Number(minutes) > 59) return NaN;
  const hour = half ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hours);
  const offset = (sign === "-" ? -1 : 1) * (60 * Number(zoneHours) + Number(zoneMinutes));
  const clock = 60 * (60 * hour + Number(minutes) - offset) + Number(seconds.replace(",", "."));
  return (
    dayOfText(`${text.slice(0, time.index)} ${after.replace(ZONE, "")}`, order) + Math.round(1000 * clock)
  );
}

/** The column's times in one order, up to the first cell that is no date in it. */
function readInOrder(column: Column, order: Order): Float64Array {
  const times = column.numbers.map(fromNumber);
  for (let row = 0; row < times.length; row++) {
    if (Number.isNaN(column.numbers[row])) times[row] = fromText(cellText(column, row), order);
    if (Number.isNaN(times[row])) return times.subarray(0, row);
  }
  return times;
}

/**
 * Each row's time, in milliseconds since 1970. The whole column settles whether the day or the month comes first.
 *
 * @example
 * // 13/01/2024 and 01/02/2024 are 13 January and 1 February. 01/02/2024 alone is refused.
 */
function readDates(table: Table, column: Column): Float64Array {
  // A date that opens with its whole year reads alike in every order.
  const isPlain = column.texts.every((text) => /^\d{4}-/.test(text!));
  const orders = (Object.keys(ORDERS) as Order[]).slice(0, isPlain ? 1 : undefined);
  const readings = orders.map((order) => readInOrder(column, order));
  const [best, ...others] = readings.sort((a, b) => b.length - a.length) as [Float64Array, ...Float64Array[]];
  const refuse = (row: number, problem: string): never => {
    throw cellError(
      table,
      column.name,
      row,
      `${problem} Write dates as 2024-01-31, or name another column with --date.`,
    );
  };
  if (best.length < table.rows) {
    const text = cellText(column, best.length);
    const readsAlone = Object.keys(ORDERS).some((order) => !Number.isNaN(fromText(text, order as Order)));
    const problem = readsAlone
      ? "has its day and month in another order than the rows above"
      : "is not a date";
    refuse(best.length, isMissing(text) ? "the date is missing." : `${quote(text)} ${problem}.`);
  }
  for (const other of others.filter(({ length }) => length === table.rows)) {
    const row = best.findIndex((time, i) => time !== other[i]);
    if (row < 0) continue;
    const [one, another] = [best, other].map((times) => new Date(times[row]!).toISOString().slice(0, 10));
    refuse(row, `${quote(cellText(column, row))} may be ${one} or ${another}, and no other row settles it.`);
  }
  return best;
}

/** In order of preference: when a change arrived, when it was made, any other date, and a bare year. */
const DATE_NAMES = [
  /^(?:commit|merged)/,
  /^(?:date|timestamp|unixtime)/,
  /^(?:author|creat)/,
  /(?<!year\d?)$/,
  /^/,
];

/** The column whose name says that it dates the rows. */
function findDateColumn(columns: readonly Column[]): Column | undefined {
  const rank = ({ name }: Column): number => DATE_NAMES.findIndex((pattern) => pattern.test(bare(name)));
  return columns
    .filter(({ name, counts }) => identityKind(name) === "date" && counts.numbers + counts.words > 0)
    .sort((a, b) => rank(a) - rank(b) || (bare(a.name) < bare(b.name) ? -1 : 1))[0];
}

/** A column that was only found by its name stops nothing until its dates are needed. */
export function datesOf(table: Table, asked: Column | undefined): Pick<Project, "dates" | "undated"> {
  const column = asked ?? findDateColumn(table.columns);
  try {
    return column ? { dates: { name: column.name, values: readDates(table, column) } } : {};
  } catch (error) {
    if (asked || !(error instanceof InputError)) throw error;
    return { undated: error.message };
  }
}

/** A project's dates, or an error that says why it has none. */
export function requireDates(project: Project): NonNullable<Project["dates"]> {
  if (project.dates) return project.dates;
  throw new InputError(
    project.undated ?? `${describeProject(project)} has no column of dates. Name one with --date.`,
  );
}

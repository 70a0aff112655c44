import { InputError } from "../base/errors.js";
import { count } from "../base/text.js";
import { countsDefects, isFlagLabel, isVagueLabel, labelRank } from "./column-names.js";
import { cellError, cellText, isWord, quote, ROWS_JUDGED, type Column, type Table } from "./formats/table.js";
import type { Project } from "./project.js";

const DEFECTIVE =
  /^(?:y|yes|t|true|bug|buggy|bugged|defects?|defective|faulty?|(?:bug|defect|fault)prone|fp|pos|positive)$/;
const CLEAN = /^(?:n|no|f|false|clean|ok|correct|(?:bug|defect|fault)free|nfp|neg|negative)$/;

/** What a word says, whatever order a file declares its words in. */
function meaning(word: string): boolean | undefined {
  // pandas saves the values that SciPy read from ARFF as b'true'.
  const key = word
    .toLowerCase()
    .replace(/^b'(.*)'$/, "$1")
    .replace(/[\s_-]+/g, "");
  if (DEFECTIVE.test(key) || key === "1") return true;
  return CLEAN.test(key) || key === "0" || DEFECTIVE.test(key.replace(/^no[nt]?/, "")) ? false : undefined;
}

/** Whether a column with a vague name holds labels, and not the names or numbers of modules. */
function holdsLabels(column: Column): boolean {
  const rows = Math.min(column.numbers.length, ROWS_JUDGED);
  const distinct = new Set<string>();
  for (let row = 0; row < rows; row++) if (isWord(column, row)) distinct.add(cellText(column, row));
  if (column.counts.numbers >= column.counts.words)
    return rows < 10 || new Set(column.numbers.subarray(0, rows)).size < rows;
  const understood = [...distinct].filter((word) => meaning(word) !== undefined).length;
  // A few words that repeat are labels even when unknown, so that they end in an error.
  return (
    2 * understood > distinct.size ||
    (distinct.size < Math.min(4, rows) && understood > 0) ||
    (distinct.size === 2 && rows >= 10)
  );
}

/** A column of yes and no as 1 and 0. Any other comes back as it is. */
export function asNumbers(column: Column): Column {
  if (column.counts.words === 0) return column;
  const numbers = column.numbers.slice();
  for (let row = 0; row < numbers.length; row++) {
    if (!isWord(column, row)) continue;
    numbers[row] = Number(meaning(cellText(column, row)));
    if (Number.isNaN(numbers[row])) return column;
  }
  const counts = { numbers: column.counts.numbers + column.counts.words, words: 0 };
  return { ...column, declared: "number", numbers, texts: [], counts };
}

const isFraction = (value: number): boolean => !Number.isNaN(value) && !Number.isInteger(value);

/** Such a column is an estimate, a density or a probability, whatever its name. */
export const hasFractions = ({ numbers }: Column): boolean => numbers.some(isFraction);

/** The columns that could be the label, best first. Their order in the file plays no part. */
export function labelCandidates(columns: readonly Column[]): Column[] {
  const isEmpty = ({ counts }: Column): number => Number(counts.numbers + counts.words === 0);
  return columns
    .filter((column) => labelRank(column.name) >= 0 && (!isVagueLabel(column.name) || holdsLabels(column)))
    .filter((column) => !hasFractions(column))
    .sort(
      (a, b) =>
        isEmpty(a) - isEmpty(b) ||
        labelRank(a.name) - labelRank(b.name) ||
        (a.name.toLowerCase() < b.name.toLowerCase() ? -1 : 1),
    );
}

function mayRival(column: Column, label: Column): boolean {
  const { name } = column;
  if (isVagueLabel(name)) return asNumbers(column).numbers.every((value) => !(Math.abs(value) > 1));
  return labelRank(name) >= 0 || (countsDefects(name) && !isFlagLabel(label.name));
}

/**
 * A count of some defects marks fewer rows than the label, and a count of all marks more. Two columns that each
 * mark rows that the other calls clean count different things, and only the user knows which is meant.
 */
export function refuseRivals({ file }: Table, label: Column, outcomes: readonly Column[]): void {
  const own = asNumbers(label).numbers;
  for (const rival of outcomes.filter((column) => mayRival(column, label) && !hasFractions(column))) {
    let [onlyOwn, onlyRival] = [0, 0];
    asNumbers(rival).numbers.forEach((value, row) => {
      if (own[row]! > 0 && value <= 0) onlyOwn++;
      if (value > 0 && own[row]! <= 0) onlyRival++;
    });
    if (onlyOwn === 0 || onlyRival === 0) continue;
    throw new InputError(
      `${file}: ${quote(label.name)} and ${quote(rival.name)} could each be the label, and they disagree: ` +
        `only the first marks ${count(onlyOwn, "row")} as defective, and only the second ${count(onlyRival, "row")}. ` +
        "Name the right one with --label.",
    );
  }
}

/** Each row's number of defects. Words go by their meaning, as 1 or 0, and a missing cell is NaN. */
export function readCounts(table: Table, column: Column): Float64Array {
  const { name, numbers, texts } = column;
  const signed = numbers.every((value) => Math.abs(value) === 1 || Number.isNaN(value));
  const meanings = new Map<string | undefined, boolean | null>();
  const readWord = (row: number): boolean | null => {
    const label = isWord(column, row) ? meaning(texts[row]!) : null;
    if (label === undefined) {
      const advice =
        "Use counts, true and false, yes and no, or buggy and clean, or name another column with --label.";
      throw cellError(table, name, row, `${quote(texts[row]!)} is not a known label. ${advice}`);
    }
    meanings.set(texts[row], label);
    return label;
  };
  const counts = new Float64Array(table.rows);
  for (let row = 0; row < table.rows; row++) {
    const value = numbers[row]!;
    if (value < 0 && !signed) {
      throw cellError(
        table,
        name,
        row,
        `${value} is no count of defects. Leave the cell empty if the label is unknown.`,
      );
    }
    if (isFraction(value)) {
      const advice = "Name a column of counts or flags with --label.";
      throw cellError(table, name, row, `${value} is a fraction, and so no count of defects. ${advice}`);
    }
    counts[row] = Number.isNaN(value)
      ? Number(meanings.get(texts[row]) ?? readWord(row) ?? NaN)
      : Math.max(value, 0);
  }
  return counts;
}

/** A count above 0 is defective. */
export function labelsOf(counts: Float64Array): Pick<Project, "labels" | "bugs"> {
  const labels: (boolean | null)[] = [];
  for (const own of counts) labels.push(Number.isNaN(own) ? null : own > 0);
  return {
    labels: labels.some((label) => label !== null) ? labels : null,
    ...(counts.some((own) => own > 1) && { bugs: counts.map((own) => own || 0) }),
  };
}

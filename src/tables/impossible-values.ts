import { listNames } from "../base/text.js";
import { sum } from "../math/vector.js";
import { isCodeMetric, metricKey } from "./column-names.js";
import type { ImpossibleValues } from "./inspect-result.js";
import type { Project } from "./project.js";

/** Metrics that count something, by any of their synonyms. */
const COUNTS =
  `loc lOCode lOComment lOBlank locCodeAndComment v(g) ev(g) iv(g) uniq_Op uniq_Opnd total_Op total_Opnd
  branchCount dit noc cbo rfc npm`.split(/\s+/);

/** The first of each pair is a part of the second, or bounded by it. */
const BOUNDS = [
  ["ev(g)", "v(g)"],
  ["iv(g)", "v(g)"],
  ["uniq_Op", "total_Op"],
  ["uniq_Opnd", "total_Opnd"],
  ["lOCode", "loc"],
  ["locCodeAndComment", "loc"],
  ["avg_cc", "max_cc"],
  ["AvgCyclomatic", "MaxCyclomatic"],
  ["CountLineCode", "CountLine"],
];

const HALSTEAD_LENGTH = ["n", "total_Op", "total_Opnd"];

type Test = (a: number, b: number, c: number) => boolean;

const isNegative: Test = (a) => a < 0;
const isFraction: Test = (a) => !Number.isInteger(a);
const exceeds: Test = (a, b) => a > b;
const isNotSum: Test = (a, b, c) => a !== b + c;

/** The rules that follow from the definitions of well-known metrics, with the rows that break them. */
export function findImpossibleValues({ metrics, x, size, missing }: Project): ImpossibleValues[] {
  // A cell that took the median was never in the file, so it breaks no rule.
  const cells = missing ? x.data.slice() : x.data;
  missing?.forEach((at) => (cells[at] = NaN));
  const keys = metrics.map(metricKey);

  /** Tests each set of up to three metrics. `word` gets the sets that failed, as the file spells them. */
  function check(
    sets: readonly string[][],
    isBroken: Test,
    word: (failed: string[]) => string,
  ): ImpossibleValues[] {
    const broken = new Uint8Array(x.rows);
    const failed = sets.flatMap((names) => {
      const columns = names.map((name) => keys.indexOf(metricKey(name)));
      if (columns.includes(-1)) return [];
      const [first = 0, second = first, third = first] = columns;
      let fails = false;
      for (let row = 0, at = 0; row < x.rows; row++, at += x.columns) {
        const a = cells[at + first]!;
        const b = cells[at + second]!;
        const c = cells[at + third]!;
        if (!isBroken(a, b, c) || Number.isNaN(a + b + c)) continue;
        broken[row] = 1;
        fails = true;
      }
      return fails ? columns.map((j) => metrics[j]!) : [];
    });
    return failed.length > 0
      ? [{ problem: word(failed), rows: sum(broken), firstRow: broken.indexOf(1) + 1 }]
      : [];
  }

  const each = (names: readonly string[]): string[][] => names.map((name) => [name]);
  const unsigned = metrics.filter((name) => isCodeMetric(name) || name === size?.name);
  return [
    ...check(each(unsigned), isNegative, (names) => `${listNames(names, 3, "or")} is negative`),
    ...check(each(COUNTS), isFraction, (names) => `a count is not whole, in ${listNames(names, 3)}`),
    ...BOUNDS.flatMap((pair) => check([pair], exceeds, ([a, b]) => `${a} exceeds ${b}`)),
    ...check([HALSTEAD_LENGTH], isNotSum, ([a, b, c]) => `${a} is not ${b} + ${c}`),
  ];
}

import { featureStep } from "../contracts/parts.js";
import { columnRanges, rescale, standardScalings, type Scaling } from "../../math/columns.js";
import type { Matrix } from "../../math/matrix.js";
import { sortRows, spreadIndices, squaredDistance } from "../../math/rows.js";

/** Nam et al.'s characteristic vector: the number of rows, and the distances between them. */
export type Character = Readonly<Record<"rows" | "mean" | "deviation" | "least" | "most", number>>;

/** Enough for every ordered pair of 500 rows. */
const PAIRS = 250_000;
const FEWEST_PARTNERS = 8;

/**
 * In a larger table each row meets a few partners, at even steps through the sorted rows. Unlike a sample of
 * rows, that misses no outlier, and outliers decide the deviation and the greatest distance.
 */
export function characterOf(x: Matrix): Character {
  const { rows } = x;
  if (rows < 2) return { rows, mean: 0, deviation: 0, least: 0, most: 0 };
  const sorted = sortRows(x);
  const steps = spreadIndices(rows - 1, Math.max(FEWEST_PARTNERS, Math.floor(PAIRS / rows)));
  let [total, squares, least, most] = [0, 0, Infinity, 0];
  for (let i = 0; i < rows; i++) {
    least = Math.min(least, squaredDistance(sorted, i, sorted, (i + 1) % rows)); // Equal rows are adjacent.
    for (let s = 0; s < steps.length; s++) {
      const square = squaredDistance(sorted, i, sorted, (i + 1 + steps[s]!) % rows);
      total += Math.sqrt(square);
      squares += square;
      if (square < least) least = square;
      if (square > most) most = square;
    }
  }
  const mean = total / (rows * steps.length);
  const deviation = Math.sqrt(Math.max(squares / (rows * steps.length) - mean ** 2, 0));
  return { rows, mean, deviation, least: Math.sqrt(least), most: Math.sqrt(most) };
}

const byRange = (x: Matrix): Scaling[] =>
  columnRanges(x).map(({ low, high }) => ({ shift: low, scale: high - low || 1 }));

/** Each option's scalings for one side, given that side, the sources and the target. */
const OPTIONS = {
  none: ({ columns }) => Array.from({ length: columns }, () => ({ shift: 0, scale: 1 })),
  "min-max": byRange,
  "z-score": standardScalings,
  "z-score of the sources": (_, sources) => standardScalings(sources),
  "z-score of the target": (_, __, target) => standardScalings(target),
} satisfies Record<string, (side: Matrix, sources: Matrix, target: Matrix) => Scaling[]>;

/** The five rules, in order. "The same" is within 10% of the source's figure, and "much" is beyond 60%. */
export function chooseNormalisation(source: Character, target: Character): keyof typeof OPTIONS {
  const gap = (name: keyof Character): number => target[name] - source[name];
  const same = (name: keyof Character): boolean => Math.abs(gap(name)) <= 0.1 * source[name];
  const much = (name: keyof Character): boolean => Math.abs(gap(name)) > 0.6 * source[name];
  if (same("mean") && same("deviation")) return "none";
  if (much("rows") && much("least") && much("most")) return "min-max";
  if (!much("deviation") || gap("rows") === 0) return "z-score";
  return gap("deviation") > 0 === gap("rows") < 0 ? "z-score of the sources" : "z-score of the target";
}

/** What TCA+ adds to TCA (Nam, Pan and Kim, 2013). Several sources count as one. */
export const normaliseByRules = featureStep({
  kind: "normalise-by-rules",
  role: "normalise",
  summary: "Picks a normalisation from the distances within the sources and within the target.",
  settings: {},
  adapts: true,
  fit({ train, target }, _, { record }) {
    const option = chooseNormalisation(characterOf(train.x), characterOf(target.x));
    record("normalisation", option);
    const scalingsOf = (side: Matrix): Scaling[] => OPTIONS[option](side, train.x, target.x);
    return { fitted: scalingsOf(target.x), train: { ...train, x: rescale(scalingsOf(train.x), train.x) } };
  },
  apply: rescale,
});

import { count } from "../../base/text.js";
import { rowStep, type Context } from "../contracts/parts.js";
import { choice, integer } from "../contracts/settings.js";
import { appendTraining, classRows, takeTraining, type Training } from "../contracts/data.js";
import { takeRows, type Matrix } from "../../math/matrix.js";
import { withNeighbours, type Neighbours } from "../../math/neighbours.js";
import { randomIndex, randomIndices, type Random } from "../../math/random.js";
import { range, take } from "../../math/vector.js";

export const oversamplingSettings = {
  neighbours: integer(5, [1, 100], "how many neighbours of its own class a row may move towards"),
  amount: choice(
    ["balance", "double"],
    "grows the smaller class to the larger's size, or doubles the defective rows",
  ),
};

/** The rows of the class to grow, and how many to add. */
export function shortfall(y: Uint8Array, amount: "balance" | "double"): { rows: Int32Array; wanted: number } {
  const [clean, defective] = [classRows(y, 0), classRows(y, 1)];
  if (amount === "double") return { rows: defective, wanted: defective.length };
  const rows = clean.length < defective.length ? clean : defective;
  return { rows, wanted: rows.length > 0 ? y.length - 2 * rows.length : 0 };
}

/** Moves each copy of a parent part of the way to one of the parent's neighbours. */
function moveRows(
  { columns, data }: Matrix,
  parents: Int32Array,
  own: Matrix,
  nearest: Neighbours,
  random: Random,
): void {
  for (let i = 0; i < parents.length; i++) {
    const towards = nearest.rows[parents[i]! * nearest.k + randomIndex(nearest.k, random)]! * columns;
    const share = random();
    for (let j = 0; j < columns; j++)
      data[i * columns + j]! += share * (own.data[towards + j]! - data[i * columns + j]!);
  }
}

/**
 * Adds x + u · (neighbour − x) for each of `parents`, which index `rows`. The neighbour is one of x's nearest
 * among `rows`, and u is uniform, drawn once for each new row. A lone row can only be copied.
 */
export function interpolate(
  train: Training,
  rows: Int32Array,
  parents: Int32Array,
  neighbours: number,
  context: Context,
): Training {
  const own = takeRows(train.x, rows);
  const nearest = context.once(train, `own class ${train.y[rows[0]!]} ${neighbours}`, () =>
    withNeighbours(own, (search) => search.ofRows(range(rows.length), neighbours)),
  );
  // The words leave out how many rows there were, so that all the fits of a study give one note.
  if (parents.length > 0 && nearest.k < neighbours) {
    context.note(
      `SMOTE had fewer than the ${count(neighbours, "neighbour")} asked for, as the class that it grows has so ` +
        "few rows. It used all that there were, and copied a row that had none.",
    );
  }
  const added = takeTraining(train, take(rows, parents));
  if (nearest.k > 0) moveRows(added.x, parents, own, nearest, context.random("interpolate"));
  return appendTraining(train, added);
}

/** Chawla et al. (2002). */
export const smote = rowStep({
  kind: "smote",
  role: "resample",
  summary: "Adds rows between a row of the rare class and one of its neighbours.",
  settings: oversamplingSettings,
  run({ train }, { neighbours, amount }, context) {
    const { rows, wanted } = shortfall(train.y, amount);
    const parents = randomIndices(rows.length, wanted, context.random());
    return interpolate(train, rows, parents, neighbours, context);
  },
});

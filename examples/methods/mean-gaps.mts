// Weighs each metric by how far its mean among defective rows lies from its mean among clean ones.
// Compile it with `npx tsc --module nodenext mean-gaps.mts`, and give `--method ./mean-gaps.mjs`.
import { defineParts, flagAbove, learner, real, steps, type Matrix, type Recipe } from "faultcast";

const rowsOf = ({ rows, columns, data }: Matrix): Float64Array[] =>
  Array.from({ length: rows }, (_, i) => data.subarray(i * columns, (i + 1) * columns));

const meanOf = (rows: Float64Array[], j: number): number =>
  rows.reduce((total, row) => total + row[j]!, 0) / rows.length;

const meanGaps = learner({
  kind: "mean-gaps",
  summary: "A sum of the metrics, each weighed by the gap between the classes' means.",
  scale: "order",
  settings: { threshold: real(0, [-100, 100], "rows that score above this are flagged") },

  // What `fit` returns is plain JSON, and is all that `score` gets.
  fit({ train: { x, y } }, { threshold }) {
    const defective = rowsOf(x).filter((_, i) => y[i] === 1);
    const clean = rowsOf(x).filter((_, i) => y[i] === 0);
    const metrics = Array.from({ length: x.columns }, (_, j) => {
      const [high, low] = [meanOf(defective, j), meanOf(clean, j)];
      return { gap: high - low, middle: (high + low) / 2 };
    });
    return { metrics, threshold };
  },

  score({ metrics, threshold }, target) {
    const scores = Float64Array.from(rowsOf(target.x), (row) =>
      metrics.reduce((total, { gap, middle }, j) => total + gap * (row[j]! - middle), 0),
    );
    return flagAbove(scores, threshold);
  },
});

const own = defineParts({ meanGaps });

export default { name: "mean-gaps", steps: [steps.rank()], learner: own.meanGaps() } satisfies Recipe;

import { listNames } from "../../base/text.js";
import { heaviestMatching } from "../../math/assignment.js";
import { rescale, standardScalings, type Scaling } from "../../math/columns.js";
import { gainRatio } from "../../math/information.js";
import { fitLogistic, linearScores, probabilities, type Linear } from "../../math/logistic.js";
import { column, fromRows, takeColumns } from "../../math/matrix.js";
import { addScaled, sum } from "../../math/vector.js";
import { gapChance, widestGap } from "../../statistics/kolmogorov.js";
import { fileRows, takeTraining, TARGET_FILE, type Training } from "../contracts/data.js";
import { flagAbove, learner } from "../contracts/parts.js";
import { real } from "../contracts/settings.js";

/** A source's column, the target's that stands in for it, and the widest gap between their distributions. */
type Pair = { readonly source: number; readonly target: number; readonly gap: number };

type SourceModel = Linear & { readonly columns: readonly number[]; readonly scalings: readonly Scaling[] };

/** Weka's, which the paper uses. */
const RIDGE = 1e-8;

const varies = (sorted: Float64Array): boolean => sorted[0] !== sorted.at(-1);

/** The given share of a file's metrics, and at least one, by gain ratio. */
function selectMetrics({ x, y }: Training, share: number): { j: number; sorted: Float64Array }[] {
  const rated = Array.from({ length: x.columns }, (_, j) => {
    const values = column(x, j);
    return { j, merit: gainRatio(values, y), sorted: values.sort() };
  }).filter(({ sorted }) => varies(sorted));
  return rated.sort((a, b) => b.merit - a.merit).slice(0, Math.max(1, Math.floor(share * rated.length)));
}

/** The pairs of greatest total p among those that the test cannot tell apart, and the closest pair of all. */
function pairMetrics(
  file: Training,
  targets: readonly Float64Array[],
  { share, cutoff }: { readonly share: number; readonly cutoff: number },
): { matched: Pair[]; closest: Pair | undefined } {
  const selected = selectMetrics(file, share);
  if (file.files[0] === TARGET_FILE)
    return { matched: selected.map(({ j }) => ({ source: j, target: j, gap: 0 })), closest: undefined };
  const pairs = selected.map(({ j, sorted }) =>
    targets.map((other, target) => ({ source: j, target, gap: widestGap(sorted, other) })),
  );
  const weightOf = ({ target, gap }: Pair): number => {
    const p = gapChance(gap, file.y.length, targets[target]!.length);
    return p > cutoff && varies(targets[target]!) ? p : 0;
  };
  const chosen = heaviestMatching(fromRows(pairs.map((own) => own.map(weightOf))));
  const usable = pairs.flat().filter(({ target }) => varies(targets[target]!));
  return {
    matched: pairs.flatMap((own, i) => own[chosen[i]!] ?? []),
    closest: usable.reduce<Pair | undefined>(
      (best, pair) => (best && best.gap <= pair.gap ? best : pair),
      undefined,
    ),
  };
}

function fitSource(file: Training, pairs: readonly Pair[]): SourceModel {
  const x = takeColumns(
    file.x,
    pairs.map(({ source }) => source),
  );
  const scalings = standardScalings(x);
  const linear = fitLogistic({ ...file, x: rescale(scalings, x), penalty: RIDGE });
  return { ...linear, columns: pairs.map(({ target }) => target), scalings };
}

/**
 * Nam and Kim (2015), with their KSAnalyzer: select a source's metrics, pair them with the target's by the
 * Kolmogorov-Smirnov test, and fit logistic regression on the pairs.
 *
 * The paper takes one source, and predicts nothing when no pair passes. Here the sources with a pair vote by their
 * mean probability, and if none has one, the closest pair stands in.
 */
export const hdp = learner({
  kind: "hdp",
  summary:
    "Logistic regression on the sources' best metrics, each paired with one of the target's that is distributed alike.",
  scale: "unit",
  adapts: true,
  pairsMetrics: true,
  settings: {
    share: real(0.15, [0, 1], "the share of a source's metrics that is selected, by gain ratio"),
    cutoff: real(0.05, [0, 1], "the p-value above which two metrics are distributed alike"),
  },
  fit({ train, target, others = [] }, settings, { note, remark, record }): readonly SourceModel[] {
    const targets = target.metrics.map((_, j) => column(target.x, j).sort());
    const files = fileRows(train)
      .map((rows) => takeTraining(train, rows))
      .filter(({ y }) => sum(y) > 0 && sum(y) < y.length)
      .map((file) => ({ file, ...pairMetrics(file, targets, settings) }));
    let used = files.filter(({ matched }) => matched.length > 0);
    record("matchedSources", used.length);
    if (used.length === 0) {
      const [nearest] = files
        .filter(({ closest }) => closest)
        .sort((a, b) => a.closest!.gap - b.closest!.gap);
      used = nearest ? [{ ...nearest, matched: [nearest.closest!] }] : [];
      note(
        "hdp found no metric of the target that is distributed like a source's best ones, so " +
          `${nearest ? "it took the closest pair" : "all rows get one score"}. Compare it with --method size.`,
      );
    }
    const names = [...target.metrics, ...others];
    const pairs = [
      ...new Set(
        used.flatMap(({ matched }) => matched.map((pair) => `${names[pair.source]} → ${names[pair.target]}`)),
      ),
    ];
    record("pairs", pairs);
    if (pairs.length > 0)
      remark(`hdp paired the sources' metrics with the target's: ${listNames(pairs, 10)}.`);
    return used.map(({ file, matched }) => fitSource(file, matched));
  },
  score(models, { x }) {
    const scores = new Float64Array(x.rows);
    for (const model of models) {
      const paired = rescale(model.scalings, takeColumns(x, model.columns));
      addScaled(scores, 1 / models.length, probabilities(linearScores(model, paired)));
    }
    return flagAbove(scores, 0.5);
  },
});

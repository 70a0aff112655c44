import { column } from "../math/matrix.js";
import { mean } from "../math/vector.js";
import { widestGap } from "../statistics/kolmogorov.js";
import type { SourceDistance } from "./inspect-result.js";
import { sharedColumns } from "./match-metrics.js";
import type { Project } from "./project.js";

/** Orders sources by their mean gap from the target over the metrics that the two share. No label is read. */
export function rankSources(sources: readonly Project[], target: Project): SourceDistance[] {
  const sorted: Float64Array[] = [];
  const distances = sources.map((source) => {
    const [own = [], targets = []] = sharedColumns([source, target]);
    const gaps = targets.map((j, m) =>
      widestGap(column(source.x, own[m]!).sort(), (sorted[j] ??= column(target.x, j).sort())),
    );
    return {
      name: source.name,
      path: source.path,
      metrics: gaps.length,
      distance: gaps.length > 0 ? mean(gaps) : null,
    };
  });
  return distances.sort((a, b) => (a.distance ?? 2) - (b.distance ?? 2));
}

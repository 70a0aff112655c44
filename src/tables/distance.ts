import { column } from "../math/matrix.js";
import { mean } from "../math/vector.js";
import type { SourceDistance } from "./inspect-result.js";
import { sharedColumns } from "./match-metrics.js";
import type { Project } from "./project.js";

/**
 * The two-sample Kolmogorov-Smirnov statistic: the widest gap between two sorted samples' distribution functions.
 *
 * @example
 * widestGap([1, 2, 3, 4], [3, 4, 5, 6]); // 0.5
 */
export function widestGap(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let widest = 0;
  for (let i = 0, j = 0; i < a.length && j < b.length;) {
    const value = Math.min(a[i]!, b[j]!);
    while (i < a.length && a[i] === value) i++;
    while (j < b.length && b[j] === value) j++;
    widest = Math.max(widest, Math.abs(i / a.length - j / b.length));
  }
  return widest;
}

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

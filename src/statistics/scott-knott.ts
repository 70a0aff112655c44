import { descendingOrder } from "../math/sort-order.js";
import { mean, sum } from "../math/vector.js";
import { scatter, SIGNIFICANCE, type Sample } from "./describe.js";
import { chiSquareAbove } from "./distributions.js";

/** The variance of one treatment's mean, from the residuals of the analysis of variance by treatment and block. */
function errorOfMeans(samples: readonly Sample[]): { variance: number; degrees: number } {
  const blockMeans = samples[0]!.map((_, block) => mean(samples.map((values) => values[block]!)));
  const residual = sum(samples.map((values) => scatter(values.map((value, b) => value - blockMeans[b]!))));
  const degrees = (samples.length - 1) * (blockMeans.length - 1);
  return { variance: residual / degrees / blockMeans.length, degrees };
}

const NEGLIGIBLE_D = 0.2;

/** Whether to cut these treatments, given their means from the largest down and the best cut's sum of squares. */
type CutTest = (members: readonly number[], means: readonly number[], between: number) => boolean;

/** Each treatment's group, counted from 1. */
function cutInTurn(samples: readonly Sample[], stands: CutTest): number[] {
  const means = samples.map(mean);

  function divide(members: readonly number[]): (readonly number[])[] {
    const own = members.map((j) => means[j]!);
    if (own[0] === own.at(-1)) return [members];
    const total = scatter(own);
    const between = own
      .slice(1)
      .map((_, i) => total - scatter(own.slice(0, i + 1)) - scatter(own.slice(i + 1)));
    const largest = Math.max(...between);
    if (!stands(members, own, largest)) return [members];
    const cut = between.indexOf(largest) + 1;
    return [...divide(members.slice(0, cut)), ...divide(members.slice(cut))];
  }

  const groups = divide([...descendingOrder(means)]);
  return samples.map((_, j) => groups.findIndex((members) => members.includes(j)) + 1);
}

/**
 * Scott and Knott's (1974) groups, for treatments measured on the same blocks. Group 1 has the largest means.
 *
 * The sorted means are cut where the sum of squares between the two sides, B, is largest. The cut stands if
 *
 *     λ = π / (2(π − 2)) · B / σ²,   σ² = (Σ(mean − grand mean)² + ν s²) / (k + ν)
 *
 * is significant as a χ² with k / (π − 2) degrees of freedom; then each side is cut in turn.
 */
export function scottKnott(samples: readonly Sample[], level: number = SIGNIFICANCE): number[] {
  const { variance, degrees } = errorOfMeans(samples);
  return cutInTurn(samples, (members, means, between) => {
    const spread = (scatter(means) + degrees * variance) / (members.length + degrees);
    const lambda = ((Math.PI / (2 * (Math.PI - 2))) * between) / spread;
    return chiSquareAbove(lambda, members.length / (Math.PI - 2)) < level;
  });
}

/**
 * The groups of Scott-Knott ESD (Tantithamthavorn et al., 2018; `sk_esd` in version 2 of their R package). The cuts
 * are Scott and Knott's, but one stands if the best and the worst treatment differ by more than a negligible effect:
 *
 *     d = (mean₁ − mean₂) / √((s₁² + s₂²) / 2) ≥ 0.2
 *
 * It tests no significance, so few blocks can give many groups.
 */
export function scottKnottEsd(samples: readonly Sample[]): number[] {
  return cutInTurn(samples, (members, means) => {
    const [best, worst] = [samples[members[0]!]!, samples[members.at(-1)!]!];
    const deviation = Math.sqrt((scatter(best) + scatter(worst)) / (best.length + worst.length - 2));
    return (means[0]! - means.at(-1)!) / deviation >= NEGLIGIBLE_D;
  });
}

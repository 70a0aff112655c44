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

/**
 * The chance of a gap this wide between samples of n and m values from one distribution, by Kolmogorov's limit:
 *
 *     p = 2 Σₖ (−1)ᵏ⁻¹ exp(−2 k² λ²),   λ = gap · √(nm / (n + m))
 */
export function gapChance(gap: number, n: number, m: number): number {
  const square = (gap ** 2 * n * m) / (n + m);
  // Below this the series converges slowly, and p is 1 to twelve places.
  if (square < 0.04) return 1;
  let total = 0;
  for (let k = 1, term = 1; term > 1e-17; k++) {
    term = Math.exp(-2 * k * k * square);
    total += k % 2 === 1 ? term : -term;
  }
  return Math.min(2 * total, 1);
}

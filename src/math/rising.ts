/**
 * The indices of a longest subsequence that never falls. Of several, it keeps the higher values.
 *
 * @example
 * longestRising([5, 1, 7, 8]); // [0, 2, 3]
 */
export function longestRising(values: ArrayLike<number>): number[] {
  /** For each length, where the highest subsequence of that length starts. */
  const starts: number[] = [];
  const following = new Int32Array(values.length);
  for (let i = values.length - 1; i >= 0; i--) {
    let low = 0;
    let high = starts.length;
    if (high > 0 && values[starts[high - 1]!]! >= values[i]!) low = high;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (values[starts[middle]!]! >= values[i]!) low = middle + 1;
      else high = middle;
    }
    following[i] = low > 0 ? starts[low - 1]! : -1;
    starts[low] = i;
  }
  const kept: number[] = [];
  for (let i = starts.at(-1) ?? -1; i >= 0; i = following[i]!) kept.push(i);
  return kept;
}

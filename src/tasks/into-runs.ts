import { sum } from "../math/vector.js";

/** Cuts items, each with its size, into runs in their order. Runs shrink, so that threads end together. */
export function intoRuns<T>(
  sizes: ReadonlyMap<T, number>,
  threads: number,
  { least, most }: { readonly least: number; readonly most: number },
): T[][] {
  const runs: T[][] = [];
  let [room, remaining] = [0, sum([...sizes.values()])];
  for (const [item, size] of sizes) {
    if (room <= 0) {
      runs.push([]);
      room = Math.max(least, Math.min(most, remaining / (2 * threads)));
    }
    runs.at(-1)!.push(item);
    room -= size;
    remaining -= size;
  }
  return runs;
}

/** How many runs can start before no more than `size` is left in the rest. */
export function runsBeforeLast<T>(
  size: number,
  runs: readonly (readonly T[])[],
  sizes: ReadonlyMap<T, number>,
): number {
  let left = 0;
  return 1 + runs.findLastIndex((run) => (left += sum(run.map((item) => sizes.get(item)!))) > size);
}

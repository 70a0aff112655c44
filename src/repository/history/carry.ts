import type { FileDiff, Gap, Piece } from "../diff/diff.js";

/** For each line of one version of a file, the number of the unit that it belongs to, or 0. */
export type Owners = Int32Array;

export type Direction = "forwards" | "backwards";

export type Carrier = {
  readonly direction: Direction;
  /** Whether a unit is what remains of a file or a wrapper, and so does not own the functions between its lines. */
  readonly isRemainder: (unit: number) => boolean;
  /** Told of each unit whose code changed, and with 0 of other code. `file` is its place in the patch. */
  readonly touch: (unit: number, file: number) => void;
};

/** The unit that code belongs to if only the other version has it. Indentation tells, or else its neighbours do. */
function hostOf(
  owners: Owners,
  [above, below]: Gap,
  [, , parent, shape]: Piece,
  { isRemainder }: Carrier,
): number {
  const [outer, previous, next] = [owners[parent]!, owners[above]!, owners[below]!];
  if (shape === "decorator" && next > 0) return next;
  if (shape === "definition") return isRemainder(outer) ? 0 : outer;
  return outer || (previous === next || isRemainder(previous) ? previous : isRemainder(next) ? next : 0);
}

/** Where code was moved into or out of the middle of a unit, that unit changed. */
function touchSeam(owners: Owners, [above, below, pieces]: Gap, file: number, { touch }: Carrier): void {
  if (pieces.length === 0 && owners[above]! > 0 && owners[above] === owners[below])
    touch(owners[above]!, file);
}

/**
 * Given who owns the lines on one side of a patch, works out the other side, and reports the units that changed.
 *
 * Say that one commit fixes `pay` and moves `tax` to b.js, and that we go backwards. Unit 1 is `pay`, 2 is `tax`.
 *
 *     before                            after                            known
 *     a.js 1  function pay(x) {         a.js 1  function pay(x) {        1
 *          2    round(x);                    2    send(x, 2);            1
 *          3    send(x, 1);                  3  }                        1
 *          4  }                         b.js 1  function tax(x) {        2
 *          5  function tax(x) {              2    return x / 5;          2
 *          6    return x / 5;                3  }                        2
 *          7  }
 *
 * The links are a.js 1 → 1, 3 → 2 (edited) and 4 → 3, and a.js 5–7 → b.js 1–3. Along them, the earlier a.js gets the
 * owners 1, ?, 1, 1, 2, 2, 2. Line 2 is a gap, indented under line 1, so it belongs to `pay` too. The edited link and
 * the gap touch `pay`. Nothing touches `tax`, whose earlier fixes will now be found in a.js.
 */
export function carry(
  known: readonly (Owners | undefined)[],
  diffs: readonly FileDiff[],
  carrier: Carrier,
): Owners[] {
  const { touch } = carrier;
  const forwards = carrier.direction === "forwards";
  const found = diffs.map(({ before, after }) => new Int32Array((forwards ? after : before).lines + 1));
  const touchLines = (file: number, start: number, end: number): void =>
    new Set(known[file]?.subarray(start, end)).forEach((unit) => touch(unit, file));

  diffs.forEach(({ links }, newFile) => {
    for (const [oldFile, oldStart, newStart, count, edited] of links) {
      const [from, start, to, place] = forwards
        ? [oldFile, oldStart, newFile, newStart]
        : [newFile, newStart, oldFile, oldStart];
      if (known[from]) found[to]!.set(known[from].subarray(start, start + count), place);
      if (edited) touchLines(from, start, start + count);
    }
  });

  diffs.forEach(({ before, after }, file) => {
    const owners = found[file]!;
    for (const gap of (forwards ? before : after).gaps) {
      if (known[file]) touchSeam(known[file], gap, file, carrier);
      for (const [first, last] of gap[2]) touchLines(file, first, last + 1);
    }
    for (const gap of (forwards ? after : before).gaps) {
      touchSeam(owners, gap, file, carrier);
      for (const piece of gap[2]) {
        const host = hostOf(owners, gap, piece, carrier);
        owners.fill(host, piece[0], piece[1] + 1);
        touch(host, file);
      }
    }
  });
  return found;
}

import { link, type Side, type Sides } from "./side.js";
import { pairUniqueValues } from "./unique-values.js";

/** A run of lines that is the same on both sides. */
type Block = { readonly old: number; readonly now: number; readonly length: number };

/** What lies between a file's common start and its common end. Each range leaves out its end. */
export type Middle = { readonly old: [number, number]; readonly now: [number, number] };

/** Anything smaller, such as a check for an error, may be alike by chance. A definition needs less. */
const LEAST = { lines: 3, tokens: 20, tokensOfDefinition: 8 };

/** How many decorators or other leading lines a function may have. */
const MOST_LEADING_LINES = 8;

/**
 * How far equal lines go. A block that starts inside a function ends with it, and what may lead two different
 * functions, such as `@Override`, is given back.
 */
function lengthFrom({ before, after }: Sides, old: number, now: number): number {
  let length = 0;
  for (
    const indent = after.indents[now]!;
    before.hashes[old + length] === after.hashes[now + length];
    length++
  ) {
    if (after.indents[now + length]! < indent && after.mayDefine(now + length)) break;
  }
  const leads = (side: Side, line: number): boolean =>
    side.begins(line) &&
    side.indents[line] === side.indents[line + 1] &&
    side.numbers[line]! + 1 === side.numbers[line + 1];
  const least = Math.max(length - MOST_LEADING_LINES, 0);
  while (length > least && (leads(before, old + length - 1) || leads(after, now + length - 1))) length--;
  return length;
}

/** Upwards, they may run on into the like endings of two functions. A block starts at its outermost line. */
function outermost(side: Side, first: number, last: number): number {
  let best = -1;
  for (let line = first; line <= last; line++) {
    if ((best < 0 || side.indents[line]! < side.indents[best]!) && side.begins(line)) best = line;
  }
  return best;
}

function linkBlock(sides: Sides, { old, now, length }: Block): void {
  for (let i = 0; i < length; i++) {
    if (sides.before.mates[old + i]! < 0 && sides.after.mates[now + i]! < 0) link(sides, old + i, now + i);
  }
}

/** Links the common start and end of a file. Gives what lies between, and the narrower part in which they differ. */
function linkEnds(sides: Sides, file: number): { middle: Middle; differing: Middle } {
  const { before, after } = sides;
  const start = lengthFrom(sides, before.heads[file]! + 1, after.heads[file]! + 1) + 1;
  linkBlock(sides, { old: before.heads[file]!, now: after.heads[file]!, length: start });
  const [old, now] = [before.heads[file]! + start, after.heads[file]! + start];
  const [oldEnd, nowEnd] = [before.heads[file + 1]!, after.heads[file + 1]!];
  const most = Math.min(oldEnd - old, nowEnd - now);
  let common = 0;
  while (common < most && before.hashes[oldEnd - common - 1] === after.hashes[nowEnd - common - 1]) common++;
  const first = outermost(after, nowEnd - common, nowEnd - 1);
  let defines = false;
  for (let line = first; first >= 0 && line < nowEnd && !defines; line++)
    defines = after.indents[line] === after.indents[first] && after.mayDefine(line);
  const length = defines ? nowEnd - first : 0;
  linkBlock(sides, { old: oldEnd - length, now: nowEnd - length, length });
  const upTo = (lines: number): Middle => ({ old: [old, oldEnd - lines], now: [now, nowEnd - lines] });
  return { middle: upTo(length), differing: upTo(common) };
}

function isConvincing({ before, after }: Sides, { old, now, length }: Block): boolean {
  if (length >= LEAST.lines && after.length(now, now + length) >= LEAST.tokens) return true;
  if (!after.mayDefine(now) && !after.isHead(after.parents[now]!)) return false;
  // A definition is known by its heading and half of its lines, since it may have been edited on its way.
  const earlier = new Set(before.hashes.subarray(old, before.endOf(old)));
  const end = after.endOf(now);
  let [lines, tokens] = [0, 0];
  for (let line = now; line < end; line++) {
    if (!earlier.has(after.hashes[line]!)) continue;
    lines++;
    tokens += after.length(line);
  }
  return tokens >= LEAST.tokensOfDefinition && 2 * lines >= Math.min(end - now, earlier.size);
}

/**
 * Links the runs of equal lines, wherever they went: Heckel, "A technique for isolating differences between
 * files" (1978). A line that stands once on each side is the same line, and so are its equal neighbours.
 */
export function linkBlocks(sides: Sides): Middle[] {
  const { before, after } = sides;
  const ends = before.heads.slice(0, -1).map((_, file) => linkEnds(sides, file));
  link(sides, before.heads.at(-1)!, after.heads.at(-1)!);
  const { inA: anchors, inB: mates } = pairUniqueValues(
    { values: after.hashes, ranges: ends.map(({ differing }) => differing.now) },
    { values: before.hashes, ranges: ends.map(({ differing }) => differing.old) },
  );
  const blocks: Block[] = [];
  let covered = 0;
  for (let i = 0; i < anchors.length; i++) {
    const anchor = anchors[i]!;
    if (anchor < covered) continue;
    const shift = mates[i]! - anchor;
    let top = anchor;
    while (before.hashes[top + shift - 1] === after.hashes[top - 1]) top--;
    const first = outermost(after, top, anchor);
    const now = first < 0 ? anchor : first;
    const block = { old: now + shift, now, length: lengthFrom(sides, now + shift, now) };
    if (block.length === 0 || !isConvincing(sides, block)) continue;
    blocks.push(block);
    covered = now + block.length;
  }
  for (const block of blocks.sort((a, b) => b.length - a.length)) linkBlock(sides, block);
  return ends.map(({ middle }) => middle);
}

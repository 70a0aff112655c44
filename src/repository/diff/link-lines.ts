import { longestRising } from "../../math/rising.js";
import type { Syntax } from "../code/syntax.js";
import { align } from "./align.js";
import { CONTINUED } from "./code-lines.js";
import { linkBlocks, type Middle } from "./link-blocks.js";
import { findByName } from "./link-names.js";
import { linkTokens } from "./link-tokens.js";
import { link, type Side, type Sides } from "./side.js";

/** A shorter line, such as a lone bracket, says too little about where it came from. */
const LEAST_TOKENS = 4;

type Hunk = { readonly old: readonly number[]; readonly now: readonly number[] };

function freeLines({ mates, settled }: Side, start: number, end: number): number[] {
  const lines: number[] = [];
  for (let line = start; line < end; line++) if (mates[line]! < 0 && !settled[line]) lines.push(line);
  return lines;
}

function keepsOrder(mates: Int32Array, { old, now }: Middle): boolean {
  let least = now[0];
  for (let line = old[0], end = old[1]; line < end; line++) {
    const mate = mates[line]!;
    if (mate < 0) continue;
    if (mate < least) return false;
    least = mate;
  }
  return least < now[1];
}

/** The earlier lines that have a mate and left their place, in order. */
function movedLines({ before: { mates } }: Sides, middle: Middle): number[] {
  if (keepsOrder(mates, middle)) return [];
  const { old, now } = middle;
  const linked: number[] = [];
  for (let line = old[0]; line < old[1]; line++) if (mates[line]! >= 0) linked.push(line);
  const inside = linked.filter((line) => mates[line]! >= now[0] && mates[line]! < now[1]);
  const inPlace = longestRising(inside.map((line) => mates[line]!)).map((kept) => inside[kept]!);
  let next = 0;
  return linked.filter((line) => {
    const stays = inPlace[next] === line;
    if (stays) next++;
    return !stays;
  });
}

/** The lines that have no mate yet, in each stretch between two that stayed in their place. */
function findHunks(sides: Sides, middle: Middle): Hunk[] {
  const { before, after } = sides;
  const moved = movedLines(sides, middle);
  const hunks: Hunk[] = [];
  let oldStart = middle.old[0];
  let newStart = middle.now[0];
  for (let line = oldStart, end = middle.old[1], next = 0; line <= end; line++) {
    const mate = line < end ? before.mates[line]! : middle.now[1];
    if (next < moved.length && moved[next] === line) next++;
    else if (mate >= 0) {
      if (line > oldStart && mate > newStart)
        hunks.push({ old: freeLines(before, oldStart, line), now: freeLines(after, newStart, mate) });
      oldStart = line + 1;
      newStart = mate + 1;
    }
  }
  return hunks;
}

/** The bodies of the definitions that left their place. */
function findMoved(sides: Sides, middle: Middle): Middle[] {
  const { before, after } = sides;
  const bodies: Middle[] = [];
  let covered = 0;
  for (const line of movedLines(sides, middle)) {
    if (line < covered || !before.mayDefine(line)) continue;
    const mate = before.mates[line]!;
    covered = before.endOf(line);
    bodies.push({ old: [line + 1, covered], now: [mate + 1, after.endOf(mate)] });
  }
  return bodies;
}

function linkEqualLines(sides: Sides, oldLines: readonly number[], newLines: readonly number[]): void {
  const { before, after } = sides;
  const old = oldLines.filter((line) => before.length(line) >= LEAST_TOKENS);
  const now = newLines.filter((line) => after.length(line) >= LEAST_TOKENS);
  if (old.length === 0 || now.length === 0) return;
  const hashesOf = ({ hashes }: Side, lines: number[]): Int32Array =>
    new Int32Array(lines.map((line) => hashes[line]!));
  align(hashesOf(before, old), hashesOf(after, now)).forEach((mate, i) => {
    if (mate >= 0) link(sides, old[i]!, now[mate]!);
  });
}

/** Two lines that head the same code are one line, edited, however little they are alike. */
function linkHeadings(sides: Sides): void {
  const { before, after } = sides;
  for (let line = 0; line < after.mates.length; line++) {
    const mate = after.mates[line]!;
    if (mate < 0 || after.mates[after.parents[line]!]! >= 0 || after.edited[line] || !after.begins(line))
      continue;
    let old = before.parents[mate]!;
    let now = after.parents[line]!;
    while (before.mates[old]! < 0 && after.mates[now]! < 0) {
      link(sides, old, now);
      after.edited[now] = 1;
      old = before.parents[old]!;
      now = after.parents[now]!;
    }
  }
}

/** Under the offside rule, a statement that is indented into another block has changed. */
function markReindented({ before, after }: Sides, file: number): void {
  for (let line = after.heads[file]! + 1; line < after.heads[file + 1]!; line++) {
    const mate = after.mates[line]!;
    if (mate < 0) continue;
    const indent = after.indents[line]!;
    const oldIndent = before.indents[mate]!;
    if (indent === oldIndent || indent === CONTINUED || oldIndent === CONTINUED) continue;
    if (after.mates[after.parents[line]!] !== before.parents[mate]) after.edited[line] = 1;
  }
}

/** Finds each line's mate, from the surest evidence to the weakest. */
export function linkLines(sides: Sides, syntaxes: readonly Syntax[]): void {
  const linkHunks = (middle: Middle, file: number): void => {
    const hunks = findHunks(sides, middle);
    if (hunks.length === 0) return;
    for (const { old, now } of hunks) linkEqualLines(sides, old, now);
    for (const { old, now } of findHunks(sides, middle)) linkTokens(sides, old, now, syntaxes[file]!);
  };
  const middles = linkBlocks(sides);
  // What a moved function lost or gained must not pass for an edit of its old or new neighbours.
  const linkMoved = (body: Middle, file: number): void => {
    linkHunks(body, file);
    sides.before.settled.fill(1, ...body.old);
    sides.after.settled.fill(1, ...body.now);
  };
  middles.forEach((middle, file) => findMoved(sides, middle).forEach((body) => linkMoved(body, file)));
  for (const definition of findByName(sides, middles)) linkMoved(definition, definition.file);
  middles.forEach(linkHunks);
  linkHeadings(sides);
  syntaxes.forEach(({ offside }, file) => offside && markReindented(sides, file));
}

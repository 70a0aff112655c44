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

function freeLines({ mates, settled }: Side, start: number, end: number): number[] {
  const lines: number[] = [];
  for (let line = start; line < end; line++) if (mates[line]! < 0 && !settled[line]) lines.push(line);
  return lines;
}

/** The earlier lines that have a mate and did not move. */
function linesInPlace({ before }: Sides, { old, now }: Middle): number[] {
  const linked: number[] = [];
  for (let line = old[0]; line < old[1]; line++) {
    if (before.mates[line]! >= now[0] && before.mates[line]! < now[1]) linked.push(line);
  }
  return longestRising(linked.map((line) => before.mates[line]!)).map((kept) => linked[kept]!);
}

/** Visits the lines that have no mate yet, in each stretch between two that stayed in their place. */
function forEachHunk(sides: Sides, middle: Middle, visit: (old: number[], now: number[]) => void): void {
  const { before, after } = sides;
  let [oldStart, newStart] = [middle.old[0], middle.now[0]];
  const visitUpTo = (oldEnd: number, newEnd: number): void => {
    if (oldEnd > oldStart && newEnd > newStart)
      visit(freeLines(before, oldStart, oldEnd), freeLines(after, newStart, newEnd));
    oldStart = oldEnd + 1;
    newStart = newEnd + 1;
  };
  for (const line of linesInPlace(sides, middle)) visitUpTo(line, before.mates[line]!);
  visitUpTo(middle.old[1], middle.now[1]);
}

/** The bodies of the definitions that left their place. */
function findMoved(sides: Sides, middle: Middle): Middle[] {
  const { before, after } = sides;
  const inPlace = linesInPlace(sides, middle);
  const bodies: Middle[] = [];
  for (let line = middle.old[0], next = 0; line < middle.old[1]; line++) {
    while (inPlace[next]! < line) next++;
    const mate = before.mates[line]!;
    if (mate < 0 || inPlace[next] === line || !before.mayDefine(line)) continue;
    bodies.push({ old: [line + 1, before.endOf(line)], now: [mate + 1, after.endOf(mate)] });
    line = before.endOf(line) - 1;
  }
  return bodies;
}

function linkEqualLines(sides: Sides, oldLines: readonly number[], newLines: readonly number[]): void {
  const { before, after } = sides;
  const old = oldLines.filter((line) => before.length(line) >= LEAST_TOKENS);
  const now = newLines.filter((line) => after.length(line) >= LEAST_TOKENS);
  const hashesOf = ({ hashes }: Side, lines: number[]): Int32Array =>
    Int32Array.from(lines, (line) => hashes[line]!);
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
    let [old, now] = [before.parents[mate]!, after.parents[line]!];
    for (
      ;
      before.mates[old]! < 0 && after.mates[now]! < 0;
      [old, now] = [before.parents[old]!, after.parents[now]!]
    ) {
      link(sides, old, now);
      after.edited[now] = 1;
    }
  }
}

/** Under the offside rule, a statement that is indented into another block has changed. */
function markReindented({ before, after }: Sides, file: number): void {
  for (let line = after.heads[file]! + 1; line < after.heads[file + 1]!; line++) {
    const mate = after.mates[line]!;
    const [indent, oldIndent] = [after.indents[line]!, before.indents[mate]];
    if (mate < 0 || indent === oldIndent || indent === CONTINUED || oldIndent === CONTINUED) continue;
    if (after.mates[after.parents[line]!] !== before.parents[mate]) after.edited[line] = 1;
  }
}

/** Finds each line's mate, from the surest evidence to the weakest. */
export function linkLines(sides: Sides, syntaxes: readonly Syntax[]): void {
  const linkHunks = (middle: Middle, file: number): void => {
    forEachHunk(sides, middle, (old, now) => linkEqualLines(sides, old, now));
    forEachHunk(sides, middle, (old, now) => linkTokens(sides, old, now, syntaxes[file]!));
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

import type { Syntax } from "../code/syntax.js";
import { changedLines, churnOf, type Churn } from "./churn.js";
import type { CodeLines } from "./code-lines.js";
import { linkLines } from "./link-lines.js";
import { Room } from "../../math/room.js";
import { Side, type Sides } from "./side.js";

/** Lines that came from the earlier version of one of the patch's files. Lines count from 1. */
export type Link = [file: number, oldStart: number, newStart: number, count: number, edited: 0 | 1];

/** Statements, what may be the definition of a function, or decorators of the line that follows the gap. */
export type Shape = "plain" | "definition" | "decorator";

/** Code that only one version has. `parent` is the line that it is indented under, or 0. */
export type Piece = [first: number, last: number, parent: number, shape: Shape];

/**
 * What lies between two lines that have counterparts, 0 standing for an end of the file. With no pieces, it
 * marks where code was moved to or from.
 */
export type Gap = [above: number, below: number, pieces: Piece[]];

export type VersionDiff = Churn & {
  /** The number of its last line of code. */
  readonly lines: number;
  readonly gaps: Gap[];
};

/** What a patch did to one file's code. Comments and layout leave no trace but in the links' line numbers. */
export type FileDiff = {
  readonly before: VersionDiff;
  readonly after: VersionDiff;
  /** Where the later version's lines came from. */
  readonly links: Link[];
  /** A checksum of the code that was removed and added, or 0 if none was. */
  readonly checksum: number;
};

export type FilePair = {
  readonly before: CodeLines | null;
  readonly after: CodeLines | null;
  readonly syntax: Syntax;
};

function piecesOf(side: Side, start: number, end: number): Piece[] {
  const { numbers, parents } = side;
  const pieces: Piece[] = [];
  let root = start;
  for (let line = start; line < end; line++) {
    const last = pieces.at(-1);
    if (last && parents[line]! >= root) {
      last[1] = numbers[line]!;
      continue;
    }
    root = line;
    const parent = numbers[parents[line]!]!;
    const shape = side.decorates(line) ? "decorator" : side.mayDefine(line) ? "definition" : "plain";
    if (last?.[2] === parent && (last[3] === shape || last[3] === "decorator")) {
      last[1] = numbers[line]!;
      last[3] = shape;
    } else pieces.push([numbers[line]!, numbers[line]!, parent, shape]);
  }
  return pieces;
}

/** Whether two lines with no linked line between them are apart, or in another order, on the other side. */
function isSeam({ mates }: Side, other: Side, above: number, below: number): boolean {
  for (let line = mates[above]! + 1; line < mates[below]!; line++) {
    const mate = other.mates[line]!;
    if (mate >= 0 && (mate < above || mate > below)) return true;
  }
  return mates[below]! < mates[above]!;
}

function describeVersion(side: Side, other: Side, file: number): Omit<VersionDiff, keyof Churn> {
  const { mates, numbers, heads } = side;
  const gaps: Gap[] = [];
  for (let above = heads[file]!, below = above + 1, end = heads[file + 1]!; below <= end; below++) {
    if (mates[below]! < 0) continue;
    if (below > above + 1 || (mates[below] !== mates[above]! + 1 && isSeam(side, other, above, below)))
      gaps.push([numbers[above]!, numbers[below]!, piecesOf(side, above + 1, below)]);
    above = below;
  }
  return { lines: numbers[heads[file + 1]! - 1]!, gaps };
}

function linksOf({ before, after }: Sides): Link[][] {
  const links = after.heads.slice(1).map((): Link[] => []);
  const fileOf = ({ heads }: Side, line: number): number => heads.findLastIndex((head) => head < line);
  let run: Link | undefined;
  let lastOld = -1;
  let lastNew = -1;
  const add = (old: number, now: number): void => {
    const edited = before.edited[old] || after.edited[now] ? 1 : 0;
    const oldLine = before.numbers[old]!;
    const newLine = after.numbers[now]!;
    const follows = old === lastOld + 1 && now === lastNew + 1;
    if (run && follows && run[4] === edited && oldLine - run[1] === newLine - run[2])
      run[3] = newLine - run[2] + 1;
    else links[fileOf(after, now)]!.push((run = [fileOf(before, old), oldLine, newLine, 1, edited]));
    lastOld = old;
    lastNew = now;
  };
  for (let now = 0; now < after.mates.length; now++) {
    if (after.mates[now]! >= 0 && !after.isHead(now)) add(after.mates[now]!, now);
  }
  // Lines that were joined into one.
  for (let old = 0; old < before.mates.length; old++) {
    const now = before.mates[old]!;
    if (now >= 0 && after.mates[now] !== old) add(old, now);
  }
  return links;
}

const checksumOf = ({ hashes }: Side, lines: readonly number[]): number =>
  lines.reduce((checksum, line) => (checksum + hashes[line]!) | 0, 0);

const room = new Room();

/** Compares the files of a patch all at once, so that code is followed from one to another. */
export function diffFiles(files: readonly FilePair[]): FileDiff[] {
  room.clear();
  const before = new Side(
    files.map((file) => file.before),
    0,
    room,
  );
  const after = new Side(
    files.map((file) => file.after),
    2,
    room,
  );
  linkLines(
    { before, after },
    files.map(({ syntax }) => syntax),
  );
  return linksOf({ before, after }).map((links, file) => {
    const removed = changedLines(before, file);
    const added = changedLines(after, file);
    return {
      before: { ...describeVersion(before, after, file), ...churnOf(before, file, removed) },
      after: { ...describeVersion(after, before, file), ...churnOf(after, file, added) },
      links,
      checksum: (checksumOf(after, added) + Math.imul(checksumOf(before, removed), 31)) | 0,
    };
  });
}

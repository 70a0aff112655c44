import type { Change } from "../commit.js";
import type { FileDiff } from "../diff/diff.js";
import type { MeasuredFile } from "../measure-files.js";
import type { SourceFile } from "../source-files.js";
import { carry, type Direction, type Owners } from "./carry.js";
import type { Edge } from "./read-history.js";

/** The changes to a file's code and to each of its units, newest first. */
export type FileTrace = { readonly changes: Change[]; readonly units: readonly Change[][] };

/** One version of a file: who owns its lines, and the changes of the measured file that it is or becomes, if any. */
type Version = { readonly owners: Owners; readonly file: Set<Change> | undefined };

export const keyOf = (file: SourceFile | null): string => (file ? `${file.blob} ${file.path}` : "");

/** Numbers a file's units from `first` on. Of two that share a line, a remainder gives way. */
function ownersOf({ units }: MeasuredFile, first: number): Owners {
  const owners = new Int32Array(units.reduce((last, { endLine }) => Math.max(last, endLine), 0) + 2);
  units.forEach(({ spans, remainder }, i) => {
    for (const [start, end] of spans) {
      for (let line = start; line <= end; line++)
        if (!remainder || owners[line] === 0) owners[line] = first + i;
    }
  });
  return owners;
}

/** A version may be reached twice: from both branches that start at it, or after a revert. Each may know more. */
function combine(known: Version | undefined, found: Version): Version {
  if (!known) return found;
  const owners = found.owners.map((unit, line) => known.owners[line] || unit);
  return { owners, file: known.file ?? found.file };
}

/**
 * Follows the lines of measured units from version to version of their files, and notes each change that touches
 * them. It goes by contents and not by commits, so the shape of the branches plays no part: a merge that takes one
 * side's file as it is has nothing to carry, and one that mixes both leads to both.
 */
class Replay {
  /** For each unit, by its number. Number 0 is code that belongs to no unit. */
  readonly touched: Set<Change>[] = [new Set()];
  private readonly remainders = [false];
  private readonly versions = new Map<string, Version>();

  add(measured: MeasuredFile): { owners: Owners; first: number; file: Set<Change> } {
    const first = this.touched.length;
    const version = { owners: ownersOf(measured, first), file: new Set<Change>() };
    for (const { remainder } of measured.units) {
      this.touched.push(new Set());
      this.remainders.push(remainder);
    }
    this.versions.set(keyOf(measured), version);
    return { ...version, first };
  }

  /** Crosses the edges in order. A version is forgotten after its last use, unless it is one to `keep`. */
  run(edges: readonly Edge[], direction: Direction, keep: ReadonlySet<string> = new Set()): void {
    const from = direction === "forwards" ? "before" : "after";
    const startsOf = ({ files, renamed }: Edge): string[] =>
      [...files, ...renamed].map((file) => keyOf(file[from]));
    const lastUses = new Map(edges.flatMap((edge, i) => startsOf(edge).map((key) => [key, i])));
    edges.forEach((edge, i) => {
      for (const [key, version] of this.cross(edge, direction)) {
        if (keep.has(key) || lastUses.get(key)! > i)
          this.versions.set(key, combine(this.versions.get(key), version));
      }
      for (const key of startsOf(edge))
        if (lastUses.get(key) === i && !keep.has(key)) this.versions.delete(key);
    });
  }

  private cross({ files, renamed, diffs, change }: Edge, direction: Direction): [string, Version][] {
    const [from, to] =
      direction === "forwards" ? (["before", "after"] as const) : (["after", "before"] as const);
    const reached = renamed.flatMap((file): [string, Version][] => {
      const version = this.versions.get(keyOf(file[from]));
      return version ? [[keyOf(file[to]), version]] : [];
    });
    const known = files.map((file) => this.versions.get(keyOf(file[from])));
    if (known.every((version) => !version)) return reached;
    const touch = (unit: number, file: number): void => {
      if (change) (unit > 0 ? this.touched[unit] : known[file]?.file)?.add(change);
    };
    if (!diffs) {
      known.forEach((version, file) =>
        new Set(version?.owners.subarray(1)).forEach((unit) => touch(unit, file)),
      );
      return reached;
    }
    const isRemainder = (unit: number): boolean => this.remainders[unit]!;
    const owners = known.map((version) => version?.owners);
    carry(owners, JSON.parse(diffs.json) as FileDiff[], { direction, isRemainder, touch }).forEach(
      (found, i) => {
        const version = { owners: found, file: known[i]?.file };
        if (files[i]![to] && (known[i] || found.some(Boolean))) reached.push([keyOf(files[i]![to]), version]);
      },
    );
    return reached;
  }
}

/** The edges that start from a version which does not descend from the measured code, and where they lead. */
function sideVersions(
  files: readonly MeasuredFile[],
  edges: readonly Edge[],
): { edges: Edge[]; results: Set<string> } {
  const reached = new Set(files.map(keyOf));
  const aside = edges.filter((edge) => {
    const changes = [...edge.files, ...edge.renamed];
    const strays = changes.filter(({ before }) => before && !reached.has(keyOf(before)));
    for (const change of changes) if (!strays.includes(change)) reached.add(keyOf(change.after));
    return strays.length > 0;
  });
  const results = aside.flatMap((edge) => [...edge.files, ...edge.renamed].map(({ after }) => keyOf(after)));
  return { edges: aside, results: new Set(results) };
}

/** Finds the changes that touched measured files and their units, before them or after them. Edges come parents first. */
export function replay(
  files: readonly MeasuredFile[],
  edges: readonly Edge[],
  direction: Direction,
): FileTrace[] {
  const state = new Replay();
  const starts = files.map((file) => state.add(file));
  if (direction === "backwards") state.run(edges.toReversed(), direction);
  else {
    // A branch that left before the measured commit is reached backwards, from the merge that takes it in.
    const aside = sideVersions(files, edges);
    state.run(edges, direction, aside.results);
    state.run(aside.edges.toReversed(), "backwards");
  }
  const order = new Map(edges.map(({ change }, i) => [change, i]));
  const newestFirst = (changes: Iterable<Change>): Change[] =>
    [...changes].sort((a, b) => b.time - a.time || order.get(b)! - order.get(a)!);
  return starts.map(({ owners, first, file }, i) => {
    const units = files[i]!.units.map(({ startLine, endLine }, j) => {
      // A unit that has no line to itself goes with the one that it shares a line with.
      const owner = owners.subarray(startLine, endLine + 1).includes(first + j)
        ? first + j
        : owners[startLine]!;
      return newestFirst(state.touched[owner]!);
    });
    return { changes: newestFirst(new Set([...file, ...units.flat()])), units };
  });
}

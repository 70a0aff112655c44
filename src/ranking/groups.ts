import { posix } from "node:path";
import { groupBy } from "../base/group.js";
import { sum } from "../math/vector.js";
import type { Edit, TrackedFunction } from "../mining/tracked.js";

export const UNITS = ["function", "file", "folder"] as const;

export type UnitKind = (typeof UNITS)[number];

/** What one row of a ranking stands for: a function, or those of a file or of the files directly in a folder. @internal */
export type Group = {
  readonly path: string;
  readonly name: string;
  /** Places among all functions. */
  readonly members: readonly number[];
  readonly lines: number;
  /** Newest first. */
  readonly edits: readonly Edit[];
};

/** @internal */
export function groupFunctions(functions: readonly TrackedFunction[], unit: UnitKind): Group[] {
  if (unit === "function")
    return functions.map(({ file, name, lines, edits }, i) => ({
      path: file.path,
      name,
      members: [i],
      lines,
      edits,
    }));
  const pathOf = (i: number): string =>
    unit === "file" ? functions[i]!.file.path : posix.dirname(functions[i]!.file.path);
  return groupBy([...functions.keys()], pathOf).map((members) => {
    const files = new Set(members.map((i) => functions[i]!.file));
    const edits = [...new Set([...files].flatMap((file) => file.edits))].sort((a, b) => a.age - b.age);
    const path = pathOf(members[0]!);
    return { path, name: path, members, lines: sum(members.map((i) => functions[i]!.lines)), edits };
  });
}

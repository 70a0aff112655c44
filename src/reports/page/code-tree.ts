import { groupBy } from "../../base/group.js";
import type { Unit } from "./packed-code.js";

/** A folder, a file or, at the end of a branch, a unit. */
export type Branch = {
  readonly name: string;
  readonly path: string;
  /** The rank and the colour of its riskiest unit. */
  readonly rank: number;
  readonly tier: number;
  readonly children: readonly Branch[];
  readonly unit?: Unit;
};

const leaf = (unit: Unit, name: string): Branch => ({
  name,
  path: unit.path,
  rank: unit.rank,
  tier: unit.tier,
  children: [],
  unit,
});

/** Folders that hold one thing each are joined, so that `src/main/java` costs one click. */
function branch(name: string, path: string, units: readonly Unit[]): Branch {
  const first = units[0]!;
  if (units.length === 1 && first.name === path) return leaf(first, name === "." ? "the root" : name);
  const children = branchesOf(path, units);
  const only = children.length === 1 && !children[0]!.unit ? children[0] : undefined;
  return only
    ? { ...only, name: `${name}/${only.name}` }
    : { name, path, rank: first.rank, tier: first.tier, children };
}

function branchesOf(parent: string, units: readonly Unit[]): Branch[] {
  const prefix = parent && `${parent}/`;
  const nextStep = ({ path }: Unit): string => path.slice(prefix.length).split("/", 1)[0]!;
  return groupBy(units, nextStep).flatMap((members) => {
    const name = nextStep(members[0]!);
    if (name !== "") return branch(name, prefix + name, members);
    return members.map((unit) => leaf(unit, unit.name === unit.path ? "its own files" : unit.name));
  });
}

/** The tree of the units at or under a path. They come in the order of rank, and so does each branch's children. */
export function codeTree(path: string, units: readonly Unit[]): Branch {
  const children = branchesOf(path, units);
  const only = children.length === 1 && !children[0]!.unit ? children[0] : undefined;
  return only ?? { name: path, path, rank: 0, tier: 0, children };
}

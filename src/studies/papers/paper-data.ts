import { mergeEqualRows } from "../../math/equal-rows.js";
import { sum } from "../../math/vector.js";
import type { Project } from "../../tables/project.js";
import type { StudyProject } from "../study-project.js";

/** Adds up a table's values and labels in a way that its format and the order of its rows and columns leave alone. */
export function checksumOf({ x, labels }: Project): number {
  let total = 0;
  for (let at = 0; at < x.data.length; at++)
    total += Math.log1p(Math.abs(x.data[at]!)) * (labels![Math.floor(at / x.columns)] ? 2 : 1);
  return total;
}

/** The names of the projects that differ from the published data, whose checksums have two decimals. */
export function otherData(projects: readonly StudyProject[], checksums: readonly number[]): string[] {
  return projects
    .filter(({ data }, i) => Math.abs(checksumOf(data) - checksums[i]!) > 0.01)
    .map(({ name }) => name);
}

export function repeatedRows(projects: readonly StudyProject[]): number {
  return sum(projects.map(({ data: { x } }) => x.rows - mergeEqualRows(x).distinct.rows));
}

import type { Repository } from "../../repository/open-repository.js";
import type { Snapshot } from "../tracked.js";
import { placeReports } from "./coverage.js";
import type { ReportFile } from "./read-reports.js";
import { testedUnits, type Tested } from "./tested.js";

/** How well each of a snapshot's units is tested. `place` is its repository or, if it has none, its folder. */
export async function applyCoverage(
  reports: readonly ReportFile[],
  { revision, functions }: Snapshot,
  place: Repository | string,
): Promise<{ tested: Tested[]; notes: string[] } | undefined> {
  if (reports.length === 0) return undefined;
  const { prefix, ...git } = typeof place === "string" ? { root: place, prefix: "" } : place;
  const coverage = await placeReports(reports, { ...git, commit: revision?.hash ?? null }, prefix);
  return testedUnits(coverage, functions);
}

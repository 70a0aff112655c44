import type { Repository } from "../../repository/open-repository.js";
import type { Snapshot } from "../tracked.js";
import { placeReports } from "./coverage.js";
import type { ReportFile } from "./read-reports.js";
import { testedUnits, type Tested } from "./tested.js";

/** How well each of a snapshot's units is tested. A snapshot with no repository is of `folder`. */
export async function applyCoverage(
  reports: readonly ReportFile[],
  { revision, functions }: Snapshot,
  repository: Repository | null,
  folder: string = ".",
): Promise<{ tested: Tested[]; notes: string[] } | undefined> {
  if (reports.length === 0) return undefined;
  const { prefix, ...git } = repository ?? { root: folder, prefix: "" };
  const coverage = await placeReports(reports, { ...git, commit: revision?.hash ?? null }, prefix);
  return testedUnits(coverage, functions);
}

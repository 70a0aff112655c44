import type { Given, Options, Settled } from "../base/options/option.js";
import { choice, text } from "../base/options/types.js";
import { totalsOf } from "../mining/snapshot.js";
import { UNITS, type Group } from "../ranking/groups.js";
import { listUnits } from "../ranking/list-units.js";
import type { ScanResult } from "../ranking/results.js";
import { defineOperation } from "./operation.js";
import { RANKING_OUTPUT_OPTIONS, refuseRemarks, REMARK_FORMAT } from "./output-options.js";
import { RANKING_OPTIONS, rankRepository } from "./rank-repository.js";
import { REPO } from "./repository-options.js";

const OPTIONS = {
  repo: REPO,
  unit: { type: choice("unit", UNITS), help: "what to list", default: "function" },
  since: { type: text("ref"), help: "list only what was changed since leaving this branch" },
  ...RANKING_OPTIONS,
  ...RANKING_OUTPUT_OPTIONS,
  format: REMARK_FORMAT,
} as const satisfies Options;

export type ScanOptions = Given<typeof OPTIONS>;

/** A folder with under a tenth of the first one's score would only pad the list. */
const RISKIEST_FOLDERS = { most: 5, share: 0.1 };

async function scan(options: Settled<typeof OPTIONS>, shown?: number): Promise<ScanResult> {
  const { unit, since = null } = options;
  if (unit === "folder") refuseRemarks(options.format, "--unit folder");
  const { subject, ranked, about } = await rankRepository(options);
  const { snapshot, changedLines } = subject;
  const keeps = changedLines && (({ members }: Group): boolean => members.some((i) => changedLines[i]! > 0));
  const folders = listUnits(ranked, { unit: "folder", keeps, most: RISKIEST_FOLDERS.most });
  return {
    kind: "scan",
    ...about,
    unit,
    since,
    measured: totalsOf(snapshot),
    excluded: snapshot.excluded,
    folders: folders.filter(({ score }, i) => i === 0 || score >= RISKIEST_FOLDERS.share * folders[0]!.score),
    units: listUnits(ranked, { unit, keeps, changedLines, shown }),
  };
}

export const operation = defineOperation({
  options: OPTIONS,
  examples: [
    "faultcast scan",
    "faultcast scan --budget 20% --unit file",
    "faultcast scan ../shop --coverage coverage/lcov.info --out risks.html",
  ],
  run: scan,
});

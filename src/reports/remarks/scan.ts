import { InputError } from "../../base/errors.js";
import { groupDigits } from "../../base/text.js";
import type { RankedUnit, ScanResult } from "../../ranking/results.js";
import { showNumber } from "../cells.js";
import { USUAL_TOP } from "../report.js";
import type { Remark, Remarks, Rule } from "./remarks.js";

const ruleOf = (unit: ScanResult["unit"]): Rule => ({
  id: `risky-${unit}`,
  title: `A ${unit} worth reviewing`,
  description: `This ${unit} ranks high in a model of which code needs fixing later.`,
  help:
    `Review or test this ${unit} before the ones below it. Its rank is advice, and does not mean that it ` +
    "holds a bug. Run faultcast backtest to see how well the ranking has done on this repository.",
  level: "note",
});

function describe({ name, rank, reasons, fixes: [fix], coverage }: RankedUnit): string {
  const tested = typeof coverage === "number" ? ` Tests run ${showNumber(coverage, "share")} of it.` : "";
  const fixed = fix ? ` Last fixed in ${fix.hash.slice(0, 10)}, on ${fix.date}.` : "";
  return `${name} ranks ${groupDigits(rank)} for review: ${reasons.join("; ")}.${tested}${fixed}`;
}

export function scanRemarks(result: ScanResult, top: number = USUAL_TOP): Remarks {
  const { unit, units, notes, unread, method, revision } = result;
  if (unit === "folder")
    throw new InputError("A folder has no line to remark on. List functions or files in this format.");
  const rule = ruleOf(unit);
  const remarkOn = (ranked: RankedUnit): Remark => {
    const { path, name, line, startLine, endLine, rank, score, lines } = ranked;
    return {
      rule,
      path,
      lines: [line ?? startLine, line ?? endLine],
      text: describe(ranked),
      identity: name,
      unit: { name, kind: unit === "file" ? "module" : "function" },
      properties: { rank, score, lines },
    };
  };
  return {
    unread: unread.note === undefined ? null : { text: unread.note, level: "warning" },
    summary: [],
    notes: notes.filter((note) => note !== unread.note),
    failures: [],
    rules: [rule],
    remarks: units.slice(0, top).map(remarkOn),
    properties: { method, revision },
  };
}

import { count, groupDigits, listNames } from "../../base/text.js";
import type { PredictResult, RankedModule } from "../../methods/predict.js";
import { showNumber } from "../cells.js";
import { ifAny, number, paragraph, present, rowsOf, tableOf, text, topOf, type Fields } from "../fields.js";
import type { Audience, ReportTable, View } from "../report.js";
import { importanceSection } from "./importance.js";
import { depthTable, flaggedFinding } from "./predict-depth.js";
import { accuracyBlocks, trustFindings } from "./predict-trust.js";

/** A browser takes seconds to lay out a longer table. */
const MOST_FLAGGED = 10_000;

function fieldsOf({ modules }: PredictResult): Fields<RankedModule> {
  const first = modules.slice(0, 1);
  // Modules with the same reasons share one list, so a million rows need few joins.
  const joined = new Map<readonly string[], string>();
  const why = ({ reasons }: RankedModule): string =>
    joined.get(reasons) ?? joined.set(reasons, reasons.join("; ")).get(reasons)!;
  return [
    number("rank", "#", "count", ({ rank }) => rank),
    text("id", "Module", ({ id }) => id, "tail"),
    number("score", "Score", "measure", ({ score }) => score),
    text("flagged", "Flagged", ({ flagged }) => flagged),
    ifAny(
      first,
      number("probability", "Calibrated risk", "share", ({ probability }) => probability),
    ),
    ifAny(
      first,
      text("verdict", "Verdict", ({ verdict }) => verdict),
    ),
    ifAny(
      first,
      number(
        "size",
        "Lines",
        modules.every(({ size }) => Number.isInteger(size)) ? "count" : "plain",
        ({ size }) => size,
      ),
    ),
    text("reasons", "Why", why, "below"),
  ];
}

/** A page holds the flagged modules too, wherever they rank. */
function rankingTable(result: PredictResult, audience: Audience): ReportTable {
  const { modules, counts } = result;
  const { shown: first, more } = topOf(modules, audience);
  const whole = audience.page && audience.top === undefined;
  const further = whole ? modules.filter(({ flagged, rank }) => flagged && rank > first.length) : [];
  const shown = [...first, ...further.slice(0, MOST_FLAGGED - first.length)];
  const held = shown.filter(({ flagged }) => flagged).length;
  const flagged =
    `Showing ${groupDigits(shown.length)} of ${groupDigits(modules.length)}, with ` +
    `${held === counts.flagged ? "all" : `${groupDigits(held)} of the`} ${groupDigits(counts.flagged)} flagged. --format csv gives every row.`;
  const caption =
    `A score orders the modules; it is not a probability. ${further.length > 0 ? flagged : more}`.trim();
  return tableOf(
    { name: `top-${shown.length}`, title: "Riskiest first", caption, whole },
    fieldsOf(result),
    shown,
  );
}

export const predictView: View<PredictResult> = {
  cut: (result, top) => ({ ...result, modules: result.modules.slice(0, top) }),

  report(result, audience) {
    const { method, sources, target, counts, metrics, details, accuracy, seed, notes } = result;
    const depths = audience.page && { title: "How many to review", blocks: [depthTable(result)] };
    const ranking = { title: "The ranking", blocks: [rankingTable(result, audience)] };
    const measured = accuracy && { title: "How far to trust it", blocks: accuracyBlocks(result, accuracy) };
    const chosen = describeDetails(details);
    const how = present(
      audience.page && paragraph(`Metrics: ${metrics.join(", ")}.`),
      chosen && paragraph(`Chosen or measured by the method: ${chosen}.`),
    );
    const learned = present(...sources, counts.known > 0 && count(counts.known, "known row"));
    return {
      title: `Riskiest modules of ${target}`,
      subtitle: present(
        method,
        learned.length > 0 && `trained on ${listNames(learned, 4)}`,
        count(metrics.length, "metric"),
        `seed ${seed}`,
      ).join(" · "),
      findings: [flaggedFinding(result), ...trustFindings(result)],
      sections: present(
        depths,
        ranking,
        measured,
        importanceSection(result.importance, audience),
        how.length > 0 && { title: "The method", blocks: how },
      ),
      notes,
    };
  },

  csv: (result) =>
    rowsOf<RankedModule>([text("row", "", ({ row }) => row), ...fieldsOf(result)], result.modules),
};

/** Single values, at any depth. Lists, such as the steps of a search, are left to JSON. */
function describeDetails(details: object): string {
  const parts = Object.entries(details).map(([name, value]: [string, unknown]) => {
    if (Array.isArray(value) || value === null) return "";
    if (typeof value !== "object")
      return `${name} = ${typeof value === "number" ? showNumber(value, "plain") : (value as string)}`;
    const inner = describeDetails(value);
    return inner && `${name} (${inner})`;
  });
  return present(...parts).join(", ");
}

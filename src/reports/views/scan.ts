import { count, groupDigits, listNames } from "../../base/text.js";
import { sum } from "../../math/vector.js";
import type { Exclusion, RankedUnit, ScanResult } from "../../ranking/results.js";
import { showNumber } from "../cells.js";
import { ifAny, number, paragraph, present, tableOf, text, topOf, type Fields } from "../fields.js";
import { USUAL_TOP, type Audience, type Block, type ReportTable, type View } from "../report.js";
import { unitLink } from "../unit-link.js";
import { packScan } from "./pack-scan.js";
import { scanRows } from "./scan-rows.js";

function rankingTable(result: ScanResult, top: number | undefined): ReportTable {
  const { unit, units } = result;
  const link = (ranked: RankedUnit): string | null => unitLink(result, ranked);
  const { shown, more } = topOf(units, { top, page: false });
  const fields: Fields<RankedUnit> = [
    number("rank", "#", "count", ({ rank }) => rank),
    unit === "function"
      ? text("name", "Function", ({ name }) => name, "tail")
      : { ...text("path", unit === "file" ? "File" : "Folder", ({ path }) => path), link },
    unit === "function" && {
      ...text("where", "Where", ({ path, startLine }) => `${path}:${startLine}`, "below"),
      link,
    },
    shown.some(({ flagged }) => flagged === false) && text("flagged", "In budget", ({ flagged }) => flagged),
    ifAny(
      shown,
      number("coverage", "Tested", "share", ({ coverage }) => coverage),
    ),
    text("reasons", "Why", ({ reasons }) => reasons.join("; "), "below"),
  ];
  const caption = present(unit === "folder" && "A folder stands for the files directly in it.", more).join(
    " ",
  );
  return tableOf({ name: `top-${shown.length}`, title: "Review these first", caption }, fields, shown);
}

function tally<Item>(items: readonly Item[], keyOf: (item: Item) => string): [string, number][] {
  const counts = new Map<string, number>();
  for (const item of items) counts.set(keyOf(item), (counts.get(keyOf(item)) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]);
}

function describeLines(units: readonly RankedUnit[], { measured }: ScanResult): string {
  const lines = sum(units.map((ranked) => ranked.lines));
  return `${count(lines, "line")}, ${showNumber(lines / measured.lines, "share")} of those measured`;
}

function budgetFinding(result: ScanResult, budget: number): string {
  const { unit, units } = result;
  const fitting = units.filter(({ flagged }) => flagged);
  const held =
    fitting.length > 0
      ? `${count(fitting.length, unit)}: ${describeLines(fitting, result)}`
      : `no listed ${unit}`;
  return `A budget of ${showNumber(budget, "share")} of the lines takes in ${held}. The order is by risk per line.`;
}

function topFindings(result: ScanResult, top: number): string[] {
  const { unit, units, budget } = result;
  const first = units.slice(0, top);
  const fixed = first.filter(({ fixes }) => fixes.length > 0).length;
  const untested = first.filter(({ coverage }) => typeof coverage === "number" && coverage < 0.5).length;
  const named = first.length === 1 ? `The first ${unit}` : `The top ${count(first.length, unit)}`;
  return present(
    typeof budget === "number"
      ? budgetFinding(result, budget)
      : `${named} ${first.length === 1 ? "holds" : "hold"} ${describeLines(first, result)}.` +
          (fixed > 0 && first.length > 1
            ? ` ${fixed === first.length ? "Each" : fixed} of them had a fix in the last two years.`
            : ""),
    untested > 0 && `In ${untested} of the top ${first.length}, tests run under half of the lines.`,
  );
}

/** An empty list does not mean that nothing changed: the notes name what was deleted, moved or not read. */
function scopeFinding({ unit, units, since }: ScanResult): string | false {
  if (since === null) return units.length === 0 && `There is no ${unit} to rank.`;
  if (units.length === 0) return `There is no new or edited function to rank since ${since}.`;
  return `The list holds only the ${count(units.length, unit)} changed since ${since}, with ranks in the whole repository.`;
}

function foldersFinding({ unit, since, folders }: ScanResult): string | false {
  const names = folders.map(({ path }) => (path === "." ? "the root" : path));
  return (
    unit !== "folder" &&
    names.length > 1 &&
    `Riskiest ${since === null ? "" : "changed "}folders: ${listNames(names)}.`
  );
}

function findings(result: ScanResult, { top, page }: Audience): string[] {
  const { units, unread, notes } = result;
  const headline = page ? Math.min(top ?? Infinity, USUAL_TOP) : (top ?? USUAL_TOP);
  return present(
    unread.note,
    scopeFinding(result),
    // They say when the evidence is thin, which a reader of the page must not miss.
    ...(page ? notes.filter((note) => note !== unread.note) : [foldersFinding(result)]),
    ...(units.length > 0 ? topFindings(result, headline) : []),
  );
}

function exclusions(excluded: readonly Exclusion[]): Block[] {
  if (excluded.length === 0) return [];
  const files = excluded.filter(({ name }) => name === undefined);
  const reasons = tally(files, ({ reason }) => reason).map(([reason, n]) => `${reason} (${groupDigits(n)})`);
  const fields: Fields<Exclusion> = [
    text("path", "File", ({ path, name }) => (name === undefined ? path : `${path}:${name}`), "tail"),
    text("reason", "Reason", ({ reason }) => reason),
  ];
  return [
    ...(files.length > 0
      ? [paragraph(`Excluded ${count(files.length, "file")}: ${listNames(reasons)}.`)]
      : []),
    tableOf({ name: "excluded", title: "Excluded files", detail: true }, fields, excluded),
  ];
}

export function describeMeasured({ functions, files, lines }: ScanResult["measured"]): string {
  return `${count(functions, "function")} (${count(lines, "line")}) in ${count(files, "file")}`;
}

export const scanView: View<ScanResult> = {
  cut: (result, top) => ({ ...result, units: result.units.slice(0, top) }),

  report(result, audience) {
    const { repository, revision, date, measured, units, excluded, model } = result;
    const fallback = rankingTable(result, audience.top);
    const ranking: Block = audience.page
      ? {
          type: "explorer",
          code: packScan(result, audience.top),
          lead: foldersFinding(result) || "",
          fallback,
        }
      : fallback;
    const advice =
      "A rank says where to look first. It does not say that there is a bug. For more on one row, run faultcast explain PATH:LINE.";
    return {
      title: `What to review in ${repository}`,
      subtitle: present(
        revision && `Commit ${revision.slice(0, 10)} of ${date}`,
        describeMeasured(measured),
      ).join(" · "),
      findings: findings(result, audience),
      sections: present(units.length > 0 && { title: "The ranking", blocks: [ranking] }, {
        title: "How it was made",
        blocks: [...exclusions(excluded), paragraph(`${model} ${advice}`)],
      }),
    };
  },

  csv: (result) => scanRows(result),
};

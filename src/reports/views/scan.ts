import { printable } from "../../base/printable.js";
import { count, groupDigits, listNames } from "../../base/text.js";
import { sum } from "../../math/vector.js";
import type { Exclusion, FixCommit, RankedUnit, ScanResult } from "../../ranking/results.js";
import { showNumber } from "../cells.js";
import { ifAny, number, paragraph, present, rowsOf, tableOf, text, topOf, type Fields } from "../fields.js";
import { sarifLog } from "../formats/sarif.js";
import type { PackedCode } from "../page/packed-code.js";
import type { Audience, Block, ReportTable, View } from "../report.js";

const HEADLINE_UNITS = 20;

/** A list without repeats, and a function that adds to it and gives the position. */
function register<Item>(
  keyOf: (item: Item) => string,
  clean: (item: Item) => Item,
): [Item[], (item: Item) => number] {
  const items: Item[] = [];
  const places = new Map<string, number>();
  const place = (item: Item): number => {
    if (!places.has(keyOf(item))) places.set(keyOf(item), items.push(clean(item)) - 1);
    return places.get(keyOf(item))!;
  };
  return [items, place];
}

function pack({ repository, unit, units }: ScanResult, top: number | undefined): PackedCode {
  const [texts, placeText] = register<string>(String, printable);
  const [commits, placeCommit] = register<FixCommit>(
    ({ hash }) => hash,
    (commit) => ({ ...commit, subject: printable(commit.subject) }),
  );
  const packed = units
    .slice(0, top)
    .map(
      ({ rank, name, path, startLine, lines, complexity, edits, score, reasons, fixes, coverage = null }) =>
        [
          rank,
          printable(name),
          placeText(path),
          startLine,
          lines,
          complexity,
          edits,
          Number(score.toPrecision(4)),
          reasons.map(placeText),
          fixes.map(placeCommit),
          coverage,
        ] as const,
    );
  return {
    repository: printable(repository),
    unit: unit === "function" ? unit : "file",
    texts,
    commits,
    units: packed,
  };
}

function rankingTable({ unit, units }: ScanResult, top: number | undefined): ReportTable {
  const { shown, more } = topOf(units, { top, page: false });
  const fields: Fields<RankedUnit> = [
    number("rank", "#", "count", ({ rank }) => rank),
    unit === "function"
      ? text("name", "Function", ({ name }) => name, "tail")
      : text("path", "File", ({ path }) => path),
    unit === "function" && text("where", "Where", ({ path, startLine }) => `${path}:${startLine}`, "below"),
    ifAny(
      shown,
      number("coverage", "Tested", "share", ({ coverage }) => coverage),
    ),
    text("reasons", "Why", ({ reasons }) => reasons.join("; "), "below"),
  ];
  return tableOf({ name: `top-${shown.length}`, title: "Review these first", caption: more }, fields, shown);
}

function tally<Item>(items: readonly Item[], keyOf: (item: Item) => string): [string, number][] {
  const counts = new Map<string, number>();
  for (const item of items) counts.set(keyOf(item), (counts.get(keyOf(item)) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]);
}

function findings({ unit, units, measured, since }: ScanResult, { top, page }: Audience): string[] {
  if (units.length === 0)
    return [since ? `No ${unit} has changed since ${since}.` : `There is no ${unit} to rank.`];
  const first = units.slice(0, page ? HEADLINE_UNITS : (top ?? HEADLINE_UNITS));
  const lines = sum(first.map((ranked) => ranked.lines));
  const fixed = first.filter(({ fixes }) => fixes.length > 0).length;
  const untested = first.filter(({ coverage }) => typeof coverage === "number" && coverage < 0.5).length;
  const [path, inPath] = tally(first, (ranked) => ranked.path)[0]!;
  const { name, path: firstPath, startLine, reasons } = units[0]!;
  const where = unit === "function" ? ` (${firstPath}:${startLine})` : "";
  return present(
    since && `The list holds only the ${count(units.length, unit)} changed since ${since}.`,
    page && `Start with ${name}${where}: ${reasons.join("; ")}.`,
    `Reading the top ${count(first.length, unit)} takes ${count(lines, "line")}, ` +
      `${showNumber(lines / measured.lines, "share")} of those measured.` +
      (fixed > 0
        ? ` ${fixed === first.length ? "Each" : fixed} of them had a fix in the last two years.`
        : ""),
    inPath >= 3 && `${path} holds ${inPath} of them.`,
    untested > 0 && `In ${untested} of them, tests run under half of the lines.`,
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
  sarif: (result, top = HEADLINE_UNITS) => sarifLog(result, top),

  report(result, audience) {
    const { repository, revision, date, measured, units, excluded, model, notes } = result;
    const fallback = rankingTable(result, audience.top);
    const ranking: Block = audience.page
      ? { type: "explorer", code: pack(result, audience.top), fallback }
      : fallback;
    const unread = result.unread.note;
    const advice = "A rank says where to look first. It does not say that there is a bug.";
    return {
      title: `What to review in ${repository}`,
      subtitle: present(
        revision && `Commit ${revision.slice(0, 10)} of ${date}`,
        describeMeasured(measured),
      ).join(" · "),
      // Its notes say when the evidence is thin, which a reader of the page must not miss.
      findings: present(
        unread,
        ...findings(result, audience),
        ...(audience.page ? notes.filter((note) => note !== unread) : []),
      ),
      sections: present(units.length > 0 && { title: "The ranking", blocks: [ranking] }, {
        title: "How it was made",
        blocks: [...exclusions(excluded), paragraph(`${model} ${advice}`)],
      }),
    };
  },

  csv({ units, unread }) {
    const plain = (
      ["rank", "path", "name", "startLine", "endLine", "lines", "complexity", "edits", "score"] as const
    ).map((key) => text<RankedUnit>(key, key, (unit) => unit[key]));
    const fields: Fields<RankedUnit> = [
      ...plain,
      units.some(({ coverage }) => coverage !== undefined) &&
        text("coverage", "", ({ coverage }) => coverage),
      text("reasons", "", ({ reasons }) => reasons.join("; ")),
      text("fixes", "", ({ fixes }) => fixes.map(({ hash }) => hash).join(" ")),
      // A line above the header would break the table, and a cell needs a row, of which there may be none.
      unread.note !== undefined && text(unread.note, "", () => null),
    ];
    return rowsOf(fields, units);
  },
};

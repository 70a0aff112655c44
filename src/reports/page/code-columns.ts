import { count, groupDigits } from "../../base/text.js";
import { showNumber } from "../cells.js";
import { breakable, element, swatch } from "./dom.js";
import { commitReference, unitReference } from "./links.js";
import type { PackedCode, Unit } from "./packed-code.js";
import type { Key } from "./sorting.js";

export type Column = {
  /** Its name in the page's address. */
  readonly name: string;
  readonly title: string;
  readonly className: string;
  readonly descendsFirst?: boolean;
  readonly key: (unit: Unit) => Key;
  readonly show: (unit: Unit) => (Node | string)[];
};

const TITLES = { function: "Function", file: "File", folder: "Folder" };

/** What an open row shows. */
export function detailsOf(code: PackedCode, unit: Unit): HTMLElement {
  const { lines, startLine, endLine, complexity, edits, score, fixes } = unit;
  // Callbacks and other functions may lie in between, so the range can hold far more than its own lines.
  const within = code.unit === "function" ? ` of its own, within lines ${startLine} to ${endLine}` : "";
  const facts = [
    `${count(lines, "line")} of code${within}`,
    `McCabe complexity ${groupDigits(complexity)}`,
    `${count(edits, "edit")} in the last 365 days`,
    `score ${showNumber(score, "plain")}`,
  ];
  const items = fixes.map((fix) =>
    element("li", "", commitReference(code, fix.hash), " ", element("time", "", fix.date), ` ${fix.subject}`),
  );
  return element("div", "opened", element("p", "", facts.join(" · ")), element("ul", "", ...items));
}

function describe(code: PackedCode, unit: Unit): (Node | string)[] {
  const where = unitReference(code, unit);
  if (code.unit !== "function") return [element("b", "", where)];
  return [element("b", "", ...breakable(unit.name)), " ", where];
}

export function columnsOf(code: PackedCode, units: readonly Unit[]): Column[] {
  // Without history there are no edits or fixes to count.
  const counted = (
    name: string,
    title: string,
    className: string,
    key: (unit: Unit) => number,
  ): Column | false =>
    units.some((unit) => key(unit) > 0) && {
      name,
      title,
      className,
      descendsFirst: true,
      key,
      show: (unit) => [groupDigits(key(unit))],
    };
  const columns: (Column | false)[] = [
    {
      name: "rank",
      title: "Rank",
      className: "number",
      key: ({ rank }) => rank,
      show: ({ rank, tier }) => [groupDigits(rank), swatch(tier)],
    },
    {
      name: "path",
      title: TITLES[code.unit],
      className: "",
      key: ({ path, startLine }) => `${path}:${startLine}`,
      show: (unit) => describe(code, unit),
    },
    units.some(({ flagged }) => flagged !== undefined) && {
      name: "budget",
      title: "In budget",
      className: "number",
      descendsFirst: true,
      key: ({ flagged }) => Number(flagged),
      show: ({ flagged }) => [flagged ? "yes" : "no"],
    },
    counted("lines", "Lines", "number minor", ({ lines }) => lines),
    counted("complexity", "McCabe", "number minor", ({ complexity }) => complexity),
    counted("edits", "Edits, 365\u00a0days", "number minor", ({ edits }) => edits),
    counted("fixes", "Fixes, 2\u00a0years", "number", ({ fixes }) => fixes.length),
    units.some(({ coverage }) => typeof coverage === "number") && {
      name: "tested",
      title: "Tested",
      className: "number",
      key: ({ coverage }) => coverage ?? null,
      show: ({ coverage }) => [showNumber(coverage, "share")],
    },
  ];
  return columns.filter((column) => column !== false);
}

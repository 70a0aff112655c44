import { count, groupDigits } from "../../base/text.js";
import { csvChunks } from "../../tables/write-csv.js";
import { scanRows } from "../views/scan-rows.js";
import { addressOf, AFRESH, currentPlace, go, remember, type Place } from "./address.js";
import { columnsOf, detailsOf } from "./code-columns.js";
import { byId, element, link } from "./dom.js";
import type { PackedCode, Unit } from "./packed-code.js";
import { sortBy } from "./sorting.js";

export type CodeList = {
  readonly show: (units: readonly Unit[], place: Place) => void;
  /** Opens a unit's row, and moves to it. */
  readonly reveal: (unit: Unit) => void;
};

const MORE_ROWS = 100;

/** A row that lies further down than this is shown within its file, not after all that come before it. */
const FURTHEST_ROW = 200;

function saveCsv(code: PackedCode, all: readonly Unit[], listed: readonly Unit[]): void {
  const { header, rows } = scanRows({ ...code, units: all }, listed);
  const url = URL.createObjectURL(new Blob([...csvChunks(header, rows)], { type: "text/csv" }));
  Object.assign(link(url), { download: "ranking.csv" }).click();
  URL.revokeObjectURL(url);
}

/** Sets up the sortable list, which holds only the rows asked for. */
export function openList(code: PackedCode, all: readonly Unit[]): CodeList {
  const columns = columnsOf(code, all);
  const { tHead, tBodies, style } = byId("list") as HTMLTableElement;
  style.setProperty("--numbers", `${columns.length - 2}`);
  const body = tBodies[0]!;
  let listed: readonly Unit[] = [];

  function rowOf(unit: Unit, isOpen: boolean): HTMLElement {
    const row = element(
      "tr",
      "",
      ...columns.map(({ className, show }) => element("td", className, ...show(unit))),
    );
    const details = element("details", "", element("summary", "", unit.reasons.join("; ") || "Details"));
    row.append(element("td", "why", details));
    const fill = (): unknown => details.querySelector(".opened") ?? details.append(detailsOf(code, unit));
    if (isOpen) fill();
    details.open = isOpen;
    // The toggle event would come too late for a reload, and also for rows that the page opens itself.
    details.firstChild!.addEventListener("click", () => {
      const others = currentPlace().open.filter((rank) => rank !== unit.rank);
      fill();
      remember({ open: details.open ? others : [...others, unit.rank] });
    });
    return row;
  }

  function showRows({ rows, open }: Place): void {
    for (const unit of listed.slice(body.rows.length, rows))
      body.append(rowOf(unit, open.includes(unit.rank)));
    byId("more").hidden = listed.length <= rows;
    byId("tally").textContent = `${groupDigits(body.rows.length)} of ${count(listed.length, code.unit)}`;
  }

  const summaryAt = (row: number): HTMLElement => body.rows[row]!.querySelector("summary")!;

  const headings = columns.map(({ name, title, className, descendsFirst = false }) => {
    const heading = tHead!.rows[0]!.appendChild(element("th", className, element("button", "", title)));
    heading.addEventListener("click", () => {
      const descending = heading.ariaSort ? heading.ariaSort === "ascending" : descendsFirst;
      go(addressOf({ ...AFRESH, sort: descending ? `-${name}` : name }));
    });
    return heading;
  });
  tHead!.rows[0]!.append(element("th", "unseen", "Why"));
  byId("more").addEventListener("click", () => {
    const shown = body.rows.length;
    remember({ rows: shown + MORE_ROWS });
    showRows(currentPlace());
    summaryAt(shown).focus();
  });
  byId("csv").addEventListener("click", () => saveCsv(code, all, listed));

  return {
    show(units, place) {
      const descending = place.sort.startsWith("-");
      const by = Math.max(
        0,
        columns.findIndex(({ name }) => name === place.sort.replace("-", "")),
      );
      headings.forEach(
        (heading, j) => (heading.ariaSort = j !== by ? null : descending ? "descending" : "ascending"),
      );
      listed = sortBy(units, columns[by]!.key, descending);
      body.replaceChildren();
      showRows(place);
    },
    reveal(unit) {
      if (!listed.slice(0, FURTHEST_ROW).includes(unit))
        go(addressOf({ ...AFRESH, path: unit.path, direct: false, search: "" }));
      const row = listed.indexOf(unit);
      go(addressOf({ open: [unit.rank], rows: Math.max(currentPlace().rows, row + 1) }), true);
      summaryAt(row).focus();
      body.rows[row]!.scrollIntoView({ block: "nearest" });
    },
  };
}

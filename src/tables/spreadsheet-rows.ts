import { sum } from "../math/vector.js";
import { isOutcome } from "./column-names.js";
import { cellText, isNumeric, takeTableRows, type Column, type Table } from "./formats/table.js";

const TOTAL = /^(?:(?:grand |sub)?totals?|sum|average|mean)\b/i;

/** Whether the last cell is the sum or the mean of those above it, to within rounding. */
function addsUp({ numbers }: Column): boolean {
  const above = numbers.subarray(0, -1).filter((value) => !Number.isNaN(value));
  const total = sum(above);
  return [total, total / above.length].some(
    (value) => Math.abs(value - numbers.at(-1)!) <= 0.005 * Math.abs(value),
  );
}

/** The table without one row, which the note explains. */
function withoutRow(table: Table, dropped: number, why: string): Table {
  const kept = Array.from({ length: table.rows - 1 }, (_, row) => (row < dropped ? row : row + 1));
  const notes = [...table.notes, `skipped ${table.place(dropped)}, which ${why}.`];
  return { ...takeTableRows(table, kept), notes };
}

/** Drops a first row of dashes: a rule under the header, or a row of units that has none to give. */
function withoutRule(table: Table): Table {
  const cells = table.rows > 0 ? table.columns.map((column) => cellText(column, 0)).join("") : "";
  return /^[-=:]+$/.test(cells) ? withoutRow(table, 0, "holds only dashes") : table;
}

/** Drops a last row that says "Total" and sums the rest. A module of that name does not add up, and stays. */
function withoutTotal(table: Table): Table {
  const last = table.rows - 1;
  if (last < 2 || !table.columns.some((column) => TOTAL.test(cellText(column, last)))) return table;
  const filled = table.columns.filter(
    (column) => isNumeric(column) && !isOutcome(column.name) && Math.abs(column.numbers[last]!) > 0,
  );
  const bareWord = table.columns.some((column) => /^(?:grand )?totals?:?$/i.test(cellText(column, last)));
  if (filled.length === 0 ? !bareWord : 2 * filled.filter(addsUp).length < filled.length) return table;
  return withoutRow(table, last, "sums up the rows above it");
}

/** Drops the rows that people add to a sheet above and below the modules. */
export function onlyModules(table: Table): Table {
  return withoutTotal(withoutRule(table));
}

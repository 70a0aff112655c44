// Runs in the browser: a click on a heading sorts its table, and a long table can be searched.
import { sortBy, turnHeading, type Key } from "./sorting.js";

function numberIn(text: string): number | null {
  const value = Number.parseFloat(text.replace(/[,<>]/g, ""));
  return Number.isNaN(value) ? null : value;
}

for (const heading of document.querySelectorAll<HTMLTableCellElement>(".sortable th")) {
  heading.addEventListener("click", () => {
    const numeric = heading.classList.contains("number");
    const body = heading.closest("table")!.tBodies[0]!;
    const keyOf = (row: HTMLTableRowElement): Key => {
      const text = row.cells[heading.cellIndex]!.firstChild?.textContent ?? "";
      return numeric ? numberIn(text) : text;
    };
    for (const row of sortBy([...body.rows], keyOf, turnHeading(heading, numeric))) body.append(row);
  });
}

for (const box of document.querySelectorAll<HTMLInputElement>(".table input")) {
  const { rows } = box.closest(".table")!.querySelector("tbody")!;
  box.hidden = false;
  box.addEventListener("input", () => {
    const wanted = box.value.trim().toLowerCase();
    for (const row of rows)
      row.hidden = ![...row.cells].some((cell) => cell.textContent.toLowerCase().includes(wanted));
  });
}

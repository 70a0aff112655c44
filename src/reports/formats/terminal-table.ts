import textWidth from "fast-string-width";
import { showCell } from "../cells.js";
import { printable } from "../../base/printable.js";
import type { Column, ReportTable } from "../report.js";

export type Terminal = {
  readonly width: number;
  readonly bold: (text: string) => string;
  readonly dim: (text: string) => string;
};

type Laid = Column & {
  readonly texts: readonly string[];
  readonly small: readonly string[];
  readonly width: number;
};

const GAP = "  ";
const NARROWEST_TEXT = 24;
const NARROWEST_HEADING = 6;

/** Breaks at spaces only, so that a path stays whole and can be clicked. */
export function wrap(text: string, width: number): string[] {
  if (textWidth(text) <= width) return [text];
  const lines: string[] = [];
  for (const word of text.split(" ")) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && textWidth(longer) <= width) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

function keepTail(text: string, width: number): string {
  if (textWidth(text) <= width) return text;
  let tail = Array.from(text).slice(1 - width);
  while (textWidth(tail.join("")) >= width) tail = tail.slice(1);
  return `…${tail.join("")}`;
}

const widest = (texts: readonly string[]): number =>
  texts.reduce((most, text) => Math.max(most, textWidth(text)), 0);

const span = (columns: readonly Laid[]): number =>
  columns.reduce((sum, { width }) => sum + width + GAP.length, -GAP.length);

/** Gives each heading up to `most` columns before it wraps. */
const withHeadings = (columns: readonly Laid[], most: number): Laid[] =>
  columns.map((column) => ({
    ...column,
    width: Math.max(column.width, widest(wrap(column.title, most))),
  }));

/** Makes room in turn by moving columns below their rows, wrapping headings, and narrowing text. */
function fit(all: readonly Laid[], room: number): { inline: readonly Laid[]; below: readonly Laid[] } {
  let inline = all;
  for (const column of all.filter(({ fit }) => fit === "below").reverse()) {
    if (span(withHeadings(inline, room)) > room) inline = inline.filter((other) => other !== column);
  }
  const below = all.filter((column) => !inline.includes(column));
  let most = room;
  while (most > NARROWEST_HEADING && span(withHeadings(inline, most)) > room) most--;
  inline = withHeadings(inline, most);
  for (const column of inline.filter(({ fit }) => fit !== undefined).sort((a, b) => b.width - a.width)) {
    const width = Math.min(column.width, Math.max(NARROWEST_TEXT, column.width - (span(inline) - room)));
    inline = inline.map((other) => (other === column ? { ...column, width } : other));
  }
  return { inline, below };
}

/** A table that is still too wide goes on in further panels, each led by the columns that name a row. */
function panels(columns: readonly Laid[], room: number): Laid[][] {
  const firstNumber = columns.findIndex(({ style }) => style !== undefined);
  const lead = columns.slice(0, Math.min(2, Math.max(1, firstNumber)));
  const result = [[...lead]];
  for (const column of columns.slice(lead.length)) {
    const last = result.at(-1)!;
    if (last.length > lead.length && span([...last, column]) > room) result.push([...lead, column]);
    else last.push(column);
  }
  return result;
}

function sideBySide(columns: readonly Laid[], cells: readonly (readonly string[])[]): string[] {
  const height = Math.max(...cells.map((lines) => lines.length));
  return Array.from({ length: height }, (_, line) =>
    columns
      .map(({ width, style }, j) => {
        const text = cells[j]![line] ?? "";
        const padding = " ".repeat(Math.max(0, width - textWidth(text)));
        return style === undefined ? text + padding : padding + text;
      })
      .join(GAP)
      .trimEnd(),
  );
}

function heading(columns: readonly Laid[], { dim }: Terminal): string[] {
  const titles = columns.map(({ title, width }) => wrap(title, width));
  const height = Math.max(...titles.map((lines) => lines.length));
  const lowered = titles.map((lines) => [...Array<string>(height - lines.length).fill(""), ...lines]);
  return [...sideBySide(columns, lowered), dim(columns.map(({ width }) => "─".repeat(width)).join(GAP))];
}

function cellLines({ texts, width, fit }: Laid, row: number): string[] {
  const text = texts[row]!;
  if (fit === "tail") return [keepTail(text, width)];
  return fit === "wrap" ? wrap(text, width) : [text];
}

export function* tableLines({ columns, rows, remarks }: ReportTable, terminal: Terminal): Generator<string> {
  const laid = columns.map((column, j): Laid => {
    const title = printable(column.title);
    const texts = rows.map((row) => showCell(row[j] ?? null, column));
    const small = remarks?.texts.map((row) => printable(row[j]!)) ?? [];
    return {
      ...column,
      title,
      texts,
      small,
      width: Math.max(...[texts, small, title.split(" ")].map(widest)),
    };
  });
  const { inline, below } = fit(laid, terminal.width);
  const indent = " ".repeat(inline[0]!.style === undefined ? GAP.length : inline[0]!.width + GAP.length);
  for (const [index, panel] of panels(inline, terminal.width).entries()) {
    if (index > 0) yield "";
    yield* heading(panel, terminal);
    for (let row = 0; row < rows.length; row++) {
      const cells = panel.map((column) => cellLines(column, row));
      yield* sideBySide(panel, cells);
      const small = panel.map((column) => [column.small[row] ?? ""]);
      if (small.some(([text]) => text)) yield* sideBySide(panel, small).map(terminal.dim);
      for (const { texts } of index === 0 ? below : []) {
        if (texts[row] === "") continue;
        for (const line of wrap(texts[row]!, terminal.width - indent.length))
          yield indent + terminal.dim(line);
      }
    }
  }
}

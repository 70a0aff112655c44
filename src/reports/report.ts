import type { Chart } from "./charts/chart.js";
import type { PackedCode } from "./page/packed-code.js";

/** How many rows people are shown, unless they ask for another number. */
export const USUAL_TOP = 20;

/** Null is a value that is undefined or unknown. It is shown as a dash, never as 0. */
export type Cell = string | number | boolean | null;

/** How people see a number. CSV always holds the number itself. */
export type NumberStyle = "count" | "measure" | "difference" | "share" | "p-value" | "hundredths" | "plain";

export type Column = {
  /** Its name in CSV. */
  readonly key: string;
  /** Its heading for people. */
  readonly title: string;
  /** Absent for text. */
  readonly style?: NumberStyle;
  /** Text that gives way in a narrow terminal: it wraps, moves below its row, or loses its start. */
  readonly fit?: "wrap" | "below" | "tail";
};

export type ReportTable = {
  readonly type: "table";
  /** The name of its files, without an extension. Never users' text. */
  readonly name: string;
  readonly title: string;
  readonly caption?: string;
  readonly columns: readonly Column[];
  readonly rows: readonly (readonly Cell[])[];
  /** Where each cell leads on a page, row by row. */
  readonly links?: readonly (readonly (string | null | undefined)[])[];
  /** Small print under the cells, row by row, a key to it, and the table that holds it in files. */
  readonly remarks?: {
    readonly texts: readonly (readonly string[])[];
    readonly key: string;
    readonly table: ReportTable;
  };
  /** The terminal leaves it out, and a page shows it folded. */
  readonly detail?: boolean;
  /** The view has bounded its rows, so a page does not cut it. */
  readonly whole?: boolean;
};

export type Figure = {
  readonly type: "figure";
  /** The name of its file, without an extension. Never users' text. */
  readonly name: string;
  readonly title: string;
  /** How to read it. */
  readonly caption: string;
  readonly chart: Chart;
};

export type Paragraph = { readonly type: "paragraph"; readonly text: string };

/** A treemap and a list of code, which a script draws in the browser. Elsewhere `fallback` stands for them. */
export type Explorer = {
  readonly type: "explorer";
  readonly code: PackedCode;
  /** A sentence to go above the fallback. */
  readonly lead: string;
  readonly fallback: ReportTable;
};

export type Block = ReportTable | Figure | Paragraph | Explorer;

export type Section = { readonly title: string; readonly blocks: readonly Block[] };

/** What a result says, in no format. All of it is plain text, which each format escapes in its own way. */
export type Report = {
  readonly title: string;
  /** What ran, on what. */
  readonly subtitle?: string;
  readonly findings: readonly string[];
  readonly sections: readonly Section[];
  /** A page lists them. The terminal does not, since commands print them on standard error. */
  readonly notes?: readonly string[];
};

/** The rows of a CSV file, which may be too many to hold twice. */
export type Rows = { readonly header: readonly string[]; readonly rows: Iterable<readonly Cell[]> };

export type Audience = {
  /** How many rows of a ranking the user asked for. */
  readonly top: number | undefined;
  /** Figures and explorers will be drawn, so they are worth preparing. */
  readonly page: boolean;
};

/** Everything that users see of one kind of result. */
export type View<Result> = {
  report(result: Result, audience: Audience): Report;
  csv(result: Result): Rows;
  /** The result with only the first rows of its ranking. */
  cut?(result: Result, top: number): Result;
};

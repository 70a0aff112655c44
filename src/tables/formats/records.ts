import { checkColumns, MAX_COLUMNS } from "../limits.js";
import type { ColumnBuilder } from "./column-builder.js";

export type Dialect = {
  readonly separator: string;
  /** ARFF escapes with backslashes inside double quotes too, and starts comments with %. */
  readonly arff?: boolean;
  /** Any run of spaces and tabs is one separator. */
  readonly blanks?: boolean;
};

// An enum, as the bundler writes its members into the hot loops, where constants would stay variables.
const enum Code {
  Tab = 9,
  Lf = 10,
  Cr = 13,
  Space = 32,
  DoubleQuote = 34,
  Percent = 37,
  SingleQuote = 39,
  Point = 46,
  Zero = 48,
  Nine = 57,
  Backslash = 92,
}

/** So many digits fit an integer of 31 bits. */
const WHOLE_DIGITS = 9;

const ESCAPES: Readonly<Record<string, string>> = { n: "\n", r: "\r", t: "\t" };

export function unescapeBackslashes(text: string): string {
  return text.replace(/\\([nrt\\'"%])/g, (_, escaped: string) => ESCAPES[escaped] ?? escaped);
}

/** The number of lines that are not empty, which no count of records exceeds. */
export function countLines(text: string): number {
  const line = /[^\r\n]+/g;
  let lines = 0;
  while (line.test(text)) lines++;
  return lines;
}

/**
 * Steps through the records of CSV or of ARFF's data, and says where each cell lies in the text.
 * A parser that makes a string of every cell takes over 4 s and 800 MB for a million rows.
 */
export class Records {
  /** The line on which the current record starts, and its number of cells. */
  line = 0;
  width = 0;
  /** Where the current record starts in the text. */
  start = 0;
  private at = 0;
  private singleQuotes = true;
  private nextLine: number;
  private readonly starts: number[] = [];
  private readonly ends: number[] = [];
  /** The value of each cell that is a few digits alone, and -1 for the others. */
  private readonly wholes: number[] = [];
  /** The cells whose text differs from their place in the file, as they held escapes. */
  private readonly unescaped = new Map<number, string>();
  private readonly separator: number;
  private readonly comment: number;

  constructor(
    private readonly file: string,
    private readonly text: string,
    private readonly dialect: Dialect,
    firstLine: number = 1,
  ) {
    this.nextLine = firstLine;
    this.separator = dialect.separator.charCodeAt(0);
    this.comment = dialect.arff ? Code.Percent : Code.Lf;
  }

  /** Moves to the next record that has a cell with something in it. */
  next(): boolean {
    while (this.at < this.text.length) {
      this.readRecord();
      if (this.filledWidth() > 0) return true;
    }
    return false;
  }

  /** Reads the current record again, with a single quote as an ordinary character: `'tis.c,426,users'`. */
  rereadWithApostrophes(): void {
    [this.at, this.nextLine, this.singleQuotes] = [this.start, this.line, false];
    this.readRecord();
    this.singleQuotes = true;
  }

  cell(j: number): string {
    return (this.unescaped.get(j) ?? this.text.slice(this.starts[j], this.ends[j])).trim();
  }

  cells(): string[] {
    return Array.from({ length: this.width }, (_, j) => this.cell(j));
  }

  /** The width without the empty cells at the end. */
  filledWidth(): number {
    let width = this.width;
    while (width > 0 && this.starts[width - 1] === this.ends[width - 1]) width--;
    return width;
  }

  copyTo(columns: readonly ColumnBuilder[], row: number): void {
    const { wholes, width } = this;
    for (let j = 0; j < columns.length; j++) {
      const column = columns[j]!;
      if (j < width && wholes[j]! >= 0 && !column.holdsNames) column.setNumber(row, wholes[j]!);
      else this.copyCell(j, column, row);
    }
  }

  private copyCell(j: number, column: ColumnBuilder, row: number): void {
    if (j >= this.width) column.setText(row, "");
    else if (this.unescaped.size === 0) column.setSlice(row, this.text, this.starts[j]!, this.ends[j]!);
    else column.setText(row, this.cell(j));
  }

  /** Most cells are a few digits alone, which need no look for quotes or padding. Gives where the next cell starts. */
  private readWholes(from: number): number {
    const { text, separator, starts, ends, wholes } = this;
    let { width } = this;
    let start = from;
    for (let at = from, whole = 0; at < text.length && width <= MAX_COLUMNS; at++) {
      const code = text.charCodeAt(at);
      if (code >= Code.Zero && code <= Code.Nine) whole = (Math.imul(whole, 10) + code - Code.Zero) | 0;
      else if (code === separator && at > start && at - start <= WHOLE_DIGITS) {
        starts[width] = start;
        ends[width] = at;
        wholes[width++] = whole;
        start = at + 1;
        whole = 0;
      } else break;
    }
    this.width = width;
    return start;
  }

  private readRecord(): void {
    const { text, separator } = this;
    const { blanks = false } = this.dialect;
    this.line = this.nextLine;
    this.start = this.at;
    this.width = 0;
    if (this.unescaped.size > 0) this.unescaped.clear();
    let at = this.at;
    for (; ; at++) {
      const start = (at = blanks ? this.skipBlanks(at) : this.readWholes(at));
      // One cell past the limit may be the empty one after a trailing separator.
      if (this.width > MAX_COLUMNS) checkColumns(this.file, this.width);
      this.wholes[this.width] = -1;
      // Digits with a point need no such look either.
      let code = 0;
      while (at < text.length && (code = text.charCodeAt(at)) >= Code.Point && code <= Code.Nine) at++;
      if (code === separator) {
        this.starts[this.width] = start;
        this.ends[this.width++] = at;
        continue;
      }
      at = this.readCell(start);
      this.width++;
      if (at >= text.length || !this.separates(text.charCodeAt(at))) break;
    }
    while (at < text.length && text.charCodeAt(at) !== Code.Lf && text.charCodeAt(at) !== Code.Cr) at++;
    this.at = at + (text.startsWith("\r\n", at) ? 2 : 1);
    this.nextLine++;
  }

  private separates(code: number): boolean {
    return code === this.separator || (code === Code.Tab && this.dialect.blanks === true);
  }

  private skipBlanks(from: number): number {
    let at = from;
    while (this.separates(this.text.charCodeAt(at))) at++;
    return at;
  }

  private isPadding(code: number): boolean {
    return (code === Code.Space || code === Code.Tab) && !this.separates(code);
  }

  private endsCell(code: number): boolean {
    return this.separates(code) || code === Code.Lf || code === Code.Cr || code === this.comment;
  }

  private skipPadding(from: number): number {
    let at = from;
    while (at < this.text.length && this.isPadding(this.text.charCodeAt(at))) at++;
    return at;
  }

  /** Gives the place of the character that ends the cell. */
  private readCell(from: number): number {
    const { text } = this;
    const start = this.skipPadding(from);
    const first = start < text.length ? text.charCodeAt(start) : Code.Lf;
    if (first === Code.DoubleQuote || (first === Code.SingleQuote && this.singleQuotes)) {
      const after = this.readQuotedCell(start, first);
      if (after >= 0) return after;
    }
    let at = start;
    while (at < text.length && !this.endsCell(text.charCodeAt(at))) at++;
    let end = at;
    while (end > start && this.isPadding(text.charCodeAt(end - 1))) end--;
    this.starts[this.width] = start;
    this.ends[this.width] = end;
    return at;
  }

  /** Gives -1 unless the quote closes at the end of a cell: it is then an ordinary character. */
  private readQuotedCell(open: number, quote: number): number {
    const { text } = this;
    // Weka quotes in CSV as it does in ARFF: with single quotes and backslashes, on one line.
    const weka = quote === Code.SingleQuote || this.dialect.arff === true;
    let escapes = false;
    let lineEnds = 0;
    let close = open + 1;
    for (; close < text.length; close++) {
      const code = text.charCodeAt(close);
      if (weka ? code === Code.Backslash : code === quote && text.charCodeAt(close + 1) === quote) {
        escapes = true;
        close++;
      } else if (code === quote) break;
      else if (code === Code.Lf || (code === Code.Cr && text.charCodeAt(close + 1) !== Code.Lf)) {
        if (weka) return -1;
        lineEnds++;
      }
    }
    const after = this.skipPadding(close + 1);
    if (close >= text.length || (after < text.length && !this.endsCell(text.charCodeAt(after)))) return -1;
    this.starts[this.width] = open + 1;
    this.ends[this.width] = close;
    this.nextLine += lineEnds;
    if (escapes) {
      const inside = text.slice(open + 1, close);
      this.unescaped.set(this.width, weka ? unescapeBackslashes(inside) : inside.replaceAll('""', '"'));
    }
    return after;
  }
}

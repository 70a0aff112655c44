import { countTokens, type Counts } from "./count-tokens.js";
import { digestOf } from "./digest.js";
import { divide, type Share } from "./divide.js";
import { withFlatTree, type FlatTree } from "./flat-tree.js";
import { parametersIn, type Language } from "./language.js";
import { codeLines, lineAt, lineStarts, type Span } from "./lines.js";
import { linesOfCode } from "./outline.js";
import { parse, type Parsed } from "./parse.js";
import { inOrder, without, type Piece } from "./pieces.js";

/** An outermost function, a callback outside any function, or the logic that remains around them. */
export type Unit = Counts & {
  readonly name: string;
  /** Counted from 1, and both included. */
  readonly startLine: number;
  readonly endLine: number;
  /** The line of its definition proper, below any decorators that stand apart from it. */
  readonly headLine: number;
  /** The runs of lines that are its own, in order, each with both ends included. */
  readonly spans: readonly Span[];
  /** Its own lines that hold more than comments and space. */
  readonly lines: number;
  /** It is what remains of a file or a wrapper once the units inside are taken out. */
  readonly remainder: boolean;
  readonly parameters: number;
  /** A hash of its own tokens, blind to comments and layout. */
  readonly digest: string;
};

export type FileUnits = {
  /** By their first lines. */
  readonly units: readonly Unit[];
  /** A hash of the tokens that lie in no unit and no test: imports, constants, declarations and markup. */
  readonly digest: string;
};

export const TOO_COMPLEX = "too complex to parse";
export const UNPARSED = "could not be parsed";

function countParameters({ grammar: { language }, nodeAt }: FlatTree, index: number): number {
  const node = nodeAt(index);
  return language.countParameters?.(node) ?? parametersIn(node.childForFieldName("parameters")).length;
}

/** Joins each piece's lines of code into spans, which take in the comments and blank lines between them. */
function spansOf(linesByPiece: readonly (readonly number[])[]): Span[] {
  const spans: [number, number][] = [];
  for (const lines of linesByPiece.filter(({ length }) => length > 0)) {
    const last = spans.at(-1);
    if (last && lines[0]! <= last[1] + 1) last[1] = lines.at(-1)!;
    else spans.push([lines[0]!, lines.at(-1)!]);
  }
  return spans;
}

function measure(tree: FlatTree): FileUnits {
  const { shares, tests } = divide(tree);
  const starts = lineStarts(tree.text);
  const owned = new Set<number>();
  const measured: Piece[] = [...tests];
  const units: Unit[] = [];

  function add({ name, index, pieces, remainder }: Share): void {
    const counts = countTokens(
      tree,
      pieces.map(({ run }) => run),
    );
    let linesByPiece = pieces.map((piece) => codeLines(tree, starts, piece));
    if (remainder) {
      // A line that a remainder shares with a function is the function's, unless a decision would be lost.
      const own = linesByPiece.map((lines) => lines.filter((line) => !owned.has(line)));
      if (counts.complexity === 1 || own.some(({ length }) => length > 0)) linesByPiece = own;
    }
    const spans = spansOf(linesByPiece);
    if (spans.length === 0) return;
    const lines = new Set(linesByPiece.flat());
    for (const line of lines) owned.add(line);
    for (const piece of pieces) measured.push(piece);
    const startLine = spans[0]![0];
    units.push({
      name,
      startLine,
      endLine: spans.at(-1)![1],
      headLine:
        index === undefined ? startLine : Math.max(startLine, lineAt(starts, tree.nodeAt(index).startIndex)),
      spans,
      lines: lines.size,
      remainder,
      parameters: index === undefined ? 0 : countParameters(tree, index),
      ...counts,
      digest: digestOf(tree, pieces),
    });
  }

  shares.filter(({ remainder }) => !remainder).forEach(add);
  shares.filter(({ remainder }) => remainder).forEach(add);
  const file: Piece = { run: [0, tree.afters[0]!], stretch: [0, tree.text.length] };
  return {
    units: units.sort((a, b) => a.startLine - b.startLine),
    digest: digestOf(tree, without([file], inOrder(measured))),
  };
}

/** A few sound functions are still worth ranking when fewer lines than this are lost. */
const BEARABLE_LOSS = 50;

/** Whether most lines lie in errors and in no function. */
function isMostlyLost({ text, errors, grammar: { language } }: Parsed, units: readonly Unit[]): boolean {
  if (errors.every(([start, end]) => start === end)) return false;
  const starts = lineStarts(text);
  const isLost = new Uint8Array(starts.length + 1);
  for (const [start, end] of errors)
    if (end > start) isLost.fill(1, lineAt(starts, start), lineAt(starts, end - 1) + 1);
  const functions = units.filter(({ remainder }) => !remainder);
  for (const { startLine, endLine } of functions) isLost.fill(0, startLine, endLine + 1);
  const lines = linesOfCode(text, language.syntax).map(({ start }) => lineAt(starts, start));
  const lost = lines.filter((line) => isLost[line]).length;
  return 2 * lost > lines.length && (functions.length === 0 || lost > BEARABLE_LOSS);
}

/** The units of a file, or the reason why it cannot be read. Syntax errors are tolerated. */
export async function findUnits(text: string, language: Language): Promise<FileUnits | string> {
  const parsed = await parse(text, language);
  if (!parsed) return TOO_COMPLEX;
  try {
    const found = withFlatTree(parsed.tree, text, parsed.grammar, measure);
    if (!found) return TOO_COMPLEX;
    return isMostlyLost(parsed, found.units) ? UNPARSED : found;
  } finally {
    parsed.tree.delete();
  }
}

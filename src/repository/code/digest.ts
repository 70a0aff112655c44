import type { FlatTree } from "./flat-tree.js";
import { COMMENT, OPERAND, PROSE, SEPARATOR, TOKEN } from "./grammar.js";
import type { Piece } from "./pieces.js";

const [CARRIAGE_RETURN, SPACE, DOUBLE_QUOTE, QUOTE, COMMA, SEMICOLON, BACKSLASH] = [
  13, 32, 34, 39, 44, 59, 92,
];
const isCloser = (code: number): boolean => code === 41 || code === 93 || code === 125;

/** Marks that no character can be taken for. */
const [TOKEN_MARK, OPERAND_MARK, DEPTH_MARK] = [0x1_0000, 0x1_0001, 0x2_0000];

/** Two multiplicative hashes of 32 bits. It tells versions of one function apart, and resists no attack. */
class Digest {
  private low = 0x811c_9dc5 | 0;
  private high = 0x1234_5679;
  /** A comma counts only once something other than a closing bracket follows. */
  private comma = false;
  private readonly text: string;
  private readonly looseStyle: boolean;

  constructor(text: string, looseStyle: boolean) {
    this.text = text;
    this.looseStyle = looseStyle;
  }

  add(code: number): void {
    this.low = Math.imul(this.low ^ code, 0x0100_0193);
    this.high = Math.imul((this.high ^ (this.high >>> 15)) + code, 0x2c1b_3c6d);
  }

  /** Keywords and signs, and whatever a repair hid from the parser. */
  addCode(start: number, end: number): void {
    const { text } = this;
    for (let i = start; i < end; i++) {
      const code = text.charCodeAt(i);
      if (code <= SPACE || (code === SEMICOLON && this.looseStyle)) continue;
      if (code === BACKSLASH && text.charCodeAt(i + 1) < SPACE) continue;
      if (this.comma && !isCloser(code)) this.add(COMMA);
      this.comma = code === COMMA;
      if (!this.comma) this.add(code);
    }
  }

  addOperand(start: number, end: number): void {
    if (this.comma) this.add(COMMA);
    this.comma = false;
    this.add(OPERAND_MARK);
    const { text } = this;
    for (let i = start; i < end; i++) {
      const code = text.charCodeAt(i);
      const isOuterQuote =
        code === QUOTE && this.looseStyle && (i === end - 1 || i === text.indexOf("'", start));
      if (isOuterQuote && text.charCodeAt(end - 1) === QUOTE) this.add(DOUBLE_QUOTE);
      else if (code !== CARRIAGE_RETURN) this.add(code);
    }
  }

  toString(): string {
    return [this.high, this.low].map((half) => (half >>> 0).toString(16).padStart(8, "0")).join("");
  }
}

/**
 * A hash of the tokens in some pieces. It is blind to comments, layout, line ends and trailing commas and, where
 * formatters change them, to the kind of quotes and to semicolons.
 */
export function digestOf(tree: FlatTree, pieces: readonly Piece[]): string {
  const { roles, afters, starts, ends, text } = tree;
  const { looseStyle = false, offside = false } = tree.grammar.language.syntax;
  const digest = new Digest(text, looseStyle);
  /** Where the nodes above the current one end. Only indentation makes this more than the tokens say. */
  const above: number[] = [];
  for (const { run, stretch } of pieces) {
    let place = stretch[0];
    for (let index = run[0]; index < run[1]; index++) {
      const own = roles[index]!;
      if (offside && !(own & (COMMENT | SEPARATOR))) {
        while (above.length > 0 && above.at(-1)! <= index) above.pop();
        if (own & (TOKEN | OPERAND)) digest.add(DEPTH_MARK + above.length);
        else above.push(afters[index]!);
      }
      if (own & (COMMENT | OPERAND) && !(own & PROSE)) {
        digest.addCode(place, starts[index]!);
        if (own & OPERAND) digest.addOperand(starts[index]!, ends[index]!);
        place = ends[index]!;
        index = afters[index]! - 1;
      } else if (own & TOKEN && !(own & SEPARATOR)) digest.add(TOKEN_MARK);
    }
    digest.addCode(place, stretch[1]);
  }
  return digest.toString();
}

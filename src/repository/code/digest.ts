import type { FlatTree } from "./flat-tree.js";
import { COMMENT, OPERAND, PROSE, SEPARATOR, TOKEN } from "./grammar.js";
import type { Piece } from "./pieces.js";

const [LINE_FEED, CARRIAGE_RETURN, SPACE] = [10, 13, 32];
const [DOUBLE_QUOTE, QUOTE, COMMA, SEMICOLON, BACKSLASH] = [34, 39, 44, 59, 92];
const isCloser = (code: number): boolean => code === 41 || code === 93 || code === 125;

/** No character can be taken for it. */
const OPERAND_MARK = 0x1_0000;

const mix = (hash: number, code: number): number => Math.imul((hash ^ (hash >>> 15)) + code, 0x2c1b_3c6d);

/** Hashes of 32 bits, two of the text and one of the tree. It tells versions of a function apart, and resists no attack. */
class Digest {
  private low = 0x811c_9dc5 | 0;
  private high = 0x1234_5679;
  private shape = 1;
  /** A comma counts only once something other than a closing bracket follows. */
  private comma = false;
  private readonly text: string;
  private readonly looseStyle: boolean;

  constructor(text: string, looseStyle: boolean) {
    this.text = text;
    this.looseStyle = looseStyle;
  }

  private add(code: number): void {
    this.low = Math.imul(this.low ^ code, 0x0100_0193);
    this.high = mix(this.high, code);
  }

  addShape(code: number): void {
    this.shape = mix(this.shape, code);
  }

  /** Keywords and signs, and whatever the parser left as text or never saw, which may hold strings. */
  addCode(start: number, end: number): void {
    const { text } = this;
    for (let i = start, isQuoted = false; i < end; i++) {
      const code = text.charCodeAt(i);
      if (code === DOUBLE_QUOTE || code === LINE_FEED) isQuoted = code === DOUBLE_QUOTE && !isQuoted;
      if (isQuoted && code >= SPACE) this.add(code);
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
    const opening = this.looseStyle && text.charCodeAt(end - 1) === QUOTE ? text.indexOf("'", start) : -1;
    for (let i = start; i < end; i++) {
      const code = text.charCodeAt(i);
      if (code !== CARRIAGE_RETURN)
        this.add(i === opening || (i === end - 1 && opening >= 0) ? DOUBLE_QUOTE : code);
    }
  }

  toString(): string {
    return [this.high ^ this.shape, this.low]
      .map((half) => (half >>> 0).toString(16).padStart(8, "0"))
      .join("");
  }
}

/**
 * A hash of the tokens in some pieces. It is blind to comments, layout, line ends and trailing commas and, where
 * formatters change them, to the kind of quotes and to semicolons.
 */
export function digestOf(tree: FlatTree, pieces: readonly Piece[]): string {
  const { roles, types, afters, starts, ends, text } = tree;
  const { looseStyle = false, offside = false } = tree.grammar.language.syntax;
  const digest = new Digest(text, looseStyle);
  /** Where the nodes above the current one end. Where layout can stand for a sign, the tree says more than the text. */
  const above: number[] = [];
  for (const { run, stretch } of pieces) {
    let place = stretch[0];
    for (let index = run[0]; index < run[1]; index++) {
      const own = roles[index]!;
      if ((looseStyle || offside) && !(own & (COMMENT | SEPARATOR | PROSE))) {
        while (above.length > 0 && above.at(-1)! <= index) above.pop();
        digest.addShape(above.length);
        if (!(own & (TOKEN | OPERAND))) {
          digest.addShape(types[index]!);
          above.push(afters[index]!);
        }
      }
      if (own & (COMMENT | OPERAND) && !(own & PROSE)) {
        digest.addCode(place, starts[index]!);
        if (own & OPERAND) digest.addOperand(starts[index]!, ends[index]!);
        place = ends[index]!;
        index = afters[index]! - 1;
      } else if (own & TOKEN && !(own & SEPARATOR)) digest.addShape(-1);
    }
    digest.addCode(place, stretch[1]);
  }
  return digest.toString();
}

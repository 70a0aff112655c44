/** A file's lines of code as tokens, without comments, blank lines and spacing. Each array has an entry a line. */
export type CodeLines = {
  /** Where each line stands in the file, counted from 1. */
  readonly numbers: Int32Array;
  /** In columns, or `CONTINUED`. */
  readonly indents: Int32Array;
  /** Odd, and equal where the tokens are. */
  readonly hashes: Int32Array;
  /** Where each line's tokens end. */
  readonly ends: Int32Array;
  /** A sign is twice its character code. A word or a string is an odd hash. */
  readonly tokens: Int32Array;
};

/** One version of a file, with what it takes to reuse its lines for another. */
export type Lexed = CodeLines & {
  readonly text: string;
  /** Where the text goes on after each line. It is 0 where something is still open, such as a string. */
  readonly stops: Int32Array;
};

/** Stands for the indent of a line that goes on with a string or, under the offside rule, with a statement. */
export const CONTINUED = 1 << 30;

export const signToken = (sign: string): number => 2 * sign.charCodeAt(0);

export const SEED = -2_128_831_035;
export const mix = (hash: number, value: number): number => Math.imul(hash ^ value, 16_777_619);
export const finish = (hash: number): number => ((hash ^ (hash >>> 15)) << 1) | 1;

export function hashText(text: string, start: number, end: number, seed: number): number {
  let hash = seed;
  for (let i = start; i < end; i++) hash = mix(hash, text.charCodeAt(i));
  return finish(hash);
}

export const wordToken = (word: string): number => hashText(word, 0, word.length, SEED);

// Paths and patterns as git writes and compares them.

const ESCAPES: Readonly<Record<string, string>> = {
  a: "\x07",
  b: "\b",
  f: "\f",
  n: "\n",
  r: "\r",
  t: "\t",
  v: "\v",
};

/** One character for each byte, since git's patterns match bytes. */
export const asBytes = (text: string): string => Buffer.from(text).toString("latin1");

/** Undoes the quotes and escapes, in the style of C, that git puts on an unusual name. */
export const unquote = (text: string): string =>
  text.replace(/\\([0-7]{3}|.)|"/g, (_, code: string = "") =>
    code.length === 3 ? String.fromCharCode(Number.parseInt(code, 8)) : (ESCAPES[code] ?? code),
  );

import { asBytes, unquote } from "../git-text.js";
import { GENERATED, VENDORED } from "./exclusions.js";
import { wildmatch } from "./wildmatch.js";

/** Whether a path is vendored and whether it is generated, where the repository says so. */
export type Declared = Partial<Record<string, boolean>>;

/** `name` sets an attribute, `-name` unsets it, `name=value` gives it a value and `!name` takes all that back. */
type State = { readonly name: string; readonly value: boolean | string | null };

/** Its states are last first, which is the order in which they count. */
type Line = { readonly pattern: string; readonly states: readonly State[] };
type Rule = { readonly matches: (path: string) => boolean; readonly states: readonly State[] };
type Macros = ReadonlyMap<string, readonly State[]>;

const REASONS = [GENERATED, VENDORED];
const MACRO = "[attr]";

/** Git ignores longer lines. */
const MAX_LINE_BYTES = 2047;

const PATTERN = /^[ \t\r]*(?:"((?:[^"\\]|\\[abfnrtv"\\]|\\[0-3][0-7]{2})*)"|([^ \t\r#][^ \t\r]*))/;
const STATE = /^([-!]?)([\w.][\w.-]*)(?:=([^]*))?$/;

/** Null for a comment, and for a line with a fault, all of which git ignores. */
function readLine(line: string): Line | null {
  const [start, quoted, bare] = (line.length <= MAX_LINE_BYTES && PATTERN.exec(line)) || [];
  if (start === undefined) return null;
  const states: State[] = [];
  for (const word of line.slice(start.length).match(/[^ \t\r]+/g) ?? []) {
    const [, sign, name, value = true] = STATE.exec(word) ?? [];
    if (name === undefined) return null;
    states.unshift({ name, value: sign === "!" ? null : sign === "" && value });
  }
  const pattern = bare ?? unquote(quoted!);
  return pattern.startsWith("!") ? null : { pattern, states };
}

const readLines = (text: string): Line[] =>
  asBytes(text.replace(/^\uFEFF/, ""))
    .split("\n")
    .flatMap((line) => readLine(line) ?? []);

const isMacro = ({ pattern }: Line): boolean => pattern.startsWith(MACRO) && pattern !== MACRO;

/** A pattern with no slash is for a file's name at any depth. One that ends in a slash matches no file. */
function toRule({ pattern, states }: Line): Rule {
  const matches = wildmatch(pattern.replace(/^\//, ""));
  if (pattern.includes("/")) return { matches, states };
  return { matches: (path) => matches(path.slice(path.lastIndexOf("/") + 1)), states };
}

/** The first word on an attribute stands. Setting a macro says all that it holds, there and then. */
function apply(states: readonly State[], macros: Macros, values: Map<string, State["value"]>): void {
  const waiting = states.toReversed();
  for (let state = waiting.pop(); state; state = waiting.pop()) {
    if (values.has(state.name)) continue;
    values.set(state.name, state.value);
    if (state.value === true) waiting.push(...(macros.get(state.name) ?? []).toReversed());
  }
}

/**
 * Reads the `linguist-` attributes of `.gitattributes` files, as gitattributes(5) defines them. `git check-attr`
 * would not do: before git 2.40 it cannot read a commit, and it mixes in the user's own settings.
 */
export function readAttributes(
  files: readonly { readonly path: string; readonly text: string }[],
): (path: string) => Declared {
  const linesByFolder = new Map(
    files.map(({ path, text }) => [asBytes(path.slice(0, path.lastIndexOf("/") + 1)), readLines(text)]),
  );
  // Only the file at the top may define macros.
  const definitions = linesByFolder.get("")?.filter(isMacro) ?? [];
  const macros: Macros = new Map(
    definitions.map(({ pattern, states }) => [pattern.slice(MACRO.length), states]),
  );
  const matters = (line: Line): boolean =>
    !isMacro(line) && line.states.some(({ name }) => name.startsWith("linguist-") || macros.has(name));
  const rulesByFolder = new Map(
    Array.from(linesByFolder, ([folder, lines]) => [folder, lines.filter(matters).map(toRule).reverse()]),
  );

  return (text) => {
    const path = asBytes(text);
    const values = new Map<string, State["value"]>();
    // A deeper file, and a later line, comes first.
    for (let end = path.length - 1; end >= 0; end--) {
      if (end > 0 && path[end - 1] !== "/") continue;
      for (const { matches, states } of rulesByFolder.get(path.slice(0, end)) ?? [])
        if (matches(path.slice(end))) apply(states, macros, values);
    }
    const declared: Declared = {};
    for (const reason of REASONS) {
      const value = values.get(`linguist-${reason}`) ?? null;
      if (value !== null) declared[reason] = value !== false && value !== "false";
    }
    return declared;
  };
}

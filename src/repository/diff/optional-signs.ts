import type { Syntax } from "../code/syntax.js";
import { CONTINUED, signToken, wordToken } from "./code-lines.js";
import type { Side } from "./side.js";

const signs = (text: string): Set<number> => new Set(Array.from(text, signToken));
const words = (text: string): Set<number> => new Set(text.split(" ").map(wordToken));

const [COMMA, SEMICOLON, EQUALS, GREATER] = [signToken(","), signToken(";"), signToken("="), signToken(">")];
const [OPEN, CLOSE, BRACE] = [signToken("("), signToken(")"), signToken("}")];
const [OPENING, CLOSING, STARTS_HAZARD, COMPARING] = [signs("([{"), signs(")]}"), signs("(["), signs("=!<>")];
const RETURN = wordToken("return");
const TAKES_EMPTY_BODY = words("if for while");
const TAKES_VALUE = words("return yield in");

/** How far a bracket's partner is looked for. */
const REACH = 2000;

/** The bracket that encloses the token at `from`, going one way, and whether a comma of its own lies between. */
function findBracket(tokens: Int32Array, from: number, step: 1 | -1): { at: number; hasComma: boolean } {
  const [inwards, outwards] = step > 0 ? [OPENING, CLOSING] : [CLOSING, OPENING];
  let [depth, hasComma] = [0, false];
  for (let at = from + step; at !== from + step * REACH && at >= 0 && at < tokens.length; at += step) {
    if (inwards.has(tokens[at]!)) depth++;
    else if (outwards.has(tokens[at]!) && depth-- === 0) return { at, hasComma };
    else hasComma ||= depth === 0 && tokens[at] === COMMA;
  }
  return { at: -1, hasComma };
}

/** A comma that ends a list's last line means nothing, unless it makes a tuple of one. */
function isTrailingComma({ tokens, ends }: Side, line: number, token: number): boolean {
  if (token !== ends[line]! - 1 || !CLOSING.has(tokens[token + 1]!)) return false;
  if (tokens[token + 1] !== CLOSE) return true;
  const { at, hasComma } = findBracket(tokens, token, -1);
  const callee = tokens[at - 1] ?? 0;
  const isCall = (callee & 1 && !TAKES_VALUE.has(callee)) || CLOSING.has(callee) || callee === GREATER;
  return hasComma || isCall || tokens[findBracket(tokens, token, 1).at + 1] === EQUALS;
}

/** Where semicolons are optional, one still matters before a bracket, and as the body of an `if`. */
function isLooseSemicolon(side: Side, line: number, token: number): boolean {
  if (STARTS_HAZARD.has(side.tokens[token + 1]!)) return false;
  const isLast = token === side.ends[line]! - 1;
  return !(isLast && TAKES_EMPTY_BODY.has(side.firstToken(line)) && side.tokens[token - 1] === CLOSE);
}

/** The partner of a parenthesis around an arrow's one parameter, or around all that is returned or assigned. Else -1. */
function endOfWrapping({ tokens, ends, indents }: Side, line: number, token: number): number {
  if (tokens[token + 2] === CLOSE && tokens[token + 3] === EQUALS && tokens[token + 4] === GREATER)
    return token + 2;
  const isAssigned = tokens[token - 1] === EQUALS && !COMPARING.has(tokens[token - 2]!);
  const end = isAssigned || tokens[token - 1] === RETURN ? findBracket(tokens, token, 1).at : -1;
  if (end <= token + 1) return -1;
  let last = line;
  while (ends[last]! <= end) last++;
  const next = tokens[end + 1] ?? BRACE;
  const startsAnew =
    ends[last] === end + 1 && indents[last + 1]! <= indents[line]! && indents[last + 1] !== CONTINUED;
  return next === SEMICOLON ||
    (startsAnew && (next & 1 || next === BRACE || indents[last + 1]! < indents[line]!))
    ? end
    : -1;
}

/** The tokens of these lines that a formatter may add or drop. */
export function optionalSigns(side: Side, lines: readonly number[], { looseStyle }: Syntax): Set<number> {
  const optional = new Set<number>();
  for (const line of lines) {
    for (let token = side.ends[line - 1]!; token < side.ends[line]!; token++) {
      const sign = side.tokens[token];
      if (
        sign === COMMA
          ? isTrailingComma(side, line, token)
          : sign === SEMICOLON && looseStyle && isLooseSemicolon(side, line, token)
      )
        optional.add(token);
      const end = sign === OPEN && looseStyle ? endOfWrapping(side, line, token) : -1;
      if (end >= 0) optional.add(token).add(end);
    }
  }
  return optional;
}

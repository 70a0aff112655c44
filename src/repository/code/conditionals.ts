import { blank, blankStretches, type Stretch } from "./language.js";

/** An `#if` with its `#elif`, `#else` and `#endif`: the stretch of each of these lines. */
type Conditional = readonly Stretch[];

const DIRECTIVE = /^[ \t]*#[ \t]*(if|el(?:if|se)|endif)(?:\\\r?\n|\/\*[^]*?(?:\*\/|(?![^]))|.)*/gm;
const NOT_CODE =
  /\/\/.*|\/\*[^]*?(?:\*\/|(?![^]))|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|^[ \t]*#(?:\\\r?\n|.)*/gm;

/** Each level of nesting reads its text once more. */
const MAX_DEPTH = 20;

/** Inner ones come first. */
function conditionalsIn(text: string): Conditional[] {
  const [closed, open]: [Stretch[][], Stretch[][]] = [[], []];
  for (const { 0: line, 1: word, index } of text.matchAll(DIRECTIVE)) {
    if (word === "if") open.push([]);
    open.at(-1)?.push([index, index + line.length]);
    const ended = word === "endif" ? open.pop() : undefined;
    if (ended && open.length < MAX_DEPTH) closed.push(ended);
  }
  return closed;
}

function isBalanced(code: string): boolean {
  let depth = 0;
  for (const [bracket] of code.matchAll(/[(){}]/g)) {
    depth += bracket === "(" || bracket === "{" ? 1 : -1;
    if (depth < 0) return false;
  }
  return depth === 0;
}

/** Whether an arm is whole statements or definitions, which a grammar can read beside the other arms. */
const standsAlone = (code: string): boolean =>
  isBalanced(code) && /(^|[;}])$/.test(code.trimEnd().slice(-1)) && !/^\s*(else|catch|finally)\b/.test(code);

/** Keeps one arm of each `#if` whose arms are parts of a statement or a signature, and blanks the rest. */
export function keepOneArm(text: string): string {
  const conditionals = conditionalsIn(text);
  if (conditionals.length === 0) return text;
  const code = text.replace(NOT_CODE, blank);
  const hidden: Stretch[] = [];
  for (const lines of conditionals) {
    const arms = lines.slice(1).map(([end], i): Stretch => [lines[i]![1], end]);
    const before = code.slice(Math.max(lines[0]![0] - 200, 0), lines[0]![0]);
    if (arms.every((arm) => standsAlone(code.slice(...arm))) && !/([)=,]|\belse)\s*$/.test(before)) continue;
    const kept = /if\s+(0|false)\b/.test(text.slice(...lines[0]!)) ? 1 : 0;
    const whole = arms.map(
      (arm) => /\)\s*\{[^]*\}/.test(code.slice(...arm)) && isBalanced(code.slice(...arm)),
    );
    hidden.push(...lines, ...arms.filter((_, i) => i !== kept && !whole[i]));
  }
  return blankStretches(text, hidden);
}

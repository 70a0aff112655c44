import type { Node } from "web-tree-sitter";
import { countTokens, type Counts } from "./count-tokens.js";
import { FUNCTION, SCOPE, TOKEN, loadGrammar, type Grammar } from "./grammar.js";
import { languageOfText, type Language } from "./languages.js";
import { QuickCursor } from "./quick-cursor.js";
import { bodyOf, countParameters, functionName, scopeName } from "./signature.js";

/** An outermost named function or method. */
export type Unit = Counts & {
  readonly name: string;
  /** Counted from 1, and both included. */
  readonly startLine: number;
  readonly endLine: number;
  /** The runs of lines that are its own, in order, each with both ends included. */
  readonly spans: readonly (readonly [first: number, last: number])[];
  /** It is what remains of a file or a wrapper once the units inside are taken out. */
  readonly remainder: boolean;
  /** The spaces and tabs before its first line. */
  readonly indent: number;
  readonly parameters: number;
};

const PARSE_SECONDS = 10;

/** A function that is merely long is taken for a module only from this many lines. */
const MODULE_LINES = 150;

const lengthOf = (node: Node): number => node.endIndex - node.startIndex;

/** Whether a function only wraps its file's real functions, as an IIFE or a factory does. */
function wrapsModule(node: Node, name: string, text: string, { language }: Grammar): boolean {
  if (!language.functions.includes("arrow_function") || lengthOf(node) < text.length / 2) return false;
  let [inner, covered, end] = [0, 0, node.startIndex + 1];
  for (const child of node.descendantsOfType(language.functions.split(" "))) {
    if (!child || child.startIndex < end || !functionName(child)) continue;
    [inner, covered, end] = [inner + 1, covered + lengthOf(child), child.endIndex];
  }
  if (/^(parenthesized_expression|call_expression)$/.test(node.parent!.type)) return inner > 0;
  const isFactory = name === "module.exports" || node.parent!.type === "arguments";
  const isLong =
    node.endPosition.row - node.startPosition.row >= MODULE_LINES && lengthOf(node) > 0.75 * text.length;
  return (isFactory || isLong) && inner > 1 && covered > lengthOf(node) / 2;
}

function isTestCode(node: Node, { language: { testAttribute } }: Grammar): boolean {
  if (!testAttribute) return false;
  let before = node.previousNamedSibling;
  for (; before && /^attribute|comment$/.test(before.type); before = before.previousNamedSibling) {
    if (testAttribute.test(before.text)) return true;
  }
  return false;
}

function indentAt(text: string, { startIndex, startPosition }: Node): number {
  return text.slice(startIndex - startPosition.column, startIndex + 1).search(/[^ \t]/);
}

function collectUnits(root: Node, text: string, grammar: Grammar): Unit[] {
  const cursor = new QuickCursor(grammar.runtime, root);
  const units: Unit[] = [];
  /** For each node above the cursor, what the names inside it start with. */
  const prefixes = [""];
  for (;;) {
    const role = grammar.roles[cursor.type()]!;
    let prefix = prefixes.at(-1)!;
    let enter = !(role & TOKEN);
    if (role & (FUNCTION | SCOPE)) {
      const node = cursor.pause();
      const name = role & FUNCTION ? functionName(node) : undefined;
      if (isTestCode(node, grammar)) enter = false;
      else if (name && !wrapsModule(node, name, text, grammar)) {
        enter = false;
        const startLine = node.startPosition.row + 1;
        const endLine = node.endPosition.row + (node.endPosition.column > 0 ? 1 : 0);
        units.push({
          name: prefix + name,
          startLine,
          endLine,
          spans: [[startLine, endLine]],
          remainder: false,
          indent: indentAt(text, node),
          parameters: countParameters(node),
          ...countTokens(node, text, grammar, bodyOf(node)!.startIndex),
        });
      } else if (role & SCOPE) {
        const scope = scopeName(node);
        if (scope) prefix = `${scope}.`;
      }
      cursor.resume();
    }
    if (enter && cursor.down()) {
      prefixes.push(prefix);
      continue;
    }
    while (prefixes.length > 1 && !cursor.next()) {
      cursor.up();
      prefixes.pop();
    }
    if (prefixes.length === 1) break;
  }
  cursor.close();
  return units;
}

/** The functions of a file, in order, or null if the parser ran out of time. Syntax errors are tolerated. */
export async function findFunctions(
  text: string,
  language: Language,
  seconds: number = PARSE_SECONDS,
): Promise<Unit[] | null> {
  const grammar = await loadGrammar(languageOfText(language, text));
  const parsed = language.noise ? text.replace(language.noise, (noise) => " ".repeat(noise.length)) : text;
  const deadline = performance.now() + seconds * 1000;
  const tree = grammar.parser.parse(parsed, null, { progressCallback: () => performance.now() > deadline });
  if (!tree) {
    grammar.parser.reset();
    return null;
  }
  try {
    return collectUnits(tree.rootNode, text, grammar);
  } finally {
    tree.delete();
  }
}

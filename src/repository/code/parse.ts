import type { Node, Tree } from "web-tree-sitter";
import { loadGrammar, type Grammar } from "./grammar.js";
import type { Language, Stretch } from "./language.js";

export type Parsed = {
  readonly tree: Tree;
  readonly grammar: Grammar;
  /** What the parser read: the file after its repairs. */
  readonly text: string;
  /** The outermost errors. A token that is missing is an empty one. */
  readonly errors: readonly Stretch[];
};

/**
 * The parser reports every hundred steps. Counting these, not seconds, gives the same result on a busy machine.
 * Sound code takes about one report for each 150 characters.
 */
const reportsAllowed = (text: string): number => 2000 + text.length / 10;

/** The parser copies a whole chunk each time that it steps back past a chunk's start. */
const CHUNK_LENGTH = 1024;

/** What an error weighs, in characters, beyond its own length. */
const ERROR_WEIGHT = 20;

function errorsIn(root: Node): Stretch[] {
  const errors: Stretch[] = [];
  const waiting = root.hasError ? [root] : [];
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    const damaged = node.isError ? [] : node.children.filter((child) => child.hasError);
    if (damaged.length === 0) errors.push([node.startIndex, node.isError ? node.endIndex : node.startIndex]);
    for (const child of damaged.reverse()) waiting.push(child);
  }
  return errors;
}

const damageOf = (parsed: Parsed | undefined): number =>
  parsed?.errors.reduce((total, [start, end]) => total + end - start + ERROR_WEIGHT, 0) ?? Infinity;

function parseOnce(text: string, grammar: Grammar): Parsed | undefined {
  let reports = reportsAllowed(text);
  const read = (index: number): string => text.slice(index, index + CHUNK_LENGTH);
  const tree = grammar.parser.parse(read, null, { progressCallback: () => --reports < 0 });
  if (tree) return { tree, grammar, text, errors: errorsIn(tree.rootNode) };
  grammar.parser.reset();
  return undefined;
}

/** Keeps the parse with less damage, the first if they tie, and frees the other. */
function better(first: Parsed | undefined, second: Parsed | undefined): Parsed | undefined {
  const [kept, dropped] = damageOf(second) < damageOf(first) ? [second, first] : [first, second];
  dropped?.tree.delete();
  return kept;
}

async function parseAs(text: string, language: Language): Promise<Parsed | undefined> {
  const grammar = await loadGrammar(language);
  let best = parseOnce(language.prepare?.(text) ?? text, grammar);
  for (const repair of language.repairs ?? []) {
    if (!best || best.errors.length === 0) break;
    const repaired = repair(best.text, best.errors);
    if (repaired !== best.text) best = better(best, parseOnce(repaired, grammar));
  }
  return best;
}

/** Parses a file, with its language's repairs. Undefined if that takes too much work. The caller frees the tree. */
export async function parse(text: string, given: Language): Promise<Parsed | undefined> {
  const language = given.dialect?.(text) ?? given;
  const parsed = await parseAs(text, language);
  return damageOf(parsed) > 0 && language.fallback
    ? better(parsed, await parseAs(text, language.fallback()))
    : parsed;
}

import type { Node, Tree } from "web-tree-sitter";
import { FUNCTION, loadGrammar, type Grammar } from "./grammar.js";
import { findUnreadable } from "./isolate.js";
import { blankStretches, type Language, type Stretch } from "./language.js";
import { surplusOf, withoutCommentsAndStrings } from "./outline.js";

export type Parsed = {
  readonly tree: Tree;
  readonly grammar: Grammar;
  /** What the parser read: the file after its repairs. */
  readonly text: string;
  /** The outermost errors, and what was blanked because it could not be read. A missing token is an empty stretch. */
  readonly errors: readonly Stretch[];
};

/**
 * A step is a hundred moves of the parser, or a chunk of text that it reads. Counting these, not seconds, gives the
 * same result on a busy machine. Sound code takes a step for each 40 characters at most.
 */
const stepsAllowed = (text: string): number => 2000 + text.length / 15;

/** The parser copies a whole chunk each time that it steps back past a chunk's start. */
const CHUNK_LENGTH = 1024;

/** What an error weighs, in characters, beyond its own length. */
const ERROR_WEIGHT = 20;
const FALLBACK_MARGIN = 5 * ERROR_WEIGHT;

/** Whether a function with an error starts too early, or goes on after a line that should have closed it. */
function overruns(node: Node, text: string): boolean {
  const { startIndex, startPosition, endIndex } = node;
  const signature = text.slice(startIndex, node.childForFieldName("body")?.startIndex ?? startIndex);
  if (/^\s*\};?\r?$/m.test(signature)) return true;
  const lineStart = startIndex - startPosition.column;
  const indent = /^[ \t]*/.exec(text.slice(lineStart, startIndex))![0];
  return new RegExp(String.raw`\n${indent}(\}|end\b)[;,]?\s*\n${indent}(?!else|catch|finally)[\w@/]`).test(
    text.slice(startIndex, endIndex),
  );
}

function errorsIn(root: Node, text: string, { roles }: Grammar): Stretch[] {
  const errors: Stretch[] = [];
  const waiting = root.hasError ? [root] : [];
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    const isUnclosed = node.lastChild?.isMissing && /^(\}|end)$/.test(node.lastChild.type);
    const isLost = node.isError || isUnclosed || (roles[node.typeId]! & FUNCTION && overruns(node, text));
    const damaged = isLost ? [] : node.children.filter((child) => child.hasError);
    if (damaged.length === 0) errors.push([node.startIndex, isLost ? node.endIndex : node.startIndex]);
    for (const child of damaged.reverse()) waiting.push(child);
  }
  return errors;
}

const damageOf = (parsed: Parsed | undefined): number =>
  parsed?.errors.reduce((total, [start, end]) => total + end - start + ERROR_WEIGHT, 0) ?? Infinity;

function parseOnce(text: string, grammar: Grammar): Parsed | undefined {
  let steps = stepsAllowed(text);
  const read = (index: number): string => (--steps < 0 ? "" : text.slice(index, index + CHUNK_LENGTH));
  const tree = grammar.parser.parse(read, null, { progressCallback: () => --steps < 0 });
  if (tree && steps >= 0) return { tree, grammar, text, errors: errorsIn(tree.rootNode, text, grammar) };
  tree?.delete();
  grammar.parser.reset();
  return undefined;
}

/** Keeps the parse with less damage, the first if they tie, and frees the other. */
function better(
  first: Parsed | undefined,
  second: Parsed | undefined,
  margin: number = 0,
): Parsed | undefined {
  const [kept, dropped] = damageOf(second) + margin < damageOf(first) ? [second, first] : [first, second];
  dropped?.tree.delete();
  return kept;
}

async function parseAs(text: string, language: Language): Promise<Parsed | undefined> {
  const grammar = await loadGrammar(language);
  let best = parseOnce(language.prepare?.(text) ?? text, grammar);
  for (const repair of language.repairs ?? []) {
    if (!best || best.errors.length === 0) break;
    const repaired = repair(best.text);
    // A tie goes to the repair: one error that covers a file hides how many others were mended.
    if (repaired !== best.text) best = better(parseOnce(repaired, grammar), best);
  }
  return best;
}

/** By its start, the end of each largest node with no error in it. Directly inside an error, only a function is surely whole. */
function soundNodes({ tree, grammar }: Parsed): Map<number, number> {
  const ends = new Map<number, number>();
  const waiting = [tree.rootNode];
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    const { isError } = node;
    for (const child of node.namedChildren) {
      if (child.hasError) waiting.push(child);
      else if (!isError || grammar.roles[child.typeId]! & FUNCTION)
        ends.set(child.startIndex, child.endIndex);
    }
  }
  return ends;
}

/** Blanks the statements that cannot be read, if an error has spread beyond its line. */
function contain(parsed: Parsed): Parsed {
  const { text, grammar, errors } = parsed;
  if (errors.length === 0) return parsed;
  // One brace too many leaves a small error, but ends a class early.
  const isAskew = surplusOf("{", "}", withoutCommentsAndStrings(text, grammar.language.syntax)) !== 0;
  if (!isAskew && !errors.some((error) => text.slice(...error).includes("\n"))) return parsed;
  const sound = isAskew ? null : soundNodes(parsed);
  const unreadable = findUnreadable(text, grammar.language, {
    trial(part) {
      const tried = parseOnce(part, grammar);
      tried?.tree.delete();
      return tried?.errors.map(([start, end]) => end - start) ?? [part.length];
    },
    wasRead: ([start, end]) => sound?.get(start) === end,
  });
  const contained = unreadable.length > 0 ? parseOnce(blankStretches(text, unreadable), grammar) : undefined;
  if (!contained) return parsed;
  const withLosses = { ...contained, errors: [...contained.errors, ...unreadable] };
  return better(parsed, isAskew ? contained : withLosses) === parsed ? parsed : withLosses;
}

/** Parses a file, with its language's repairs. Undefined if that takes too much work. The caller frees the tree. */
export async function parse(text: string, given: Language): Promise<Parsed | undefined> {
  const language = given.dialect?.(text) ?? given;
  const own = await parseAs(text, language);
  if (damageOf(own) === 0 || !language.fallback) return own && contain(own);
  const other = await parseAs(text, language.fallback);
  if (damageOf(other) === 0) return better(own, other);
  // Either grammar may happen to recover better from a true error, so the other must win clearly.
  const contained = own && contain(own);
  const mayWin = other && damageOf(contained) > FALLBACK_MARGIN;
  return better(contained, mayWin ? contain(other) : other, FALLBACK_MARGIN);
}

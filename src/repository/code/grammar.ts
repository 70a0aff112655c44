import type { Parser } from "web-tree-sitter";
import { compileGrammar } from "./compile-grammar.js";
import type { Language } from "./language.js";

/** The parts that a node type plays, as bits. Most are a list in `Language`. */
export const FUNCTION = 0x1;
export const SCOPE = 0x2;
export const CONTAINER = 0x4;
export const DECLARATION = 0x8;
export const ACTION = 0x10;
export const ATTRIBUTE = 0x20;
export const CARRIER = 0x40;
export const ASSIGNMENT = 0x80;
export const CALL = 0x100;
export const ARGUMENTS = 0x200;
export const TYPE_ARGUMENTS = 0x400;
export const DECISION = 0x800;
export const EXHAUSTIVE = 0x1000;
export const WEIGHED = 0x2000;
export const LOGICAL = 0x4000;
export const BINARY = 0x8000;
export const BLOCK = 0x1_0000;
export const IF = 0x2_0000;
export const ELSE = 0x4_0000;
export const LITERAL = 0x8_0000;
export const COMMENT = 0x10_0000;
export const DOCSTRING = 0x20_0000;
export const PROSE = 0x40_0000;
/** A keyword or a sign. */
export const TOKEN = 0x80_0000;
/** A pair of brackets counts once, at its opening. */
export const UNCOUNTED = 0x100_0000;
/** Formatters add and drop these. */
export const SEPARATOR = 0x200_0000;
/** A name or a literal. Only a node in a tree has this bit, never a type. */
export const OPERAND = 0x400_0000;
export const MEMBER = 0x800_0000;
export const PASSED_BLOCK = 0x1000_0000;

export type Grammar = {
  readonly language: Language;
  readonly parser: Parser;
  /** The name and the bits of each node type, by its id. */
  readonly types: readonly string[];
  readonly roles: Int32Array;
};

type Library = typeof import("web-tree-sitter");

let library: Promise<Library> | undefined;
const parsers = new Map<string, Promise<Parser>>();
const grammars = new Map<Language, Promise<Grammar>>();

async function startLibrary(): Promise<Library> {
  const treeSitter = await import("web-tree-sitter");
  await treeSitter.Parser.init();
  return treeSitter;
}

async function loadParser(name: string): Promise<Parser> {
  const treeSitter = await (library ??= startLibrary());
  return new treeSitter.Parser().setLanguage(treeSitter.Language.loadSync(compileGrammar(name)));
}

const typesByRole = (language: Language): [role: number, types: string | undefined][] => [
  [FUNCTION, language.functions],
  [MEMBER, language.members],
  [PASSED_BLOCK, language.passedBlocks],
  [TOKEN, language.signs],
  [SCOPE, language.scopes],
  [CONTAINER, language.containers],
  [DECLARATION, language.declarations],
  [ACTION, language.actions],
  [ATTRIBUTE, language.attributes],
  [CARRIER, language.carriers],
  [ASSIGNMENT, Object.keys(language.assignments).join(" ")],
  [CALL, language.calls],
  [ARGUMENTS, language.arguments],
  [TYPE_ARGUMENTS, language.typeArguments],
  [DECISION, language.decisions],
  [EXHAUSTIVE, language.exhaustive],
  [WEIGHED, Object.keys(language.weights ?? {}).join(" ")],
  [LOGICAL, '"&&" "||" "??" "?:" "and" "or"'],
  [BINARY, language.binaries],
  [BLOCK, language.blocks],
  [IF, language.ifs],
  [ELSE, language.elses],
  [LITERAL, language.literals],
  [COMMENT, language.comments],
  [DOCSTRING, language.docstrings],
  [PROSE, language.prose],
  [UNCOUNTED, '")" "]" "}" "end" ";" "\n" "" "\0"'],
  [SEPARATOR, '"," ";" "\n" "" "\0"'],
];

async function load(language: Language): Promise<Grammar> {
  if (!parsers.has(language.grammar)) parsers.set(language.grammar, loadParser(language.grammar));
  const parser = await parsers.get(language.grammar)!;
  const compiled = parser.language!;
  const byName = new Map<string, number>();
  for (const [role, types] of typesByRole(language)) {
    for (const type of types?.split(" ") ?? []) byName.set(type, (byName.get(type) ?? 0) | role);
  }
  const roles = new Int32Array(2 ** 16); // An error node's id is the last of them.
  compiled.types.forEach((type, id) => {
    roles[id] = compiled.nodeTypeIsNamed(id)
      ? (byName.get(type) ?? 0)
      : (byName.get(`"${type}"`) ?? 0) | TOKEN;
  });
  return { language, parser, types: compiled.types, roles };
}

/** Loads a grammar once for each thread. */
export function loadGrammar(language: Language): Promise<Grammar> {
  if (!grammars.has(language)) grammars.set(language, load(language));
  return grammars.get(language)!;
}

import type { Node } from "web-tree-sitter";
import type { Syntax } from "./syntax.js";

/** A stretch of text, from `start` up to but not including `end`. */
export type Stretch = readonly [start: number, end: number];

/** Rewrites text that the grammar trips over. It keeps the length, so that places still match the file. */
export type Repair = (text: string) => string;

/** Lists of a tree-sitter grammar's node types, separated by spaces. A token is written in quotes, as in `"if"`. */
type NodeTypes = {
  /** With or without a name. */
  readonly functions: string;
  /** Functions only as children of a container or of the file, such as a property, which elsewhere is a variable. */
  readonly members?: string;
  /** Functions only as children of a call, which they are passed to. */
  readonly passedBlocks?: string;
  /** Declarations that lend their name to the functions inside them. */
  readonly scopes: string;
  /** Bodies of scopes, namespaces and the like. Outside functions, each of their children is judged for logic alone. */
  readonly containers: string;
  /** Never logic, whatever they hold: imports and types. */
  readonly declarations?: string;
  /** Logic even without a call or a decision, such as `n += 1`. */
  readonly actions?: string;
  /** Decorators and annotations. They belong to the function that follows, and call nothing. */
  readonly attributes?: string;
  /** What may lie between a function and the call, assignment or statement that it belongs to. */
  readonly carriers: string;
  /** A call is of the last name before its arguments. */
  readonly calls: string;
  readonly arguments: string;
  /** Passed over in the search for that name. */
  readonly typeArguments?: string;
  /** Each adds a path through a function. */
  readonly decisions: string;
  /** Each takes one away: a `match` that must cover every value makes n − 1 decisions with n arms. */
  readonly exhaustive?: string;
  /** In these, `&&`, `||`, `??`, `?:`, `and` and `or` are decisions. Elsewhere `&&` may declare a reference. */
  readonly binaries?: string;
  /** Each makes what is inside it one level deeper. */
  readonly blocks: string;
  /** An `if` that is a child of an `if` or an `else` continues a chain, and lies no deeper. */
  readonly ifs: string;
  readonly elses?: string;
  /** One operand each, whatever their parts. */
  readonly literals: string;
  /** Keywords and signs to which the grammar gives a name. */
  readonly signs?: string;
  readonly comments: string;
  /** One of these that holds only a literal is a comment. */
  readonly docstrings?: string;
  /** Leaves in which spaces are layout, such as the text in markup. */
  readonly prose?: string;
};

type Hooks = {
  /** For each type of assignment, the field that holds the name, or a function that finds the name. */
  readonly assignments: Readonly<Record<string, string | ((node: Node) => string | undefined)>>;
  /** The name that a function declares. Its `name` field, unless given. */
  readonly functionName?: (node: Node) => string | undefined;
  /** Its `name` field, unless given. */
  readonly scopeName?: (node: Node) => string | undefined;
  /** A function without a body is no unit. Whether it has a `body` field, unless given. */
  readonly hasBody?: (node: Node) => boolean;
  /** The named children of its `parameters` field, unless given. */
  readonly countParameters?: (node: Node) => number;
  /** The decisions that a node of each type adds, where that takes a look at it: a catch-all arm adds none. */
  readonly weights?: Readonly<Record<string, (node: Node) => number>>;
  /** Whether a statement outside functions only imports or declares, though it holds a call or a decision. */
  readonly onlyDeclares?: (node: Node) => boolean;
  /** The top level is a component's set-up, so a value that a call works out there is logic, not a setting. */
  readonly isComponent?: boolean;
  /** Whether a function stands for its whole module, so that the named functions inside it are units. */
  readonly isModule?: (node: Node) => boolean;
  /** Whether a function only serves to define methods, so that these are units however little of it they fill. */
  readonly isClassBody?: (node: Node) => boolean;
  /** Whether a function or a scope is test code. */
  readonly isTest?: (node: Node) => boolean;
};

type Parsing = {
  /** Names the file dist/grammars/<grammar>.wasm. */
  readonly grammar: string;
  /** The language to read a text in, where its file's ending leaves that open. */
  readonly dialect?: (text: string) => Language | undefined;
  /** A repair that is made before every parse. */
  readonly prepare?: (text: string) => string;
  /** Tried in turn while there are errors. Each is kept unless it makes them worse. */
  readonly repairs?: readonly Repair[];
  /** Tried if errors remain. */
  readonly fallback?: Language;
  /** What must stand before a part of a file for the grammar to read that part alone. */
  readonly preamble?: string;
};

/** The language's own habits. Those that all languages share are in exclusions.ts. */
type Habits = {
  readonly testPaths?: RegExp;
  readonly generatedPaths?: RegExp;
  /** Found in the comments that open a generated file. */
  readonly generatedMark?: RegExp;
  readonly minifiedPaths?: RegExp;
  /** Files with its ending that are templates or settings. */
  readonly notSourcePaths?: RegExp;
};

/** All that faultcast knows about one language. */
export type Language = NodeTypes &
  Hooks &
  Parsing &
  Habits & {
    /** As people write it. */
    readonly name: string;
    readonly extensions: string;
    readonly syntax: Syntax;
  };

/** Spaces in place of all but the line ends. */
export const blank = (text: string): string => text.replace(/[^\n]+/g, (line) => " ".repeat(line.length));

/** Blanks stretches of a text. They may overlap, and come in any order. */
export function blankStretches(text: string, stretches: readonly Stretch[]): string {
  let result = "";
  for (const [start, end] of stretches.toSorted((a, b) => a[0] - b[0])) {
    if (end <= result.length) continue;
    result += text.slice(result.length, start);
    result += blank(text.slice(result.length, end));
  }
  return result + text.slice(result.length);
}

export const fieldText = (node: Node, field: string): string | undefined =>
  node.childForFieldName(field)?.text;

export const childOfType = (node: Node, ...types: readonly string[]): Node | undefined =>
  node.namedChildren.find(({ type }) => types.includes(type));

/** The parameters in a list of them. */
export const parametersIn = (list: Node | null | undefined): Node[] =>
  list?.namedChildren.filter((child) => !child.isExtra) ?? [];

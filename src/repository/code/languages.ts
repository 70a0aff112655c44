import { C_SYNTAX, type Syntax } from "./syntax.js";

/** A language is the node types of its tree-sitter grammar. A token is written in quotes, as in `"if"`. */
export type Language = {
  /** Names the file dist/grammars/<grammar>.wasm. */
  readonly grammar: string;
  readonly extensions: string;
  readonly syntax: Syntax;
  readonly functions: string;
  /** Declarations that lend their name to the functions inside them. */
  readonly scopes: string;
  /** Each adds a path through a function. */
  readonly decisions: string;
  /** Each takes one away: a `match` with n arms makes n − 1 decisions. */
  readonly exhaustive?: string;
  /** Each makes what is inside it one level deeper. */
  readonly blocks: string;
  /** One operand each, whatever their parts. */
  readonly literals: string;
  /** What may stand before a function or a scope to mark it as test code. */
  readonly testAttribute?: RegExp;
  /** A string that stands as a statement is a comment. */
  readonly docstrings?: boolean;
  /** Text that the grammar would trip over. It is parsed as spaces. */
  readonly noise?: RegExp;
};

const BRANCHES = '"if" "for" "while" "case"';
const BLOCKS = "if_statement for_statement while_statement do_statement switch_statement catch_clause";

const javascript: Language = {
  grammar: "javascript",
  extensions: "js jsx mjs cjs",
  syntax: { ...C_SYNTAX, longQuotes: ["`"], looseStyle: true },
  functions:
    "function_declaration generator_function_declaration function_expression generator_function arrow_function method_definition",
  scopes: "class_declaration abstract_class_declaration class",
  decisions: `${BRANCHES} catch_clause ternary_expression`,
  blocks: `${BLOCKS} for_in_statement`,
  literals: "string regex",
};

const MACRO = String.raw`[A-Z][A-Z\d]*_[A-Z\d_]+\b`;

/** Macros such as `LIB_INLINE`: alone on a line, before a type and a name, or before the name of a class. */
const DECORATING_MACROS = new RegExp(
  [
    String.raw`^${MACRO}[ \t\r]*$`,
    String.raw`^[ \t]*(${MACRO} +)+(?=[\w:]+(<|\s[\s*&]*[A-Za-z_]|[*&]+ ))`,
    String.raw`(?<=class |struct )${MACRO}(?= \w+\s*[:{])`,
  ].join("|"),
  "gm",
);

const c: Language = {
  grammar: "c",
  extensions: "c h",
  syntax: C_SYNTAX,
  functions: "function_definition",
  scopes: "",
  decisions: `${BRANCHES} conditional_expression`,
  blocks: BLOCKS,
  literals: "string_literal char_literal",
  noise: DECORATING_MACROS,
};

const cpp: Language = {
  grammar: "cpp",
  extensions: "cc cpp cxx hh hpp hxx",
  syntax: C_SYNTAX,
  functions: "function_definition lambda_expression",
  scopes: "class_specifier struct_specifier",
  decisions: `${c.decisions} catch_clause`,
  blocks: `${BLOCKS} for_range_loop`,
  literals: `${c.literals} raw_string_literal`,
  noise: DECORATING_MACROS,
};

export const LANGUAGES: readonly Language[] = [
  javascript,
  { ...javascript, grammar: "typescript", extensions: "ts mts cts" },
  { ...javascript, grammar: "tsx", extensions: "tsx" },
  {
    grammar: "python",
    extensions: "py",
    syntax: {
      lineComments: ["#"],
      blockComments: false,
      quotes: C_SYNTAX.quotes,
      longQuotes: ['"""', "'''"],
      looseStyle: true,
      offside: true,
    },
    functions: "function_definition lambda",
    scopes: "class_definition",
    decisions: `${BRANCHES} "elif" "and" "or" except_clause`,
    blocks: "if_statement for_statement while_statement match_statement except_clause",
    literals: "string",
    docstrings: true,
  },
  {
    grammar: "java",
    extensions: "java",
    syntax: { ...C_SYNTAX, longQuotes: ['"""'] },
    functions: "method_declaration constructor_declaration compact_constructor_declaration lambda_expression",
    scopes: "class_declaration interface_declaration enum_declaration record_declaration",
    decisions: `${BRANCHES} catch_clause ternary_expression`,
    blocks: `${BLOCKS} enhanced_for_statement switch_expression`,
    literals: "string_literal",
  },
  {
    grammar: "go",
    extensions: "go",
    syntax: { ...C_SYNTAX, longQuotes: ["`"] },
    functions: "function_declaration method_declaration func_literal",
    scopes: "",
    decisions: BRANCHES,
    blocks: "if_statement for_statement expression_switch_statement type_switch_statement select_statement",
    literals: "interpreted_string_literal raw_string_literal",
  },
  c,
  cpp,
  {
    grammar: "c-sharp",
    extensions: "cs",
    syntax: { ...C_SYNTAX, longQuotes: ['"""'] },
    functions:
      "method_declaration constructor_declaration destructor_declaration operator_declaration conversion_operator_declaration " +
      "local_function_statement accessor_declaration property_declaration indexer_declaration lambda_expression",
    scopes:
      "class_declaration struct_declaration interface_declaration record_declaration property_declaration event_declaration",
    decisions: `${BRANCHES} "foreach" catch_clause conditional_expression switch_expression_arm`,
    exhaustive: "switch_expression",
    blocks: `${BLOCKS} foreach_statement switch_expression`,
    literals: "string_literal raw_string_literal character_literal",
  },
  {
    grammar: "rust",
    extensions: "rs",
    syntax: { ...C_SYNTAX, quotes: ["'"], longQuotes: ['"'] },
    functions: "function_item closure_expression",
    scopes: "impl_item trait_item mod_item",
    decisions: '"if" "while" for_expression loop_expression match_arm try_expression',
    exhaustive: "match_block",
    blocks: "if_expression for_expression while_expression loop_expression match_expression",
    literals: "string_literal raw_string_literal",
    testAttribute: /^#\[(cfg\((all\()?test\b|(\w+::)?(test|bench)\b)/,
  },
];

const BY_EXTENSION = new Map(
  LANGUAGES.flatMap((language) => language.extensions.split(" ").map((ending) => [ending, language])),
);

export const EXTENSIONS: readonly string[] = [...BY_EXTENSION.keys()];

export function languageOf(path: string): Language | undefined {
  const dot = path.lastIndexOf(".");
  return dot < 0 ? undefined : BY_EXTENSION.get(path.slice(dot + 1));
}

export const isSourcePath = (path: string): boolean => languageOf(path) !== undefined;

/** C and C++ share `.h`, so the text decides. */
export function languageOfText(language: Language, text: string): Language {
  const isCpp =
    language === c && /^[ \t]*(class \w|namespace [\w{]|template ?<)|^\w[^\n"/]*\bstd::/m.test(text);
  return isCpp ? cpp : language;
}

import type { Node } from "web-tree-sitter";
import { fieldText, parametersIn, type Language } from "../language.js";
import { C_SYNTAX } from "../syntax.js";

/** One that is never closed runs to the end of the file, so that no text is searched twice. */
const HEREDOC_OR_WORDS =
  /<<[~-]?(["'`]?)([A-Z_]\w*)\1[^]*?(\n[ \t]*\2(?=\r?\n)|$)|%[wWiIqQ](\[[^\]]*\]?|\([^)]*\)?|\{[^}]*\}?)/y;

/** Calls that do the work of other languages' imports, fields and modifiers, and a constant that one plain call fills. */
const DECLARES =
  /^(require|require_relative|autoload|include|extend|prepend|using|attr_(reader|writer|accessor)|private|protected|public|module_function|private_constant|private_class_method|alias_method)\b|^[A-Z]\w* *= *([^(?&|]*\.freeze|[\w:]+\.new(\([^(?&|]*\))?)$/;

function countParameters(node: Node): number {
  const owner = node.parent?.type === "lambda" ? node.parent : node;
  return parametersIn(owner.childForFieldName("parameters")).length;
}

export const ruby: Language = {
  name: "Ruby",
  grammar: "ruby",
  extensions: "rb rake ru",
  syntax: {
    lineComments: ["#"],
    blockComments: false,
    quotes: C_SYNTAX.quotes,
    longQuotes: [],
    otherStrings: HEREDOC_OR_WORDS,
    looseStyle: true,
  },
  // Tests keep to their folders: `app/models/ab_test.rb` is none.
  testPaths: /(^|\/)(spec|features\/(step_definitions|support))\/|^[^/]*_(test|spec)\.rb$/,
  generatedPaths: /(^|\/)db\/(\w+_)?schema\.rb$|_pb\.rb$/,
  // Homebrew's recipes.
  notSourcePaths: /(^|\/)((Homebrew)?Formula|Casks|(pkg|packaging|contrib|dist)\/(home)?brew)\/[^/]+$/,

  functions: "method singleton_method block do_block",
  scopes: "class module",
  containers: "body_statement singleton_class",
  actions: "operator_assignment",
  carriers: "parenthesized_statements lambda pair block_argument",
  calls: "call",
  arguments: "argument_list",
  decisions: '"if" "elsif" "unless" "for" "while" "until" "when" "rescue" conditional',
  binaries: "binary",
  blocks:
    "if unless for while until case case_match rescue if_modifier unless_modifier while_modifier until_modifier rescue_modifier",
  ifs: "",
  literals: "string heredoc_body regex string_array symbol_array delimited_symbol subshell",
  comments: "comment uninterpreted",

  assignments: {
    assignment: "left",
    // In `validates :name, if: -> { … }`, the call tells more than the key.
    pair: (node) => (node.parent?.type === "hash" ? fieldText(node, "key") : undefined),
  },
  hasBody: (node) => node.type.endsWith("method") || node.childForFieldName("body") !== null,
  countParameters,
  // `in _` and `in other` catch all.
  weights: { in_clause: (arm) => (arm.childForFieldName("pattern")?.type === "identifier" ? 0 : 1) },
  onlyDeclares: ({ type, text }) => (type === "call" || type === "assignment") && DECLARES.test(text),
  // `class_methods do`, `helpers do` and `Struct.new do` hold methods, as a class does.
  isClassBody: (node) =>
    node.type.endsWith("block") &&
    parametersIn(node.childForFieldName("body")).some(({ type }) => type.endsWith("method")),
};

import type { Node } from "web-tree-sitter";
import { blank, childOfType, fieldText, type Language } from "../language.js";
import { C_SYNTAX } from "../syntax.js";

/** A property without an initial value, and then the `field` that backs it. */
const BACKING_FIELD = /(\bva[lr] [^={\n]*\n[ \t]+)field(?=(: [^=\n]+)? = )/g;
const GUARD = /(^[ \t]*|[{;] )(!?is )?([\w.]+) if (?=.*->|[^(])/gm;
const ELSE_GUARD = /(?<=^[ \t]{0,80}|; )else if (?=[^({\n][^{\n]*->|\([^{\n]*\) ->)/gm;
const CONTEXT_PARAMETERS = /^[ \t]*context\((?:[^()\n]|\([^()\n]*\))*\)(?=\s+[@\w])/gm;

/** The grammar predates `$$"…"`, backing fields, guards in `when` and context parameters. */
const hideNewSyntax = (text: string): string =>
  text
    .replace(/\$\$+(?=")/g, blank)
    .replace(BACKING_FIELD, "$1val _")
    .replace(GUARD, (guard, indent: string, is: string | undefined, pattern: string) =>
      /^(else|return|throw)$/.test(pattern) ? guard : `${indent}${blank(is ?? "")}${pattern} && `,
    )
    .replace(ELSE_GUARD, blank)
    .replace(CONTEXT_PARAMETERS, blank);

const SOFT_KEYWORD =
  /(?<![\w@.])(open|set|get|private|public|internal|data|value|inner|final|external|sealed|annotation|actual|expect)(?= *[-+*/]?= |\??\.|: | *,?\r?\n\s*[)}])/g;

/** Calls that the grammar takes for a modifier, or for an accessor of the variable on the line before. */
const SOFT_CALL = /(?<![\w@.])(open(?=\()|get(?=\([^)])|set(?=\((?!\w+(: .*)?\)\s*[{=])))/g;

/** Kotlin lets most modifiers serve as names, which the grammar does not. */
const renameSoftKeywords = (text: string): string =>
  [SOFT_KEYWORD, SOFT_CALL].reduce((done, words) => done.replace(words, (word) => word.toUpperCase()), text);

/** The grammar wants a line end between a class's last member and its brace. */
const closeOneLiners = (text: string): string =>
  text.replace(/(\b(?:class|object|interface)\b.*\{.*\b(?:fun|val|var) .*) \}/g, "$1;}");

const FIXED_NAMES: Readonly<Record<string, string>> = {
  anonymous_initializer: "init",
  secondary_constructor: "constructor",
};

function functionName(node: Node): string | undefined {
  if (node.type === "property_declaration")
    return childOfType(node, "variable_declaration")?.firstChild?.text;
  return FIXED_NAMES[node.type] ?? fieldText(node, "name");
}

function hasBody(node: Node): boolean {
  if (node.type === "lambda_literal" || node.type === "secondary_constructor") return true;
  if (node.type !== "property_declaration") return childOfType(node, "function_body", "block") !== undefined;
  return (
    !childOfType(node, "object_literal") &&
    node.descendantsOfType(["function_body", "lambda_literal"]).length > 0
  );
}

function countParameters(node: Node): number {
  const list = childOfType(
    childOfType(node, "lambda_literal") ?? node,
    "function_value_parameters",
    "lambda_parameters",
  );
  return list?.namedChildren.filter(({ type }) => /^parameter$|variable_declaration$/.test(type)).length ?? 0;
}

export const kotlin: Language = {
  name: "Kotlin",
  grammar: "kotlin",
  extensions: "kt kts",
  syntax: { ...C_SYNTAX, longQuotes: ['"""'] },
  testPaths: /^(?!(.*\/)?src\/main\/).*\w(Tests?|TestCase|TestUtils?|TestHelper)\.kt$|[a-z]IT\.kt$/,
  generatedPaths: /(^|\/)build\/(tmp|generated-src)\//,
  notSourcePaths: /\.gradle\.kts$/,

  functions:
    "function_declaration secondary_constructor anonymous_initializer lambda_literal anonymous_function",
  members: "property_declaration",
  scopes: "class_declaration object_declaration",
  containers: "class_body enum_class_body companion_object primary_constructor class_parameters",
  declarations: "import package_header type_alias",
  actions: "throw_expression assignment",
  attributes: "annotation file_annotation",
  carriers: "parenthesized_expression value_argument navigation_expression",
  calls: "call_expression",
  arguments: "value_arguments annotated_lambda",
  typeArguments: "type_arguments",
  decisions: '"if" "for" "while" catch_block',
  binaries: "binary_expression",
  blocks: "if_expression for_statement while_statement do_while_statement when_expression catch_block",
  ifs: "if_expression",
  literals: "string_literal multiline_string_literal character_literal",
  comments: "line_comment block_comment shebang",

  assignments: {},
  functionName,
  hasBody,
  countParameters,
  weights: { when_entry: (arm) => (arm.firstChild?.type === "else" ? 0 : 1) },
  // A property that one plain call fills, such as a logger or an empty list.
  onlyDeclares: ({ type, text }) =>
    /^(property_declaration|class_parameter)$/.test(type) && /^[^=]*=[^(?&|]*\([^(?&|]*\)$/.test(text),
  isTest: (node) => /@Test\b/.test(childOfType(node, "modifiers")?.text ?? ""),
  prepare: hideNewSyntax,
  repairs: [renameSoftKeywords, closeOneLiners],
};

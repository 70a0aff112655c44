import type { Node } from "web-tree-sitter";
import { keepOneArm } from "../conditionals.js";
import { blank, fieldText, parametersIn, type Language } from "../language.js";
import { C_SYNTAX } from "../syntax.js";

function functionName(node: Node): string | undefined {
  if (node.type.endsWith("operator_declaration")) {
    return `operator ${fieldText(node, "operator") ?? fieldText(node, "type")}`;
  }
  return node.type === "indexer_declaration" ? "this[]" : fieldText(node, "name");
}

function countParameters(node: Node): number {
  const list = node.childForFieldName("parameters");
  if (list?.type === "implicit_parameter") return 1;
  // The grammar leaves the parts of `params T[] name` loose in the list.
  const listed = parametersIn(list).filter(({ type }) => type === "parameter").length;
  return listed + (list?.childForFieldName("name") ? 1 : 0);
}

const isCatchAll = (arm: Node): boolean => /^(_|var \w+)$/.test(arm.firstNamedChild?.text ?? "");

/** A value that is only constructed, or that one call gives, such as a logger. */
const isPlainValue = (node: Node): boolean =>
  node.descendantsOfType("invocation_expression").length < 2 &&
  node.descendantsOfType(["conditional_expression", "switch_expression", "&&", "||", "??"]).length === 0;

const EXTENSION_BLOCK = /^([ \t]+)(extension ?[<(][^{};]*\{)(\r?\n(?:\1[ \t].*\r?\n|#.*\r?\n|\r?\n)*\1)\}/gm;

/** The grammar predates `extension` blocks, so their members are read as the class's own. */
const openExtensions = (text: string): string =>
  text.replace(
    EXTENSION_BLOCK,
    (_, indent: string, head: string, members: string) => `${indent}${blank(head)}${members} `,
  );

/** C# lets `async` serve as a name, which the grammar does not. */
const renameAsync = (text: string): string => text.replace(/\basync(?=\s*[:,)?;=&|])/g, "ASYNC");

export const csharp: Language = {
  name: "C#",
  grammar: "c-sharp",
  extensions: "cs csx",
  syntax: { ...C_SYNTAX, longQuotes: ['"""'], otherStrings: /(?<=@\$?)"(?:[^"]|"")*"?/y },
  testPaths: /\w(Tests?|TestCase)\.cs$|\.Specs\//,
  generatedPaths: /\.(g|g\.i|designer)\.cs$/i,
  generatedMark: /^\W*<auto-?generated/im,

  functions:
    "method_declaration constructor_declaration destructor_declaration operator_declaration conversion_operator_declaration " +
    "local_function_statement accessor_declaration property_declaration indexer_declaration lambda_expression " +
    "anonymous_method_expression",
  scopes:
    "class_declaration struct_declaration interface_declaration record_declaration property_declaration " +
    "indexer_declaration event_declaration",
  containers: "namespace_declaration declaration_list preproc_if preproc_else preproc_elif",
  declarations: "enum_declaration",
  attributes: "attribute_list",
  carriers:
    "parenthesized_expression argument member_access_expression await_expression expression_statement global_statement " +
    "variable_declaration local_declaration_statement field_declaration",
  calls: "invocation_expression object_creation_expression",
  arguments: "argument_list",
  typeArguments: "type_argument_list",
  decisions:
    '"if" "for" "foreach" "while" when_clause catch_clause catch_filter_clause conditional_expression',
  binaries: "binary_expression",
  blocks:
    "if_statement for_statement foreach_statement while_statement do_statement switch_statement switch_expression catch_clause",
  ifs: "if_statement",
  literals: "string_literal raw_string_literal character_literal",
  comments: "comment preproc_region preproc_endregion",

  assignments: { variable_declarator: "name", assignment_expression: "left" },
  functionName,
  scopeName: functionName,
  hasBody: (node) =>
    node.childForFieldName("body") !== null ||
    node.namedChildren.some(({ type }) => type === "arrow_expression_clause" || type === "block"),
  countParameters,
  weights: {
    switch_expression_arm: (arm) => (isCatchAll(arm) ? 0 : 1),
    switch_section: (arm) => (arm.firstChild?.type === "default" || isCatchAll(arm) ? 0 : 1),
  },
  // Outside members, a binary expression is the condition of an `#if`.
  onlyDeclares: (node) =>
    node.type === "binary_expression" ||
    (/^(field|property)_declaration$/.test(node.type) && isPlainValue(node)),
  prepare: (text) => openExtensions(renameAsync(text)),
  repairs: [keepOneArm],
};

import type { Node } from "web-tree-sitter";
import { fieldText, parametersIn, type Language } from "../language.js";
import { C_SYNTAX } from "../syntax.js";

function countParameters(node: Node): number {
  const list = node.childForFieldName("parameters");
  return list?.type === "identifier" ? 1 : parametersIn(list).length;
}

/** A value that is only constructed, or that one call gives, such as a logger. */
const isPlainValue = (node: Node): boolean =>
  node.descendantsOfType("method_invocation").length < 2 &&
  node.descendantsOfType(["ternary_expression", "switch_expression", "&&", "||"]).length === 0;

export const java: Language = {
  name: "Java",
  grammar: "java",
  extensions: "java",
  syntax: { ...C_SYNTAX, longQuotes: ['"""'] },
  testPaths: /^(?!(.*\/)?src\/main\/).*\w(Tests?|TestCase|TestUtils?|TestHelper)\.java$|[a-z]IT\.java$/,

  functions:
    "method_declaration constructor_declaration compact_constructor_declaration lambda_expression static_initializer",
  scopes: "class_declaration interface_declaration enum_declaration record_declaration",
  containers: "class_body interface_body enum_body enum_body_declarations",
  attributes: "annotation marker_annotation",
  carriers:
    "parenthesized_expression cast_expression expression_statement field_declaration constant_declaration",
  calls: "method_invocation object_creation_expression explicit_constructor_invocation",
  arguments: "argument_list",
  typeArguments: "type_arguments",
  decisions: '"if" "for" "while" guard catch_clause ternary_expression',
  binaries: "binary_expression",
  blocks:
    "if_statement for_statement enhanced_for_statement while_statement do_statement switch_expression catch_clause",
  ifs: "if_statement",
  literals: "string_literal",
  comments: "line_comment block_comment",

  assignments: { variable_declarator: "name", assignment_expression: "left" },
  functionName: (node) => (node.type === "static_initializer" ? "(static)" : fieldText(node, "name")),
  hasBody: (node) => node.childForFieldName("body") !== null || node.type === "static_initializer",
  countParameters,
  weights: { switch_label: ({ text }) => (/\bdefault$/.test(text) ? 0 : 1) },
  onlyDeclares: (node) =>
    /^(field_declaration|constant_declaration|enum_constant)$/.test(node.type) && isPlainValue(node),
};

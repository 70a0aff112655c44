import type { Node } from "web-tree-sitter";
import { blank, fieldText, parametersIn, type Language } from "../language.js";
import { C_SYNTAX } from "../syntax.js";

function functionName(node: Node): string | undefined {
  const name = fieldText(node, "name");
  const receiver = node.childForFieldName("receiver")?.descendantsOfType("type_identifier")[0];
  return receiver ? `${receiver.text}.${name}` : name;
}

/** Every command of a program has a `Run`, so a field is named with its variable: `serveCmd.Run`. */
function fieldName(element: Node): string | undefined {
  const key = element.firstNamedChild?.text.replaceAll('"', "");
  let above = element.parent;
  while (above && above.type !== "var_spec" && above.type !== "block") above = above.parent;
  return above?.type === "var_spec" ? `${fieldText(above, "name")}.${key}` : key;
}

/** The grammar predates methods with type parameters of their own. */
const dropMethodTypes = (text: string): string =>
  text.replace(/(?<=^func \([^()\n]{1,100}\) \w{1,100})\[.*?\](?=\()/gm, blank);

export const go: Language = {
  name: "Go",
  grammar: "go",
  extensions: "go",
  syntax: { ...C_SYNTAX, longQuotes: ["`"] },
  generatedPaths: /(\.pb(\.gw)?|_generated)\.go$|(^|\/)zz_generated/,
  testPaths: /_(test|mock)\.go$|(^|\/)mock_\w+\.go$/,

  functions: "function_declaration method_declaration func_literal",
  scopes: "",
  containers: "var_declaration var_spec_list",
  declarations: "const_declaration type_declaration",
  carriers:
    "parenthesized_expression expression_list literal_element selector_expression expression_statement var_declaration",
  calls: "call_expression",
  arguments: "argument_list",
  typeArguments: "type_arguments",
  decisions: '"if" "for" "case"',
  binaries: "binary_expression",
  blocks: "if_statement for_statement expression_switch_statement type_switch_statement select_statement",
  ifs: "if_statement",
  literals: "interpreted_string_literal raw_string_literal",
  comments: "comment",

  assignments: {
    var_spec: "name",
    short_var_declaration: "left",
    assignment_statement: "left",
    keyed_element: fieldName,
  },
  functionName,
  // Several names may share a type.
  countParameters: (node) =>
    parametersIn(node.childForFieldName("parameters")).reduce(
      (total, parameter) => total + (parameter.childrenForFieldName("name").length || 1),
      0,
    ),
  // An error value, or a check that a type has an interface.
  onlyDeclares: ({ type, text }) => type === "var_spec" && /^_ |^\w+\s*= errors\.New\(/.test(text),
  repairs: [dropMethodTypes],
};

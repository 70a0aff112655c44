import type { Node } from "web-tree-sitter";
import { childOfType, fieldText, type Language } from "../language.js";
import { C_SYNTAX } from "../syntax.js";

/** A hook is named after its property, as in `name.get`. */
function functionName(node: Node): string | undefined {
  if (node.type !== "property_hook") return fieldText(node, "name");
  const owner = node.parent!.parent!;
  return `${fieldText(childOfType(owner, "property_element") ?? owner, "name")?.slice(1)}.${childOfType(node, "name")?.text}`;
}

/** A line that loads a file, a guard against being opened directly, or a migration's class. */
const BOILERPLATE =
  /^((require|include)(_once)?\b|return new class\b|\\?defined\s*\(.*\)\s*(or|\|\|)\s*(exit|die)\b)/;

export const php: Language = {
  name: "PHP",
  grammar: "php",
  extensions: "php",
  syntax: {
    ...C_SYNTAX,
    lineComments: ["//", "#"],
    otherStrings: /<<<[ \t]*(["']?)(\w+)\1[^]*?(\n[ \t]*\2\b|$)/y,
    looseStyle: true,
  },
  testPaths: /\w(Test|TestCase|Cest)\.php$|(^|\/)database\/factories\//,
  generatedPaths: /(^|\/)(_ide_helper\w*|\.phpstorm\.meta)\.php$|(^|\/)(bootstrap|var)\/cache\//,
  notSourcePaths: /\.blade\.php$/,

  functions: "function_definition method_declaration anonymous_function arrow_function property_hook",
  scopes: "class_declaration trait_declaration interface_declaration enum_declaration",
  containers: "namespace_definition compound_statement declaration_list enum_declaration_list",
  declarations: "namespace_use_declaration use_declaration const_declaration",
  actions: "augmented_assignment_expression update_expression throw_expression echo_statement exit_statement",
  attributes: "attribute_list",
  carriers: "parenthesized_expression argument expression_statement return_statement",
  calls:
    "function_call_expression member_call_expression nullsafe_member_call_expression scoped_call_expression " +
    "object_creation_expression",
  arguments: "arguments",
  decisions:
    '"if" "elseif" "for" "foreach" "while" case_statement match_conditional_expression catch_clause conditional_expression',
  binaries: "binary_expression",
  blocks:
    "if_statement for_statement foreach_statement while_statement do_statement switch_statement match_expression catch_clause",
  ifs: "if_statement",
  elses: "else_clause",
  literals: "string encapsed_string heredoc nowdoc variable_name",
  comments: "comment",
  prose: "text",

  assignments: {
    assignment_expression: "left",
    array_element_initializer: (node) => (node.namedChildCount > 1 ? node.firstNamedChild!.text : undefined),
    return_statement: () => "return",
  },
  functionName,
  onlyDeclares: ({ text }) => BOILERPLATE.test(text),
  preamble: "<?php\n",
};

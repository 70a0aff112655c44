import type { Node } from "web-tree-sitter";
import { blank, childOfType, fieldText, parametersIn, type Language } from "../language.js";
import { C_SYNTAX } from "../syntax.js";

/** The grammar refuses many a trailing comma, and the arrows of older code. */
const plainSigns = (text: string): string =>
  text
    .replace(/,(?=[ \t]*(\/\/.*)?\r?\n\s*[)\]}])/g, " ")
    .replace(/⇒ | ⇒/g, "=>")
    .replace(/← | ←/g, "<-");

/** Scala 2 lets these words of Scala 3 serve as names. */
const renameSoftKeywords = (text: string): string =>
  text.replace(
    /\b(inline|extension|open|opaque|infix|transparent|enum|given|export|end)(?=[(.,)}]| [=!]=| =>)/g,
    (word) => word.toUpperCase(),
  );

/** Strings are not looked into anyway, and the grammar loses its way in some that interpolate. */
const plainStrings = (text: string): string => text.replace(/\b(s|f|raw)(?=""")/g, blank);

const isValue = ({ type }: Node): boolean => type === "val_definition" || type === "var_definition";

const LOGIC = [
  "lambda_expression",
  "block",
  "indented_block",
  "case_block",
  "for_expression",
  "if_expression",
];

/** A value is a function if it takes more than calls to work it out, unless it is an object with methods of its own. */
function hasBody(node: Node): boolean {
  if (!isValue(node)) return true;
  return (
    node.childForFieldName("value")?.type !== "instance_expression" &&
    node.descendantsOfType(LOGIC).length > 0
  );
}

function countParameters(node: Node): number {
  const lambda = node.type === "function_definition" ? undefined : childOfType(node, "lambda_expression");
  return (lambda ?? node)
    .childrenForFieldName("parameters")
    .reduce(
      (total, list) => total + (list.childCount > 0 ? parametersIn(list).length : Number(list.isNamed)),
      0,
    );
}

/** `case _` and `case other` catch all. Each arm of a `catch` is a handler, as it is in Java. */
function weighArm(arm: Node): number {
  const catchesAll = /^(?!(true|false|null)$)[a-z_]\w*$/.test(fieldText(arm, "pattern") ?? "");
  return Number(!catchesAll || arm.parent?.parent?.type === "catch_clause");
}

export const scala: Language = {
  name: "Scala",
  grammar: "scala",
  extensions: "scala sc",
  syntax: { ...C_SYNTAX, longQuotes: ['"""'] },
  testPaths:
    /^(?!(.*\/)?src\/main\/).*\w(Tests?|Spec|Suite)\.scala$|\.test\.scala$|(^|\/)src\/(it|multi-jvm)\//,
  generatedPaths: /(^|\/)src_managed\//,

  functions: "function_definition lambda_expression",
  members: "val_definition var_definition",
  passedBlocks: "block case_block colon_argument",
  scopes:
    "class_definition object_definition trait_definition enum_definition given_definition package_object",
  containers:
    "template_body with_template_body enum_body package_clause extension_definition class_parameters",
  declarations: "import_declaration export_declaration type_definition",
  actions: "throw_expression assignment_expression",
  attributes: "annotation",
  carriers: "parenthesized_expression field_expression infix_expression",
  calls: "call_expression instance_expression",
  arguments: "arguments",
  typeArguments: "type_arguments",
  decisions: '"if" "for" "while"',
  blocks: "if_expression for_expression while_expression do_while_expression match_expression catch_clause",
  ifs: "if_expression",
  literals: "string interpolated_string_expression",
  signs: "operator_identifier",
  comments: "comment block_comment",

  assignments: {},
  functionName: (node) => fieldText(node, isValue(node) ? "pattern" : "name"),
  hasBody,
  countParameters,
  weights: {
    case_clause: weighArm,
    operator_identifier: ({ text }) => Number(text === "&&" || text === "||"),
  },
  // A value that one plain call fills, such as a logger or an empty list.
  onlyDeclares: (node) =>
    (isValue(node) || node.type === "class_parameter") && /^[^=]*=[^(?&|{]*\([^(?&|]*\)$/.test(node.text),
  repairs: [plainSigns, renameSoftKeywords, plainStrings],
};

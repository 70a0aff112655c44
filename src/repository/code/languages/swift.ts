import type { Node } from "web-tree-sitter";
import { blank, childOfType, fieldText, type Language } from "../language.js";
import { C_SYNTAX } from "../syntax.js";

const DIRECTIVE = /^[ \t]*#(if|elseif|else|endif|warning|error)\b.*/gm;

/** A comment, a plain string, or a raw string with its number signs. */
const COMMENT_OR_STRING = /\/\/.*|\/\*[^]*?\*\/|"""[^]*?"""|"(?:\\.|[^"\\\n])*"|(#+)(?:"""[^]*?"""|".*?")\1/g;

const plainString = (raw: string): string =>
  raw.includes("\n") ? `"""${blank(raw.slice(3, -3))}"""` : `"${blank(raw.slice(2))}"`;

/**
 * This build of the grammar takes a number sign for the start of a raw string, and what it then does depends on the
 * files that it read before. So it never sees one: both arms of an `#if` are read, and `#selector(…)` is a call.
 */
const hideNumberSigns = (text: string): string =>
  text
    .replace(COMMENT_OR_STRING, (found, signs?: string) => (signs ? plainString(found) : found))
    .replace(DIRECTIVE, blank)
    .replace(/#(un)?available\([^)]*\)/g, (check) => `true${blank(check.slice(4))}`)
    .replace(/^#!.*/, blank)
    .replaceAll("#", "_");

/** The grammar predates typed throws and `nonisolated(unsafe)`. */
const hideNewSyntax = (text: string): string =>
  text.replace(
    /(?<=\b(throws|nonisolated))\([\w. ]+\)|\b(sending|consuming|borrowing) (?=[A-Z(@])|(?<= in )try |~(?=Copyable|Escapable)/g,
    blank,
  );

const FIXED_NAMES: Readonly<Record<string, string>> = {
  deinit_declaration: "deinit",
  subscript_declaration: "subscript",
};

/** A property is a function if it is computed, observed or filled by a closure. */
function hasBody(node: Node): boolean {
  if (node.type === "property_declaration") {
    return node.descendantsOfType(["computed_property", "willset_didset_block", "lambda_literal"]).length > 0;
  }
  return (
    node.type === "lambda_literal" || childOfType(node, "function_body", "computed_property") !== undefined
  );
}

function countParameters(node: Node): number {
  const signature = childOfType(childOfType(node, "lambda_literal") ?? node, "lambda_function_type");
  const list = signature ? childOfType(signature, "lambda_function_type_parameters") : node;
  return (
    list?.namedChildren.filter(({ type }) => type === "parameter" || type === "lambda_parameter").length ?? 0
  );
}

/** Each comma between conditions is an `&&`. */
const weighConditions = ({ children }: Node): number =>
  1 + children.filter(({ type }) => type === ",").length;

function weighArm(arm: Node): number {
  const catchesAll =
    childOfType(arm, "default_keyword") ??
    /^(_|(let|var) \w+)$/.exec(childOfType(arm, "switch_pattern")?.text ?? "");
  return Number(!catchesAll) + Number(childOfType(arm, "where_keyword") !== undefined);
}

/** What only Xcode's canvas runs. */
const isPreview = (node: Node): boolean =>
  node.type === "lambda_literal"
    ? node.parent?.parent?.firstChild?.text === "_Preview"
    : childOfType(node, "inheritance_specifier")?.text === "PreviewProvider";

export const swift: Language = {
  name: "Swift",
  grammar: "swift",
  extensions: "swift",
  syntax: {
    ...C_SYNTAX,
    quotes: ['"'],
    longQuotes: ['"""'],
    otherStrings: /(?<=#)("""[^]*?("""#|$)|".*?("#|(?=\n)|$))/y,
  },
  testPaths: /\w(Tests?|TestCase|Mocks?)\.swift$|(^|\/)Preview Content\//,
  generatedPaths: /\.(pb|grpc|graphql)\.swift$|(^|\/)(DerivedData|\.build)\//,
  notSourcePaths: /(^|\/)Package(@[\w.-]+)?\.swift$/,

  functions: "function_declaration init_declaration deinit_declaration subscript_declaration lambda_literal",
  members: "property_declaration",
  scopes: "class_declaration",
  containers: "class_body enum_class_body",
  declarations: "import_declaration protocol_declaration typealias_declaration",
  actions: "assignment",
  attributes: "attribute",
  carriers: "value_argument navigation_expression try_expression await_expression",
  calls: "call_expression constructor_expression",
  arguments: "call_suffix constructor_suffix value_arguments",
  typeArguments: "type_arguments",
  decisions: "for_statement where_clause catch_block ternary_expression",
  binaries: "conjunction_expression disjunction_expression nil_coalescing_expression",
  blocks:
    "if_statement guard_statement for_statement while_statement repeat_while_statement switch_statement catch_block",
  ifs: "if_statement",
  literals: "line_string_literal multi_line_string_literal regex_literal",
  signs: "else default_keyword catch_keyword where_keyword throw_keyword throws custom_operator",
  comments: "comment multiline_comment",

  assignments: {},
  functionName: (node) => FIXED_NAMES[node.type] ?? fieldText(node, "name"),
  hasBody,
  countParameters,
  weights: {
    if_statement: weighConditions,
    guard_statement: weighConditions,
    while_statement: weighConditions,
    repeat_while_statement: weighConditions,
    switch_entry: weighArm,
  },
  // A property that one plain call fills, such as a logger or an empty list.
  onlyDeclares: ({ type, text }) =>
    type === "property_declaration" && /^[^=]*=[^(?&|]*\([^(?&|]*\)$/.test(text),
  isTest: isPreview,
  prepare: hideNumberSigns,
  repairs: [hideNewSyntax],
};

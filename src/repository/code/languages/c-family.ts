import type { Node } from "web-tree-sitter";
import { keepOneArm } from "../conditionals.js";
import { blank, fieldText, parametersIn, type Language } from "../language.js";
import { C_SYNTAX } from "../syntax.js";

const MACRO = String.raw`[A-Z][A-Z\d]*_[A-Z\d_]+\b`;
const CLASS_MARK = String.raw`([A-Z][A-Z\d_]+|alignas|\w*(export|Export|_api|_decl))(\([^()\n]*\))?`;

/** Macros such as `LIB_INLINE`: alone on a line, before a type and a name, or before the name of a class. */
const DECORATING_MACROS = new RegExp(
  [
    String.raw`^${MACRO}[ \t\r]*$`,
    String.raw`^[ \t]*(${MACRO} +)+(?=template\b|[\w:]+(<|\s[\s*&]*[A-Za-z_]|[*&]+ ))`,
    String.raw`(?<=\b(class|struct) )(${CLASS_MARK}\s+){1,4}(?=(?!final\b)\w+(<[^<>\n]*>)?(\s+final)?\s*[:{])`,
  ].join("|"),
  "gm",
);

/** Macros that stand for an attribute or a pragma, and all but the first argument of one that declares a function. */
const ATTRIBUTE_MACROS = new RegExp(
  [
    String.raw`(?=[A-Z])(?<=\)\s{1,40})${MACRO}(\([^()]*\))?(?=\s*\{)`,
    String.raw`(?=,)(?<=^${MACRO}\(\w+),[^()]*(?=\)\s*\{)`,
    String.raw`(?=[A-Z])(?<=\.\.\.\)\s{1,40})${MACRO}\([\d, ]+\)(?=;)`,
    String.raw`(?<=\bif )${MACRO}(?= \()|\b__(maybe_)?unused\b`,
    String.raw`^[ \t]*${MACRO}:?(?=[ \t\r]*\n\s*[\w{/])`,
    String.raw`\b(?=\w+\([\d, ])(?<=^\w[\w *]{0,60}[ *])\w+\([\d, ]+\)(?=\s+\w+\()`,
    String.raw`^[ \t]*${MACRO}\(([^()\n]|\([^()\n]*\))*\)(?=[ \t\r]*\n\s*[\w#}])`,
  ].join("|"),
  "gm",
);

const QUALIFIER = String.raw`(static|inline|extern|const|constexpr|virtual|struct|enum|union|return|else|new)\b`;

/** Macros that only their place gives away: `int WINAPI main(`, `API Row Table::at(` and `API Table() : rows(0)`. */
const SIGNATURE_MACROS = new RegExp(
  [
    String.raw`\b(?=__|[A-Z]{2})(?<=^[ \t]{0,40}(\w{1,40} ){0,4}(?!${QUALIFIER})\w{1,40}[ *]{1,3})(__\w+|[A-Z][A-Z\d_]+)(?=\s[\s*]*[\w:]+ ?\()`,
    String.raw`^[ \t]*[A-Z][A-Z\d_]+(?= (?![A-Z\d_]+\s)[\w:]+(<.*>)?[ *&]+[\w:]+\()`,
    String.raw`^[ \t]*[A-Z][A-Z\d_]+(?= (explicit )?[\w:]+\(([^(){};]|\([^(){};]*\))*\)(\s+noexcept)?\s*:\s)`,
  ].join("|"),
  "gm",
);

const WRAPPED_SIGNATURE = /^([A-Z][A-Z\d_]+\()(\w[\w *]*[ *]\w+\((?:[^(){};]|\([^(){};]*\))*\))\)/gm;

/** A macro around a whole signature, as in `EXPORT(int size(void))`. */
const unwrapSignatures = (text: string): string =>
  text.replace(WRAPPED_SIGNATURE, (_, macro: string, signature: string) => `${blank(macro)}${signature} `);

/** The grammar ends a macro's body at a comment, which is right only for one that ends the macro. */
const blankCommentsInMacros = (text: string): string =>
  text.replace(/^[ \t]*#[ \t]*define\b(\\\r?\n|.)*/gm, (macro) =>
    macro.replace(/\/\*.*?\*\//g, (comment, at: number) =>
      macro.slice(at + comment.length).trim() ? blank(comment) : comment,
    ),
  );

/** After a parse error, a statement can pass for a definition. */
const KEYWORD = /^(if|else|for|while|switch|catch|do|return)$/;

/** The grammar leaves a macro's body as text. */
const decisionsInMacro = ({ text }: Node): number =>
  text.replace(/"(\\.|[^"\\])*"/g, "").match(/\b(if|for|case|while(?!\s*\((0|false)\)))\b|&&|\|\||\?/g)
    ?.length ?? 0;

/** The name and the parameters lie under any pointers and references. */
function functionDeclarator(node: Node): Node | undefined {
  let found: Node | undefined;
  for (let inner = node.childForFieldName("declarator"); inner;) {
    if (inner.type.endsWith("function_declarator")) found = inner;
    const wraps = /^(reference|parenthesized|attributed)_declarator$/.test(inner.type);
    inner = wraps ? inner.firstNamedChild : inner.childForFieldName("declarator");
  }
  return found;
}

/** After an unknown macro, the grammar takes the return type for part of the name. */
const withoutReturnType = (name: string): string => name.replace(/^(?!operator\b)\w+\s+(?=[\w~])/, "");

function functionName(node: Node): string | undefined {
  if (node.type === "preproc_function_def") return fieldText(node, "name");
  const declarator = node.childForFieldName("declarator");
  if (!declarator) return undefined;
  const declared = functionDeclarator(node)?.childForFieldName("declarator")?.text;
  if (declared !== undefined) return KEYWORD.test(declared) ? undefined : withoutReturnType(declared);
  // A conversion operator has no declarator of the usual kind, nor has a function that a macro declares.
  if (/\boperator\b/.test(declarator.text)) return declarator.text.replace(/\s*\(.*/s, "");
  const type = fieldText(node, "type") ?? "";
  const isMacro = declarator.type === "parenthesized_declarator" && !KEYWORD.test(type);
  return isMacro ? type + declarator.text.replace(/\s/g, "") : undefined;
}

/** A macro is a unit if it holds statements or decides something. */
function hasBody(node: Node): boolean {
  if (node.type !== "preproc_function_def") {
    return node.childForFieldName("body") !== null || node.lastNamedChild?.type === "try_statement";
  }
  const body = node.childForFieldName("value");
  return body !== null && (body.text.includes(";") || decisionsInMacro(body) > 0);
}

/** What C and C++ have in common. */
export const cFamily: Omit<Language, "name" | "grammar" | "extensions"> = {
  syntax: { ...C_SYNTAX, otherStrings: /(?<=\b(?:u8|[uUL])?R)"([^\s()\\]{0,16})\([^]*?(?:\)\1"|$)/y },
  generatedPaths: /(\.pb(-c)?|_generated)\.\w+$/,
  testPaths: /([-_.](unit)?tests?|[a-z]Tests?|TestCase)\.\w+$|(^|\/)test-[^/]*$/,

  functions: "function_definition preproc_function_def",
  scopes: "",
  containers: "preproc_if preproc_ifdef preproc_else preproc_elif linkage_specification declaration_list",
  declarations: "declaration field_declaration type_definition enum_specifier preproc_def preproc_call",
  carriers: "parenthesized_expression",
  calls: "call_expression",
  arguments: "argument_list",
  decisions: '"if" "for" "while" "case" conditional_expression',
  binaries: "binary_expression",
  blocks: "if_statement for_statement while_statement do_statement switch_statement",
  ifs: "if_statement",
  elses: "else_clause",
  literals: "string_literal char_literal",
  comments: "comment",
  prose: "preproc_arg",

  assignments: {},
  functionName,
  hasBody,
  countParameters: (node) =>
    parametersIn((functionDeclarator(node) ?? node).childForFieldName("parameters")).filter(
      ({ text }) => text !== "void",
    ).length,
  weights: { preproc_arg: decisionsInMacro },
  // Outside functions, an expression is the condition of an `#if` or a macro that declares something.
  onlyDeclares: ({ type }) => /expression/.test(type),
  prepare: (text) => keepOneArm(unwrapSignatures(text.replace(DECORATING_MACROS, blank))),
  repairs: [
    (text) => blankCommentsInMacros(text).replace(ATTRIBUTE_MACROS, blank),
    (text) => text.replace(SIGNATURE_MACROS, blank),
  ],
};

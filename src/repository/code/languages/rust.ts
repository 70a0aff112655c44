import type { Node } from "web-tree-sitter";
import { blankStretches, fieldText, parametersIn, type Language, type Stretch } from "../language.js";
import { C_SYNTAX } from "../syntax.js";

const TEST_ATTRIBUTE = /^#\[(cfg\((all\()?test\b|(\w+::)?(test|bench)\b)/;

function isTest(node: Node): boolean {
  let before = node.previousNamedSibling;
  for (; before && /^attribute|comment$/.test(before.type); before = before.previousNamedSibling) {
    if (TEST_ATTRIBUTE.test(before.text)) return true;
  }
  return false;
}

const NOT_CODE = String.raw`\/\/.*|\/\*[^]*?(?:\*\/|(?![^]))|\br(#*)"[^]*?"\1|"(?:\\[^]|[^"\\])*"|'(?:\\.[^']*|[^'\\])'`;
const MACRO_OPENING = String.raw`^[ \t]*(?:\w+::)*\w+!\s*\{`;
const ARM_OPENING = String.raw`(?:\belse\s+)?\bif\s+#\[cfg[^\]]*\]\s*\{|\belse\s*\{|^[ \t]*\w+:\s*\{`;
const LANDMARKS = new RegExp(
  String.raw`${NOT_CODE}|${MACRO_OPENING}|${ARM_OPENING}|macro_rules!\s*\w+\s*\{|\bfn\s+\w|[{};]`,
  "gm",
);

type Brace = {
  readonly opening: Stretch;
  readonly opens: boolean;
  holdsFunction: boolean;
};

const BRACKETED_MACRO = /^(([ \t]*)[\w:]+! ?)[([](.*\}\s?|.*\r?\n(?:\2[ \t].*\r?\n|\r?\n)*\2\}?)[)\]];/gm;

/** A macro's input may stand in round or square brackets as well. */
const withBraces = (text: string): string =>
  text.replace(BRACKETED_MACRO, (macro, name, _, input) =>
    /^[^"]*\bfn \w/.test(input) ? `${name}{${input}} ` : macro,
  );

/** The grammar reads a macro's input as loose tokens. Where that holds functions, the macro around them is blanked. */
function openItemMacros(text: string): string {
  if (!/!\s*\{/.test(text)) return text;
  const hidden: Stretch[] = [];
  const braces: Brace[] = [];
  /** How many braces were open outside the function or the macro's definition that is being passed over. */
  let [passing, awaitsBody] = [Infinity, false];
  for (const { 0: found, index } of text.matchAll(LANDMARKS)) {
    if (/^(\/|r?#*"|')/.test(found)) continue;
    if (found === "}") {
      const brace = braces.pop();
      if (braces.length <= passing) passing = Infinity;
      if (brace?.opens && brace.holdsFunction)
        hidden.push(brace.opening, [index, index + (text[index + 1] === "," ? 2 : 1)]);
      if (brace?.holdsFunction && braces.length > 0) braces.at(-1)!.holdsFunction = true;
    } else if (found.endsWith("{")) {
      const opensDefinition = awaitsBody || found.startsWith("macro_rules");
      if (opensDefinition && braces.length > 0) braces.at(-1)!.holdsFunction = true;
      if (opensDefinition) passing = Math.min(passing, braces.length);
      braces.push({
        opening: [index, index + found.length],
        opens: found !== "{" && passing === Infinity,
        holdsFunction: false,
      });
      awaitsBody = false;
    } else if (found !== ";" || /[\r\n]/.test(text[index + 1] ?? "")) awaitsBody = found !== ";";
  }
  return blankStretches(text, hidden);
}

export const rust: Language = {
  name: "Rust",
  grammar: "rust",
  extensions: "rs",
  syntax: {
    ...C_SYNTAX,
    quotes: [],
    longQuotes: ['"'],
    // Raw strings and characters. Any other single quote starts a lifetime.
    otherStrings: /(?<=\b[bc]?r(#{0,9}))"[^]*?(?:"\1|$)|'(?:\\.[^'\n]{0,8}|[^'\\\n]{1,2})'/y,
  },
  testPaths: /[-_]tests?\.rs$/,

  functions: "function_item closure_expression macro_definition",
  scopes: "impl_item trait_item mod_item",
  containers: "declaration_list",
  declarations: "struct_item enum_item type_item",
  attributes: "attribute_item inner_attribute_item",
  carriers: "parenthesized_expression reference_expression field_expression expression_statement",
  calls: "call_expression macro_invocation",
  arguments: "arguments token_tree",
  typeArguments: "type_arguments",
  decisions: '"if" "while" for_expression loop_expression match_arm try_expression',
  exhaustive: "match_block",
  binaries: "binary_expression let_chain",
  blocks: "if_expression for_expression while_expression loop_expression match_expression",
  ifs: "if_expression",
  elses: "else_clause",
  literals: "string_literal raw_string_literal",
  comments: "line_comment block_comment",

  assignments: {
    const_item: "name",
    static_item: "name",
    let_declaration: "pattern",
    field_initializer: "field",
  },
  functionName: (node) =>
    node.type === "macro_definition" ? `${fieldText(node, "name")}!` : fieldText(node, "name"),
  scopeName: (node) => fieldText(node, "name") ?? fieldText(node, "type"),
  hasBody: (node) =>
    node.type === "macro_definition"
      ? /\b(fn|let|if|match|while|loop)\b/.test(node.text.replace(/\/\/.*/g, ""))
      : node.childForFieldName("body") !== null,
  countParameters: (node) =>
    parametersIn(node.childForFieldName("parameters")).filter(({ type }) => type !== "attribute_item").length,
  // Outside functions, a macro that decides nothing only declares.
  onlyDeclares: ({ type, text }) =>
    /^(macro_invocation|expression_statement)$/.test(type) &&
    !/\b(if(?! #)|match|while)\b/.test(text.replace(/\/\/.*/g, "")),
  isTest,
  prepare: (text) => openItemMacros(withBraces(text)),
};

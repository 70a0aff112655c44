import type { Node } from "web-tree-sitter";
import { fieldText, parametersIn, type Language } from "../language.js";
import { C_SYNTAX } from "../syntax.js";

const REQUIRE = /^((const|let|var)\s[^=]+=|[\w.]+\s*=)?\s*require\(\s*["'][^"']*["']\s*\)[\w.]*;?$/;

const MOST_ROUTE_FIELDS = 20;

/** Every route that is written as an object has a `handler`, so its address comes first: `/cart handler`. */
function memberName(member: Node, field: string): string | undefined {
  const [name, owner] = [fieldText(member, field), member.parent];
  if (!name || owner?.type !== "object" || owner.namedChildCount > MOST_ROUTE_FIELDS) return name;
  const address = owner.namedChildren
    .filter((each) => /^(url|path)$/.test(fieldText(each, "key") ?? ""))
    .map((each) => /^["'`](\/.*).$/.exec(fieldText(each, "value") ?? "")?.[1])
    .find(Boolean);
  return address ? `${address} ${name}` : name;
}

/** What JavaScript and TypeScript have in common. */
export const scriptFamily: Omit<Language, "name" | "grammar" | "extensions"> = {
  syntax: { ...C_SYNTAX, longQuotes: ["`"], looseStyle: true },
  testPaths:
    /[-_.](tests?|stories|story)\.\w+$|\.(spec|e2e-spec|e2e|test-d|cy|mocks?|fixtures?)\.\w+$|(^|\/)(\.storybook|__stories__|cypress)\/|^(src\/)?stories\/|(^|\/)(setupTests|(jest|vitest)[-.]setup)\.\w+$/,
  generatedPaths: /(^|\/)(dist|\.next|\.nuxt|\.svelte-kit)\/|_(grpc_)?pb\.[jt]s$|[-.]bundle\.js$/,

  functions:
    "function_declaration generator_function_declaration function_expression generator_function arrow_function " +
    "method_definition class_static_block",
  scopes: "class_declaration class",
  containers: "class_body statement_block",
  declarations: "import_statement",
  actions: "augmented_assignment_expression update_expression throw_statement",
  attributes: "decorator",
  carriers:
    "parenthesized_expression member_expression await_expression unary_expression expression_statement " +
    "lexical_declaration variable_declaration array binary_expression ternary_expression",
  calls: "call_expression new_expression",
  arguments: "arguments",
  decisions: '"if" "for" "while" "case" catch_clause ternary_expression',
  binaries: "binary_expression",
  blocks:
    "if_statement for_statement for_in_statement while_statement do_statement switch_statement catch_clause",
  ifs: "if_statement",
  elses: "else_clause",
  literals: "string regex",
  comments: "comment html_comment",
  prose: "jsx_text",

  assignments: {
    variable_declarator: "name",
    assignment_expression: "left",
    pair: (node) => memberName(node, "key"),
    field_definition: "property",
    export_statement: () => "default",
  },
  functionName: (node) =>
    node.type === "class_static_block"
      ? "(static)"
      : node.type === "method_definition"
        ? memberName(node, "name")
        : fieldText(node, "name"),
  countParameters: (node) =>
    node.childForFieldName("parameter") ? 1 : parametersIn(node.childForFieldName("parameters")).length,
  isModule: ({ parent }) => parent !== null && fieldText(parent, "left") === "module.exports",
  onlyDeclares: ({ text }) => REQUIRE.test(text),
};

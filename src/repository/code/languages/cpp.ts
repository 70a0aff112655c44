import { blank, type Language } from "../language.js";
import { cFamily } from "./c-family.js";

/** The grammar lacks `typename T::type()`, `= {}` as a default argument, and a comma inside `decltype`. */
const simplifySignatures = (text: string): string =>
  text
    .replace(/\btypename(?= [\w:]+\(\))/g, blank)
    .replace(/ = \{\}(?=[,)])/g, blank)
    .replace(/->\s*decltype\s*\([^{;]*(\{\}[^{;]*){0,3}\)(?=\s*\{)/g, blank);

export const cpp: Language = {
  ...cFamily,
  name: "C++",
  grammar: "cpp",
  extensions: "cc cpp cxx c++ hh hpp hxx h++ inl ipp tpp tcc txx ixx cppm ccm cxxm ino",

  functions: `${cFamily.functions} lambda_expression`,
  scopes: "class_specifier struct_specifier union_specifier",
  containers: `${cFamily.containers} namespace_definition template_declaration field_declaration_list`,
  declarations: `${cFamily.declarations} alias_declaration static_assert_declaration concept_definition template_parameter_list template_argument_list base_class_clause requires_clause function_declarator`,
  carriers:
    "parenthesized_expression template_declaration declaration expression_statement friend_declaration",
  calls: "call_expression new_expression",
  typeArguments: "template_argument_list",
  decisions: `${cFamily.decisions} catch_clause`,
  blocks: `${cFamily.blocks} for_range_loop catch_clause`,
  literals: `${cFamily.literals} raw_string_literal`,

  assignments: { init_declarator: "declarator", assignment_expression: "left" },
  repairs: [...cFamily.repairs!, simplifySignatures],
};

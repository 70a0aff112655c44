import { parametersIn, type Language } from "../language.js";
import { C_SYNTAX } from "../syntax.js";

const STRING_COMMENT_OR_BRACKET = /("""|''')(?:\\[^]|[^\\])*?\1|(["'])(?:\\[^]|[^\\\n])*?\2|#.*|[()[\]{}\n]/g;

/** Inside brackets indentation means nothing, but the grammar ends a block there. */
function joinBracketedLines(text: string): string {
  let depth = 0;
  const joined = text.replace(STRING_COMMENT_OR_BRACKET, (found) => {
    if ("([{".includes(found)) depth++;
    else if (")]}".includes(found)) depth = Math.max(depth - 1, 0);
    else if (depth > 0 && (found === "\n" || found.startsWith("#"))) return " ".repeat(found.length);
    return found;
  });
  return depth === 0 ? joined : text;
}

/** What nearly every module has, and no reader would call logic. */
const BOILERPLATE =
  /^(\w+ = [\w.]*(getLogger|get_logger|TypeVar|ParamSpec|NewType)\(|if (\w+\.)?TYPE_CHECKING:)/;

export const python: Language = {
  name: "Python",
  grammar: "python",
  extensions: "py pyw",
  syntax: {
    lineComments: ["#"],
    blockComments: false,
    quotes: C_SYNTAX.quotes,
    longQuotes: ['"""', "'''"],
    looseStyle: true,
    offside: true,
  },
  testPaths: /(^|\/)conftest\.py$|_(unit)?tests?\.py$/,
  generatedPaths: /_pb2(_grpc)?\.py$/,

  functions: "function_definition lambda",
  scopes: "class_definition",
  containers: "block decorated_definition",
  actions: "augmented_assignment raise_statement assert_statement delete_statement",
  attributes: "decorator",
  carriers:
    "parenthesized_expression keyword_argument attribute await expression_statement decorated_definition",
  calls: "call",
  arguments: "argument_list generator_expression",
  decisions: '"if" "elif" "for" "while" "and" "or" except_clause',
  blocks: "if_statement for_statement while_statement match_statement except_clause",
  ifs: "if_statement",
  literals: "string",
  comments: "comment line_continuation",
  docstrings: "expression_statement",

  assignments: { assignment: "left", pair: "key" },
  countParameters: (node) =>
    parametersIn(node.childForFieldName("parameters")).filter(({ type }) => !type.endsWith("_separator"))
      .length,
  // `case _:` and `case other:` catch all.
  weights: {
    case_clause: (arm) => (/^case\s+(?!(None|True|False)\b)[A-Za-z_]\w*\s*(:|if\b)/.test(arm.text) ? 0 : 1),
  },
  onlyDeclares: ({ text }) => BOILERPLATE.test(text),
  repairs: [joinBracketedLines],
};

// Says which lines hold logic from their text alone, so that the answer owes nothing to the parser that is measured.
import { SourceMap } from "node:module";
import { transformSync } from "esbuild";

const escaped = (text) => text.replace(/[^\w]/g, "\\$&");

/** The text with its comments and the insides of its strings blanked, line for line. */
function withoutProse(text, { lineComments, blockComments, quotes, longQuotes }) {
  const parts = [
    ...lineComments.map((mark) => `${escaped(mark)}.*`),
    ...(blockComments ? [String.raw`/\*[^]*?\*/`] : []),
    ...longQuotes.map(escaped).map((mark) => String.raw`${mark}(?:\\[^]|[^\\])*?${mark}`),
    ...quotes.map(escaped).map((mark) => String.raw`${mark}(?:\\.|[^\\\n])*?${mark}`),
  ];
  return text.replace(new RegExp(parts.join("|"), "g"), (prose) => prose.replace(/.+/g, " "));
}

const IMPORT =
  /^\s*((pub(\(\w+\))? )?(import|mod|package|namespace|use|using|require|require_once|require_relative|from|declare|attr_\w+|private_constant)\b|#)|\brequire\(/;
const ANNOTATION = /^\s*@[\w.:]+\s*(\(|$)/;
const DECLARATION =
  /^\s*(@\w+\s+)*([a-z]+(\(\w+\))?\s+)*(class|object|trait|interface|protocol|struct|enum|extension|type|typealias|def|fun|func|function|fn|impl(<.*>)?)\s|^\s*(indirect )?case \w+(\(.*\))?\s*$/;
/** A field or a variable that one plain call fills, as in `private val lock = Mutex()`, or that nothing fills. */
const PLAIN_VARIABLE = /^\s*(@?[\w()]+\s+)*(val|var|let|const|static)\s[^=(]*(=[^({]*\([^({]*\)[,;]?\s*)?$/;
/** A field that calls fill, with no branch or function in them, and a function's head or prototype that starts with its type. */
const TYPED_VARIABLE =
  /^\s*((public|private|protected|internal|static|final|readonly)\s+)+[^=]*=(?!>)(?!.*([-=]>|&&|\|\||\?))[^{]*;\s*$/;
const TYPED_HEAD =
  /^\s*(@\w+ )*(?!(return|else|new|throw|await|yield|case|delete|co_\w+|var|goto|do|assert)\b)[A-Za-z_](?:[\w:<>,*&[\]?. ]*[\w>\]?])?[*&]*\s+[*&]*[\w:~]+(<[\w, ]*>)?\([^{]*$/;
const TYPE_FIRST = /^(C|C\+\+|C#|Java)$/;
/** Types that hold brackets, and the methods of a Go interface. */
const TYPE = /\bdecltype\(|^\s*\w+ +func\(.*[^{]$|^\t[A-Z]\w*\([^()]*\) [\w(*[][^{]*$/;
/** A module's variable that one plain call fills, in a language with no word for that. */
const BARE_VARIABLE = /^\w+(: [^=]+)? = [\w.:]+\([^({]*\)$/;
const BRANCH =
  /\b(if|else|elif|elsif|unless|for|foreach|while|until|when|switch|match|guard|return|throw|raise|catch|rescue|except)\b|&&|\|\|/;
const CALL = /\w[!?]?\(/;
/** Ruby calls without brackets: `user.save`, `render :new`. */
const BARE_CALL = /\w\.[a-z_]|^\s*[a-z_]+[!?]? +[:\w@]/;

const RUST_TEST =
  /^([ \t]*)#\[(?:cfg\((?:all\()?test\b|(?:\w+::)?(?:test|bench)\b).*\n(?:\1#.*\n)*(?:.*[;}]$|[^]*?^\1\};?$)/gm;
const REGEX_CONSTANT = /^(export )?const \w+ =\s+\/.*\/[a-z]*;?$/gm;
const CONTINUED_CONDITION = /^[ \t]*#\s*(el)?if(.*\\\n)+.*/gm;

const blankLines = (text) => text.replace(/.+/g, "");

/** The lines of a TypeScript file that esbuild turns into JavaScript. The others hold only types. */
function withoutTypes(text, grammar) {
  const options = { loader: grammar === "tsx" ? "tsx" : "ts", sourcemap: true, jsx: "preserve" };
  const { code, map } = transformSync(text, options);
  const places = new SourceMap(JSON.parse(map));
  const kept = new Set();
  for (const [row, line] of code.split("\n").entries()) {
    if (/^\s*(\/[/*]|\*)/.test(line)) continue;
    for (const { index } of line.matchAll(/[\w$]+|\S/g)) kept.add(places.findEntry(row, index).originalLine);
  }
  return text
    .split("\n")
    .map((line, row) => (kept.has(row) ? line : ""))
    .join("\n");
}

/** The text, line for line, without what is not meant to lie in a unit: markup, types, and tests among the source. */
export function ownCode(text, { name, grammar, prepare }) {
  if (name === "Vue" || name === "Svelte") return prepare(text);
  if (name === "Rust") return text.replace(RUST_TEST, blankLines);
  const code = name === "TypeScript" ? withoutTypes(text, grammar) : text;
  return code.replace(REGEX_CONSTANT, blankLines).replace(CONTINUED_CONDITION, blankLines);
}

/** For each line, whether it has a branch, a jump or a call, and is no import, annotation or head of a declaration. */
export function logicLines(code, { syntax, grammar, name }) {
  const others = [IMPORT, ANNOTATION, DECLARATION, PLAIN_VARIABLE, BARE_VARIABLE, TYPE];
  if (TYPE_FIRST.test(name)) others.push(TYPED_VARIABLE, TYPED_HEAD);
  return withoutProse(code, syntax)
    .split("\n")
    .map(
      (line) =>
        !others.some((pattern) => pattern.test(line)) &&
        (BRANCH.test(line) || CALL.test(line) || (grammar === "ruby" && BARE_CALL.test(line))),
    );
}

/** A signature up to the end of its last line, with brackets three deep. */
const SIGNATURE = /^(?:[^()\n]|\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\))*/;

/** Whether a line starts a function with no body, as in an interface, or is Kotlin's `private set`. Lizard counts both. */
export function lacksBody(text, line, { syntax }) {
  const code = withoutProse(
    text
      .split("\n")
      .slice(line - 1, line + 40)
      .join("\n"),
    syntax,
  );
  const [signature] = SIGNATURE.exec(code);
  if (/\b(private|internal|protected)[ (]set\b(?!\()/.test(signature)) return true;
  if (/\bfn \w.*;\s*$/s.test(signature) && !signature.includes("{")) return true;
  const outside = signature.replace(/\([^]*\)/, "") + code.slice(signature.length).trimStart().slice(0, 1);
  return syntax.blockComments && /\b(fun|func|function|def)\b/.test(outside) && !/\{|=(?!>)/.test(outside);
}

/** Lizard's line numbers can drift. This is the first line from its own that has the function's name, if one is near. */
export function lineOfName(code, start, name) {
  const word = /[\w$]+(?=\W*$)/.exec(name)?.[0];
  const near = code.split("\n").slice(start - 1, start + 4);
  const offset = word ? near.findIndex((line) => line.includes(word) && !/^\s*(\/[/*]|\*|#)/.test(line)) : -1;
  return offset < 0 ? undefined : start + offset;
}

// Says which lines hold logic from their text alone, so that the answer owes nothing to the parser that is measured.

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
  /^\s*((import|package|namespace|use|using|require|require_once|require_relative|from|declare|attr_\w+|private_constant)\b|#)|\brequire\(/;
const ANNOTATION = /^\s*@[\w.:]+\s*(\(|$)/;
const DECLARATION =
  /^\s*(@\w+\s+)*([a-z]+\s+)*(class|object|trait|interface|protocol|struct|enum|extension|type|typealias|def|fun|func|function|fn)\s|^\s*(indirect )?case \w+(\(.*\))?\s*$/;
/** A field or a variable that one plain call fills, as in `private val lock = Mutex()`, or that nothing fills. */
const PLAIN_VARIABLE = /^\s*(@?[\w()]+\s+)*(val|var|let|const)\s[^=(]*(=[^({]*\([^({]*\)[,;]?\s*)?$/;
const BRANCH =
  /\b(if|else|elif|elsif|unless|for|foreach|while|until|when|switch|match|guard|return|throw|raise|catch|rescue|except)\b|&&|\|\|/;
const CALL = /\w[!?]?\(/;
/** Ruby calls without brackets: `user.save`, `render :new`. */
const BARE_CALL = /\w\.[a-z_]|^\s*[a-z_]+[!?]? +[:\w@]/;

/** For each line, whether it has a branch, a jump or a call, and is no import, annotation or head of a declaration. */
export function logicLines(text, { syntax, grammar, name, prepare }) {
  // Only the scripts of a component are meant to be read.
  return withoutProse(name === "Vue" || name === "Svelte" ? prepare(text) : text, syntax)
    .split("\n")
    .map(
      (line) =>
        ![IMPORT, ANNOTATION, DECLARATION, PLAIN_VARIABLE].some((pattern) => pattern.test(line)) &&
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
  const outside = signature.replace(/\([^]*\)/, "") + code.slice(signature.length).trimStart().slice(0, 1);
  return syntax.blockComments && /\b(fun|func|function|def)\b/.test(outside) && !/\{|=(?!>)/.test(outside);
}

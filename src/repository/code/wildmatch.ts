/**
 * Git's patterns, as gitignore(5) defines them. Glob libraries differ from git on classes, escapes and `**`, and
 * their regular expressions can take exponential time. This takes at most pattern × path steps.
 * Patterns and paths have one character for each byte, since git's `?` matches a byte.
 */

/** One character that passes a test; `*`; a final `**`; or `**` and its slash, which is any number of folders. */
type Token = ((character: string) => boolean) | "name" | "anything" | "folders";

const NAMED_CLASSES: ReadonlyMap<string, RegExp> = new Map(
  Object.entries({
    alnum: /[a-z\d]/i,
    alpha: /[a-z]/i,
    blank: /[ \t]/,
    cntrl: /[^ -~\x80-\xff]/,
    digit: /\d/,
    graph: /[!-~]/,
    lower: /[a-z]/,
    print: /[ -~]/,
    punct: /[!-/:-@[-`{-~]/,
    space: /[ \t\r\n]/,
    upper: /[A-Z]/,
    xdigit: /[a-f\d]/i,
  }),
);

/** A named class, or a character with perhaps the end of a range. Either character can be escaped. */
const MEMBER = /\[:([^\]]*):\]|\\?([^])(?:-(?!\])\\?([^]))?/y;

/** Reads the class that opens at `start`. Null if it is malformed, and then the pattern matches nothing. */
function readClass(pattern: string, start: number): { token: Token; end: number } | null {
  const negated = pattern[start + 1] === "!" || pattern[start + 1] === "^";
  const members: ((character: string) => boolean)[] = [];
  MEMBER.lastIndex = start + (negated ? 2 : 1);
  do {
    const [member, name, low = "", high = low] = MEMBER.exec(pattern) ?? [];
    const named = name === undefined ? null : NAMED_CLASSES.get(name);
    if (member === undefined || named === undefined) return null;
    members.push((each) => named?.test(each) ?? (each === low || (low <= each && each <= high)));
  } while (pattern[MEMBER.lastIndex] !== "]");
  const token = (each: string): boolean => each !== "/" && members.some((has) => has(each)) !== negated;
  return { token, end: MEMBER.lastIndex + 1 };
}

function readStars(pattern: string, start: number): { token: Token; end: number } {
  let end = start;
  while (pattern[end] === "*") end++;
  const opensPart = end - start > 1 && (start === 0 || pattern[start - 1] === "/");
  if (opensPart && pattern[end] === "/") return { token: "folders", end: end + 1 };
  const endsPart = end === pattern.length || pattern.startsWith("\\/", end);
  return { token: opensPart && endsPart ? "anything" : "name", end };
}

function readToken(pattern: string, start: number): { token: Token; end: number } | null {
  if (pattern[start] === "[") return readClass(pattern, start);
  if (pattern[start] === "*") return readStars(pattern, start);
  if (pattern[start] === "?") return { token: (each) => each !== "/", end: start + 1 };
  const at = pattern[start] === "\\" ? start + 1 : start;
  return { token: (each) => each === pattern[at], end: at + 1 };
}

/** Where in the path a token can end, given where it can start. Both are in rising order. */
function advance(token: Token, path: string, starts: readonly number[]): number[] {
  if (typeof token === "function")
    return starts.filter((at) => at < path.length && token(path[at]!)).map((at) => at + 1);
  const ends: number[] = [];
  let [next, open] = [0, false];
  for (let at = starts[0]!; at <= path.length; at++) {
    const isStart = starts[next] === at;
    if (isStart) next++;
    open = isStart || (open && (token !== "name" || path[at - 1] !== "/"));
    if (token === "folders" ? isStart || path[at - 1] === "/" : open) ends.push(at);
  }
  return ends;
}

/**
 * @example
 * wildmatch("src/[!x]*.js")("src/y.js"); // true
 */
export function wildmatch(pattern: string): (path: string) => boolean {
  const tokens: Token[] = [];
  for (let at = 0; at < pattern.length;) {
    const read = readToken(pattern, at);
    if (!read) return () => false;
    tokens.push(read.token);
    at = read.end;
  }
  // Most paths fail on the pattern's plain ending, such as ".js".
  const ending = pattern.split(/[*?\]\\/]/).at(-1)!;
  return (path) => {
    if (!path.endsWith(ending)) return false;
    let places = [0];
    for (const token of tokens) {
      places = advance(token, path, places);
      if (places.length === 0) return false;
    }
    return places.at(-1) === path.length;
  };
}

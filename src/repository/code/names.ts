import { childrenOf, textOf, type FlatTree } from "./flat-tree.js";
import * as role from "./grammar.js";
import { fieldText } from "./language.js";

export const TOP_LEVEL = "(top level)";

const MAX_NAME_LENGTH = 120;
const MAX_LABEL_LENGTH = 60;

/** What a function can be passed through on its way to a call or a name. */
export const PASSES: number = role.CARRIER | role.CALL | role.ARGUMENTS;

const tidy = (text: string): string =>
  text
    .slice(0, MAX_NAME_LENGTH)
    .replace(/\s+/g, " ")
    .replace(/^(["'])(.+)\1$/, "$2");

export function declaredName({ grammar, nodeAt }: FlatTree, index: number): string | undefined {
  const { functionName } = grammar.language;
  const name = functionName ? functionName(nodeAt(index)) : fieldText(nodeAt(index), "name");
  return name ? tidy(name) : undefined;
}

/** The name that a function or a class is assigned to, also through calls such as `debounce(…)`. */
export function assignedName(tree: FlatTree, index: number): string | undefined {
  const { roles, parents, types, grammar, nodeAt } = tree;
  let above = parents[index]!;
  while (above > 0 && roles[above]! & PASSES && !(roles[above]! & role.ASSIGNMENT)) above = parents[above]!;
  if (!(roles[above]! & role.ASSIGNMENT)) return undefined;
  const finder = grammar.language.assignments[grammar.types[types[above]!]!]!;
  const name = typeof finder === "string" ? fieldText(nodeAt(above), finder) : finder(nodeAt(above));
  // A pattern, or the name that throws a value away, tells nothing.
  return name && !/^([{(]|\[.*,|_$)/s.test(name) ? tidy(name) : undefined;
}

export function scopeName(tree: FlatTree, index: number): string | undefined {
  const node = tree.nodeAt(index);
  const { language } = tree.grammar;
  const name =
    (language.scopeName ? language.scopeName(node) : fieldText(node, "name")) ?? assignedName(tree, index);
  return name ? tidy(name.replace(/<.*/s, "")) : undefined;
}

const STRING = /^[\w@$]{0,2}(["'`])(.*)\1$/s;
const FIRST_OF_STRINGS = /^\[\s*(["'])(.*?)\1/;
const PLAIN_NAME = /^:?[\w$]+((\.|::)[\w$]+)*$/;
/** An argument of more nodes is neither a string nor a name, and one further down the list is no label. */
const MAX_LABEL_NODES = 12;

/** What tells one call from its neighbours: its first string or, without one, a name that is its first argument. */
function labelOf(tree: FlatTree, list: number): string {
  // One list may hold both the arguments in brackets and a function that trails them.
  if (tree.roles[list + 1]! & role.ARGUMENTS) return labelOf(tree, list + 1);
  const texts = childrenOf(tree, list, MAX_LABEL_NODES)
    .filter((child) => !(tree.roles[child]! & (role.TOKEN | role.COMMENT)))
    .map((child) => (tree.afters[child]! - child > MAX_LABEL_NODES ? "" : textOf(tree, child)));
  const content = texts
    .map((text) => (STRING.exec(text) ?? FIRST_OF_STRINGS.exec(text))?.[2])
    .find((found) => found !== undefined);
  if (content !== undefined) return `"${content.replace(/\s+/g, " ").slice(0, MAX_LABEL_LENGTH)}"`;
  return PLAIN_NAME.test(texts[0] ?? "") ? texts[0]!.slice(0, MAX_LABEL_LENGTH) : "";
}

/** A call without its arguments, up to the function inside it. Of a chain, only the first and the last link stay. */
function describeCall(tree: FlatTree, call: number, inside: number): string {
  const { roles, afters, starts, ends, types, text, grammar } = tree;
  const links: [callee: string, list: number | undefined][] = [];
  let callee = "";
  for (let index = call + 1; index < inside;) {
    const own = roles[index]!;
    if (own & role.ARGUMENTS) {
      // A second list that only passes the function, as in `get("/x") { … }`, adds nothing to the name.
      if (callee || links.length === 0 || afters[index]! <= inside || labelOf(tree, index))
        links.push([callee, index]);
      callee = "";
    } else if (own & (role.OPERAND | role.TOKEN)) {
      const word = own & role.TOKEN ? grammar.types[types[index]!]! : text.slice(starts[index], ends[index]);
      callee += /\w/.test(callee.slice(-1)) && /^\w/.test(word) ? ` ${word}` : word;
    }
    const skipped = role.ARGUMENTS | role.TYPE_ARGUMENTS | role.FUNCTION | role.COMMENT;
    index = own & skipped ? afters[index]! : index + 1;
  }
  if (/\w/.test(callee)) links.push([callee, undefined]);
  return (links.length > 2 ? [links[0]!, links.at(-1)!] : links)
    .map(([name, list]) => `${tidy(name)}(${list === undefined ? "" : labelOf(tree, list)})`)
    .join("");
}

/** Whether a callback's name holds a string, as that of a route or an event does. */
export const isLabelled = (name: string | undefined): boolean => name !== undefined && /\("|\(:/.test(name);

/**
 * Names a function after the call that it is passed to. In `app.post("/login", guard(() => …))` that is the nearest
 * call with a string. Undefined if it is passed to none.
 */
export function callbackName(tree: FlatTree, index: number): string | undefined {
  const { roles, parents } = tree;
  let name: string | undefined;
  for (let child = index; roles[parents[child]!]! & PASSES; child = parents[child]!) {
    const parent = parents[child]!;
    if (!(roles[parent]! & role.CALL)) continue;
    const isCallee = child === parent + 1;
    if (isCallee) break;
    // What calls a function that is written on the spot, as a module's preamble does, has no name to lend.
    const described = describeCall(tree, parent, index);
    if (/^[^(]*\w/.test(described) || /\)[.?]/.test(described)) name = described;
    if (isLabelled(name)) break;
  }
  return name;
}

/** A function with a name of its own still says where it is passed, if that has a string: `app.get("/cart") show`. */
export function withRoute(tree: FlatTree, index: number, declared: string): string {
  const call = callbackName(tree, index);
  return isLabelled(call) ? `${call} ${declared}` : declared;
}

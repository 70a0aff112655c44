import { decisionsAt } from "./count-tokens.js";
import { childrenOf, siblingBefore, type FlatTree } from "./flat-tree.js";
import * as role from "./grammar.js";
import {
  PASSES,
  TOP_LEVEL,
  assignedName,
  callbackName,
  declaredName,
  isLabelled,
  scopeName,
  withRoute,
} from "./names.js";
import { inOrder, pieceOf, without, type Piece } from "./pieces.js";
import { innerFunctions, linesOf, wrapperJudge } from "./wrappers.js";

/** The pieces of a file that make one unit. */
export type Share = {
  readonly name: string;
  /** Its function, which the top level lacks. */
  readonly index: number | undefined;
  readonly pieces: readonly Piece[];
  readonly remainder: boolean;
};

export type Division = { readonly shares: readonly Share[]; readonly tests: readonly Piece[] };

/** Inside a wrapper, a shorter function with no name and no label stays part of the wrapper. */
const LEAST_CALLBACK_LINES = 5;

function holdsOtherFunction(tree: FlatTree, parent: number, child: number): boolean {
  const isOther = (index: number): boolean => (tree.roles[index]! & (role.FUNCTION | role.SCOPE)) !== 0;
  for (let index = child - 1; index >= parent; index--) if (isOther(index)) return true;
  for (let index = tree.afters[child]!; index < tree.afters[parent]!; index++)
    if (isOther(index)) return true;
  return false;
}

/** A function with its decorators, and with the call or assignment around it unless it shares that with another. */
function extentOf(tree: FlatTree, index: number): Piece {
  const { roles, parents } = tree;
  let last = index;
  while (
    roles[parents[last]!]! & (PASSES | role.ASSIGNMENT) &&
    !holdsOtherFunction(tree, parents[last]!, last)
  ) {
    last = parents[last]!;
  }
  let first = last;
  for (let before = siblingBefore(tree, last); before >= 0; before = siblingBefore(tree, before)) {
    if (roles[before]! & role.ATTRIBUTE && innerFunctions(tree, before).length === 0) first = before;
    else if (!(roles[before]! & role.COMMENT)) break;
  }
  return pieceOf(tree, first, last);
}

class Divider {
  readonly shares: Share[] = [];
  readonly tests: Piece[] = [];
  private readonly tree: FlatTree;
  private readonly isWrapper: (index: number) => boolean;
  /** Functions with no name of any kind, such as one that is called on the spot, and the nodes above them. */
  private readonly seenThrough = new Set<number>();
  /** For the first node of each piece that is taken, the node after it. */
  private readonly taken = new Map<number, number>();
  private readonly timesNamed = new Map<string, number>();

  constructor(tree: FlatTree) {
    this.tree = tree;
    this.isWrapper = wrapperJudge(tree);
  }

  /** Makes units of the functions under a node, and gives the pieces that they take. */
  takeFunctions(root: number, outerPrefix: string): Piece[] {
    const { roles, afters, nodeAt, grammar } = this.tree;
    const { isTest, hasBody = (node) => node.childForFieldName("body") !== null } = grammar.language;
    const holes: Piece[] = [];
    const scopes = [{ after: Infinity, prefix: outerPrefix }];
    for (let index = root + 1; index < afters[root]!; index++) {
      const own = roles[index]!;
      if (!(own & (role.FUNCTION | role.SCOPE))) continue;
      while (scopes.at(-1)!.after <= index) scopes.pop();
      const { prefix } = scopes.at(-1)!;
      let hole: Piece | undefined;
      if (isTest?.(nodeAt(index))) this.tests.push((hole = extentOf(this.tree, index)));
      else if (own & role.FUNCTION && hasBody(nodeAt(index)))
        hole = this.takeFunction(index, prefix, root > 0);
      if (hole) {
        holes.push(hole);
        this.taken.set(...hole.run);
        index = afters[index]! - 1;
      } else if (own & role.SCOPE) {
        const name = scopeName(this.tree, index);
        // A property is a function or a scope, and its accessors need its class's name too.
        if (name)
          scopes.push({ after: afters[index]!, prefix: `${own & role.FUNCTION ? prefix : ""}${name}.` });
      }
    }
    return holes;
  }

  private takeFunction(index: number, prefix: string, inWrapper: boolean): Piece | undefined {
    const { tree } = this;
    const declared = declaredName(tree, index);
    const passed = declared ? undefined : callbackName(tree, index);
    const given = declared ?? assignedName(tree, index) ?? passed;
    if (given === undefined) {
      for (let above = index; above > 0 && !this.seenThrough.has(above); above = tree.parents[above]!) {
        this.seenThrough.add(above);
      }
      return undefined;
    }
    if (inWrapper && passed && !isLabelled(passed) && linesOf(tree, index) < LEAST_CALLBACK_LINES)
      return undefined;

    const name = declared ? prefix + withRoute(tree, index, declared) : this.numbered(prefix + given);
    const extent = extentOf(tree, index);
    const holes = this.isWrapper(index) ? this.takeFunctions(index, prefix) : [];
    if (holes.length === 0 || this.hasLogic(index + 1, tree.afters[index]!)) {
      this.shares.push({ name, index, pieces: without([extent], holes), remainder: holes.length > 0 });
    }
    return extent;
  }

  /** The second `app.use()` of a file is `app.use() #2`. */
  private numbered(name: string): string {
    const times = (this.timesNamed.get(name) ?? 0) + 1;
    this.timesNamed.set(name, times);
    return times > 1 ? `${name} #${times}` : name;
  }

  private hasLogic(first: number, after: number): boolean {
    const { roles, afters } = this.tree;
    for (let index = first; index < after;) {
      const own = roles[index]!;
      if (this.taken.has(index)) index = this.taken.get(index)!;
      else if (own & (role.DECLARATION | role.ATTRIBUTE)) index = afters[index]!;
      else if (own & (role.CALL | role.ACTION) || decisionsAt(this.tree, index) > 0) return true;
      else index++;
    }
    return false;
  }

  /** Whether pieces do more than fill names with what calls give, as settings and tables do. */
  act(pieces: readonly Piece[]): boolean {
    const { roles, afters, grammar } = this.tree;
    if (grammar.language.isComponent) return pieces.length > 0;
    let valueEnd = 0;
    for (const { run } of pieces) {
      for (let index = run[0]; index < run[1]; index++) {
        const own = roles[index]!;
        if (own & (role.DECLARATION | role.ATTRIBUTE)) index = afters[index]! - 1;
        else if (own & role.ACTION || decisionsAt(this.tree, index) > 0) return true;
        else if (own & (role.ASSIGNMENT | role.MEMBER)) valueEnd = Math.max(valueEnd, afters[index]!);
        else if (own & role.FUNCTION) valueEnd = 0;
        else if (own & role.CALL && index >= valueEnd) return true;
      }
    }
    return false;
  }

  /** Whether a node outside all units is judged child by child. */
  private isOpened(index: number): boolean {
    const own = this.tree.roles[index]!;
    if (own & (role.SCOPE | role.CONTAINER) || this.tree.nodeAt(index).isError) return true;
    return this.seenThrough.has(index) && (own & (PASSES | role.FUNCTION)) !== 0;
  }

  /** The statements outside all functions that hold logic. Neighbours join, with the comments between them. */
  looseLogic(): Piece[] {
    const { tree } = this;
    const found: [first: number, last: number][] = [];
    const waiting = childrenOf(tree, 0).reverse();
    let [takenUntil, joins] = [0, false];
    for (let index = waiting.pop(); index !== undefined; index = waiting.pop()) {
      if (tree.roles[index]! & role.COMMENT) continue;
      takenUntil = Math.max(takenUntil, this.taken.get(index) ?? 0);
      let isLogic = index >= takenUntil && this.hasLogic(index, tree.afters[index]!);
      if (isLogic && tree.grammar.language.onlyDeclares?.(tree.nodeAt(index))) isLogic = false;
      else if (isLogic && this.isOpened(index)) {
        for (const child of childrenOf(tree, index).reverse()) waiting.push(child);
        isLogic = false;
      }
      if (isLogic && joins && tree.parents[found.at(-1)![1]] === tree.parents[index])
        found.at(-1)![1] = index;
      else if (isLogic) found.push([index, index]);
      joins = isLogic;
    }
    return found.map(([first, last]) => pieceOf(tree, first, last));
  }
}

/** Shares a file out among its functions, its wrappers and its top level. Imports and declarations are left over. */
export function divide(tree: FlatTree): Division {
  const divider = new Divider(tree);
  const holes = divider.takeFunctions(0, "");
  const pieces = without(divider.looseLogic(), inOrder(holes));
  const topLevel = divider.act(pieces)
    ? [{ name: TOP_LEVEL, index: undefined, pieces, remainder: true }]
    : [];
  return { shares: [...divider.shares, ...topLevel], tests: divider.tests };
}

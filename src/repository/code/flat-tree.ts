import type { Node, Tree } from "web-tree-sitter";
import * as role from "./grammar.js";
import type { Stretch } from "./language.js";

/** The nodes from `first` up to but not including `after`. */
export type Run = readonly [first: number, after: number];

/**
 * A syntax tree in arrays, each node before its children. A call into the parser costs far more than a look into
 * an array, so the tree is walked once, and only the few nodes that a language's hooks read are fetched again.
 */
export type FlatTree = {
  readonly grammar: role.Grammar;
  /** The file as it was written, without repairs. */
  readonly text: string;
  readonly types: Uint16Array;
  readonly roles: Int32Array;
  /** The root's is -1. */
  readonly parents: Int32Array;
  /** The node after each one's last descendant. */
  readonly afters: Int32Array;
  /** Places in the text, of operands and comments only. */
  readonly starts: Int32Array;
  readonly ends: Int32Array;
  readonly nodeAt: (index: number) => Node;
};

/** Naming a function takes a step for each node above it. A chain of 500 routes takes a tenth of these. */
const MAX_NAMING_STEPS = 2_500_000;

/** Gives `read` the tree in arrays, which last only until it returns. Undefined if its functions lie too deep. */
export function withFlatTree<T>(
  tree: Tree,
  text: string,
  grammar: role.Grammar,
  read: (flat: FlatTree) => T,
): T | undefined {
  const size = tree.rootNode.descendantCount;
  const column = (): Int32Array => new Int32Array(size);
  const cursor = tree.walk();
  /** The parser's own number for each node, which also counts the parts of literals and comments. */
  const places = column();
  const fetched = new Map<number, Node>();
  const nodeAt = (index: number): Node => {
    if (!fetched.has(index)) {
      cursor.gotoDescendant(places[index]!);
      fetched.set(index, cursor.currentNode);
    }
    return fetched.get(index)!;
  };
  const types = new Uint16Array(size);
  const [roles, parents, afters, starts, ends] = [column(), column(), column(), column(), column()];

  let [depth, namingSteps] = [0, 0];

  for (let index = 0, place = 0, parent = -1; ; index++) {
    const type = cursor.nodeTypeId;
    let own = grammar.roles[type]!;
    if (own & role.MEMBER && (parent === 0 || roles[parent]! & role.CONTAINER)) own |= role.FUNCTION;
    if (own & role.PASSED_BLOCK && roles[parent]! & role.CALL) own |= role.FUNCTION;
    if (own & role.FUNCTION) namingSteps += depth;
    types[index] = type;
    roles[index] = own;
    parents[index] = parent;
    places[index] = place++;
    const isWhole = own & (role.LITERAL | role.COMMENT | role.TOKEN);
    if (!isWhole && cursor.gotoFirstChild()) {
      parent = index;
      depth++;
      continue;
    }
    if (!(own & role.TOKEN)) {
      starts[index] = cursor.startIndex;
      ends[index] = cursor.endIndex;
      if (!(own & role.COMMENT) && ends[index]! > starts[index]!) roles[index] = own | role.OPERAND;
    }
    afters[index] = index + 1;
    while (parent >= 0 && !cursor.gotoNextSibling()) {
      cursor.gotoParent();
      depth--;
      afters[parent] = index + 1;
      if (roles[parent]! & role.DOCSTRING && index === parent + 1 && own & role.LITERAL) {
        [roles[parent], starts[parent], ends[parent]] = [role.COMMENT, starts[index]!, ends[index]!];
      }
      parent = parents[parent]!;
    }
    if (parent < 0) break;
    if (isWhole && !(own & (role.UNCOUNTED | role.SEPARATOR))) place = cursor.currentDescendantIndex;
  }

  try {
    if (namingSteps > MAX_NAMING_STEPS) return undefined;
    return read({ grammar, text, types, roles, parents, afters, starts, ends, nodeAt });
  } finally {
    cursor.delete();
  }
}

export function childrenOf({ afters }: FlatTree, index: number, most: number = Infinity): number[] {
  const children: number[] = [];
  for (let child = index + 1; child < afters[index]! && children.length < most; child = afters[child]!)
    children.push(child);
  return children;
}

/** The sibling before a node, or -1. */
export function siblingBefore({ parents }: FlatTree, index: number): number {
  let before = index - 1;
  while (before > parents[index]! && parents[before] !== parents[index]) before = parents[before]!;
  return before > parents[index]! ? before : -1;
}

export function stretchOf({ nodeAt }: FlatTree, first: number, last: number = first): Stretch {
  return [nodeAt(first).startIndex, nodeAt(last).endIndex];
}

export const textOf = (tree: FlatTree, index: number): string => tree.text.slice(...stretchOf(tree, index));

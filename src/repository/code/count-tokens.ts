import type { FlatTree, Run } from "./flat-tree.js";
import * as role from "./grammar.js";

export type Counts = {
  /** McCabe's cyclomatic complexity: one more than the decisions. */
  readonly complexity: number;
  /** The deepest nesting of branches, loops and handlers. */
  readonly nesting: number;
  /** How many different names it calls. */
  readonly calls: number;
  /** Halstead's N₁ and η₁: keywords and signs. */
  readonly operators: number;
  readonly distinctOperators: number;
  /** Halstead's N₂ and η₂: names and literals. */
  readonly operands: number;
  readonly distinctOperands: number;
};

/** The decisions that one node adds. */
export function decisionsAt({ roles, parents, types, grammar, nodeAt }: FlatTree, index: number): number {
  const own = roles[index]!;
  if (own & role.WEIGHED) return grammar.language.weights![grammar.types[types[index]!]!]!(nodeAt(index));
  if (own & role.DECISION || (own & role.LOGICAL && roles[parents[index]!]! & role.BINARY)) return 1;
  return own & role.EXHAUSTIVE ? -1 : 0;
}

/** The last name before a call's arguments, or nothing if it calls what another call gave back. */
function calleeOf(
  { roles, types, parents, afters, starts, ends, text, grammar }: FlatTree,
  call: number,
): string {
  let end = call + 1;
  while (end < afters[call]! && !(roles[end]! & (role.ARGUMENTS | role.FUNCTION))) end = afters[end]!;
  // A grammar may read `items[i]` as a call.
  if (roles[end + 1]! & role.ARGUMENTS && grammar.types[types[end + 2]!] === "[") return "";
  for (let index = end - 1; index > call; index--) {
    if (!(roles[index]! & (role.OPERAND | role.TOKEN))) continue;
    const parent = parents[index]!;
    if (roles[parent]! & (role.ARGUMENTS | role.FUNCTION)) break;
    if (roles[parent]! & role.TYPE_ARGUMENTS) index = parent;
    else if (roles[index]! & role.OPERAND) return text.slice(starts[index], ends[index]);
    else if (roles[index]! & role.UNCOUNTED && grammar.types[types[index]!] !== ")") break;
  }
  return "";
}

const DECIDES = role.DECISION | role.LOGICAL | role.EXHAUSTIVE | role.WEIGHED;

export function countTokens(tree: FlatTree, runs: readonly Run[]): Counts {
  const { roles, types, parents, afters, starts, ends, text } = tree;
  const operatorKinds = new Set<number>();
  const operandTexts = new Set<string>();
  const callees = new Set<string>();
  /** Where each block that is open ends. */
  const blocks: number[] = [];
  let [decisions, nesting, operators, operands, attributeEnd] = [0, 0, 0, 0, 0];

  for (const [first, after] of runs) {
    for (let index = first; index < after; index++) {
      const own = roles[index]!;
      if (own & DECIDES) decisions += decisionsAt(tree, index);
      if (own & role.TOKEN) {
        if (own & role.UNCOUNTED) continue;
        // A trailing comma is layout.
        if (own & role.SEPARATOR && roles[index + 1]! & role.UNCOUNTED) continue;
        operators++;
        operatorKinds.add(types[index]!);
      } else if (own & role.OPERAND) {
        operands++;
        operandTexts.add(text.slice(starts[index], ends[index]));
      } else if (own & role.COMMENT) index = afters[index]! - 1;
      else if (own & role.ATTRIBUTE) attributeEnd = Math.max(attributeEnd, afters[index]!);
      else if (own & role.CALL && index >= attributeEnd) callees.add(calleeOf(tree, index));

      const continuesChain = own & role.IF && roles[parents[index]!]! & (role.IF | role.ELSE);
      if (own & role.BLOCK && !continuesChain) {
        while (blocks.length > 0 && blocks.at(-1)! <= index) blocks.pop();
        nesting = Math.max(nesting, blocks.push(afters[index]!));
      }
    }
  }

  callees.delete("");
  return {
    complexity: 1 + Math.max(decisions, 0),
    nesting,
    calls: callees.size,
    operators,
    distinctOperators: operatorKinds.size,
    operands,
    distinctOperands: operandTexts.size,
  };
}

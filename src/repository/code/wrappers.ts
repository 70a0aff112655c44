import type { FlatTree } from "./flat-tree.js";
import { CALL, CARRIER, FUNCTION } from "./grammar.js";
import { assignedName, callbackName, declaredName, isLabelled } from "./names.js";

/** From this many lines, a callback is a wrapper whatever kind of functions fill it. */
const LONG_LINES = 150;

/** A function that holds more than this share of its file may be the factory of a module. */
const FILE_SHARE = 0.7;

/** A shorter named function is opened only for routes and events, not for callbacks such as `createTable("users")`. */
const SHORT_LINES = 60;
const ROUTE_OR_EVENT =
  /\("([A-Z]+ )?\/|\b(on|once|handle\w*|add\w*Listener|subscribe|command|get|post|put|patch|delete)\("/i;

/** Deeper functions count towards the one around them, so that no file can exhaust the call stack. */
const MAX_DEPTH = 100;

export function linesOf({ nodeAt }: FlatTree, index: number): number {
  return nodeAt(index).endPosition.row - nodeAt(index).startPosition.row + 1;
}

/** The outermost functions under a node. */
export function innerFunctions({ roles, afters }: FlatTree, index: number): number[] {
  const found: number[] = [];
  for (let inner = index + 1; inner < afters[index]!; inner++) {
    if (!(roles[inner]! & FUNCTION)) continue;
    found.push(inner);
    inner = afters[inner]! - 1;
  }
  return found;
}

function isCalledOnTheSpot({ roles, parents }: FlatTree, index: number): boolean {
  let child = index;
  while (roles[parents[child]!]! & CARRIER) child = parents[child]!;
  return (roles[parents[child]!]! & CALL) !== 0 && child === parents[child]! + 1;
}

/**
 * Tells whether a function is mostly other functions that deserve to be units: routes and event handlers anywhere,
 * named functions in a module's factory, and any kind in a long callback.
 */
export function wrapperJudge(tree: FlatTree): (index: number) => boolean {
  const verdicts = new Map<number, boolean>();
  const sizeOf = (index: number): number => tree.afters[index]! - index;
  const fill = (inner: readonly number[], outer: number): boolean =>
    2 * inner.reduce((total, index) => total + sizeOf(index), 0) > sizeOf(outer);

  function judge(index: number, depth: number): boolean {
    const inner = innerFunctions(tree, index);
    if (inner.length === 0 || depth > MAX_DEPTH) return false;
    const isNamed = (each: number): boolean =>
      declaredName(tree, each) !== undefined || (!callbackName(tree, each) && !!assignedName(tree, each));
    if (isCalledOnTheSpot(tree, index) && inner.some(isNamed)) return true;
    if (tree.grammar.language.isClassBody?.(tree.nodeAt(index))) return true;
    if (!fill(inner, index)) return false;

    const passed = callbackName(tree, index);
    const fillsFile = sizeOf(index) > FILE_SHARE * sizeOf(0);
    const isLong = linesOf(tree, index) >= LONG_LINES;
    if (passed && isLong && inner.length > 1) return true;

    const isModule = tree.grammar.language.isModule?.(tree.nodeAt(index));
    const isFactory = isModule || (fillsFile && ((passed && !isLabelled(passed)) || isLong));
    const isShortFunction = !passed && !isModule && linesOf(tree, index) < SHORT_LINES;
    const isHandler = (each: number): boolean => {
      const name = callbackName(tree, each);
      return (
        linesOf(tree, each) > 1 && (isShortFunction ? ROUTE_OR_EVENT.test(name ?? "") : isLabelled(name))
      );
    };
    const wrappers = inner.filter((each) => isWrapper(each, depth + 1));
    const worthy = inner.filter(
      (each) => verdicts.get(each) || isHandler(each) || (isFactory && isNamed(each)),
    );
    const servesOne = isModule === true && worthy.some(isHandler);
    return (worthy.length > 1 || wrappers.length > 0 || servesOne) && fill(worthy, index);
  }

  function isWrapper(index: number, depth: number = 0): boolean {
    if (!verdicts.has(index)) verdicts.set(index, judge(index, depth));
    return verdicts.get(index)!;
  }
  return isWrapper;
}

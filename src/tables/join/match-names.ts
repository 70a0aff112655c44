// Finds the modules that a list names. Two tools seldom write a path alike: they differ in the separator, in letter
// case and in the folder that they start from, and one may name a class where the other names its file.
import { groupBy } from "../../base/group.js";

type Spelled = { readonly name: string; readonly parts: readonly string[] };

/** The modules whose names end most like a listed one, and how many parts they share with it. */
type Nearest = { readonly listed: Spelled; readonly modules: readonly Spelled[]; readonly shared: number };

type Ending = { readonly modules: Spelled[]; readonly longer: Map<string, Ending> };

/** For each listed name that was found: its module, or the several that it could be. */
export type Matches = Map<string, readonly string[]>;

const ABSOLUTE = /^(?:[\\/~]|[a-z]:[\\/]|[a-z]+:\/\/)/i;
const isPath = (name: string): boolean => /[\\/]/.test(name);

/** A single colon ends a drive, or the project in a key such as `shop:src/cart.c`. */
const pathParts = (name: string): string[] =>
  name.split(/[\\/]|(?<!:):(?![:\d])/).filter((part) => part !== "" && part !== ".");

/** `src/shop/Cart.java` and `shop.Cart$Item` both end with shop, Cart. */
function classParts(name: string): string[] {
  const bare = isPath(name) ? name.replace(/\.\w+$/, "") : name.replace(/\$.*/, "");
  return bare.split(/[\\/.:]/).filter(Boolean);
}

function indexEndings(modules: readonly Spelled[]): Ending {
  const root: Ending = { modules: [], longer: new Map() };
  for (const module of modules) {
    let ending = root;
    for (const part of module.parts.toReversed().map((own) => own.toLowerCase())) {
      if (!ending.longer.has(part)) ending.longer.set(part, { modules: [], longer: new Map() });
      (ending = ending.longer.get(part)!).modules.push(module);
    }
  }
  return root;
}

function findNearest(root: Ending, listed: Spelled): Nearest {
  let [ending, shared] = [root, 0];
  for (const part of listed.parts.toReversed()) {
    const longer = ending.longer.get(part.toLowerCase());
    if (!longer) break;
    [ending, shared] = [longer, shared + 1];
  }
  const prefer = (modules: Spelled[], test: (module: Spelled) => boolean): Spelled[] =>
    modules.some(test) ? modules.filter(test) : modules;
  const whole = prefer(ending.modules, ({ parts }) => parts.length === shared);
  return { listed, shared, modules: prefer(whole, ({ parts }) => parts.at(-1) === listed.parts.at(-1)) };
}

const folderOf = ({ parts }: Spelled, shared: number): string =>
  parts.slice(0, -shared).join("/").toLowerCase();

/** What stands before the shared ending, in the list and in the table. */
const startsOf = ({ listed, shared }: Nearest, module: Spelled): string =>
  `${folderOf(listed, shared)}\0${folderOf(module, shared)}`;

function matchSpelled(listed: readonly Spelled[], modules: readonly Spelled[], byClass: boolean): Matches {
  const root = indexEndings(modules);
  const found = listed.map((one) => findNearest(root, one)).filter(({ shared }) => shared > 0);
  const single = found.filter((one) => one.modules.length === 1);
  // Most names differ by the same two folders, which are where the two tools were run.
  const [usual = []] = groupBy(single, (one) => startsOf(one, one.modules[0]!)).sort(
    (a, b) => b.length - a.length,
  );
  const usualStarts = usual[0] && startsOf(usual[0], usual[0].modules[0]!);
  const isUsual = (one: Nearest, module: Spelled): boolean => startsOf(one, module) === usualStarts;

  function fits(one: Nearest, module: Spelled): boolean {
    const [isRooted, endsListed] = [ABSOLUTE.test(one.listed.name), module.parts.length === one.shared];
    if (one.listed.parts.length === one.shared || (endsListed && (isRooted || byClass))) return true;
    // Otherwise test/cart.c would stand for src/cart.c.
    const isMajority =
      2 * usual.length > single.length && (usual.length > 1 || isRooted || ABSOLUTE.test(module.name));
    return isUsual(one, module) && (endsListed || isMajority);
  }

  const matches: Matches = new Map();
  for (const one of found) {
    const fitting = one.modules.filter((module) => fits(one, module));
    const atRoot = fitting.find((module) => isUsual(one, module));
    const start = atRoot && `${folderOf(atRoot, one.shared)}/`;
    // With every other name written from that folder, index.js is the one in it, and not one further down.
    const isSettled =
      start &&
      usual.length === single.length &&
      fitting.every(({ parts }) => parts.join("/").toLowerCase().startsWith(start));
    const names = (isSettled ? [atRoot] : fitting).map(({ name }) => name);
    if (names.length > 0) matches.set(one.listed.name, names);
  }
  return matches;
}

/** The distinct names of a column, each with all of its spellings, as `a\b.c` and `./a/b.c` are one. */
function spell(names: Iterable<string>, partsOf: (name: string) => string[]): Spelled[][] {
  const spelled = Array.from(new Set(names), (name) => ({ name, parts: partsOf(name.normalize()) }));
  return groupBy(spelled, ({ parts }) => parts.join("/"));
}

export type NameMatch = {
  /** For each listed name that was found, the spellings of its module. */
  readonly found: Matches;
  /** The listed names that could be any of several modules. */
  readonly doubtful: Matches;
  /** Whether classes were matched to files, which is less sure. */
  readonly byClass: boolean;
};

function matchBy(
  listed: readonly string[],
  names: readonly string[],
  partsOf: (name: string) => string[],
): NameMatch {
  const modules = spell(names, partsOf);
  const spellings = new Map(modules.map((same) => [same[0]!.name, same.map(({ name }) => name)]));
  const distinct = modules.map(([first]) => first!);
  const byClass = partsOf === classParts;
  const matches = [...matchSpelled(spell(listed, partsOf).flat(), distinct, byClass)];
  return {
    byClass,
    found: new Map(
      matches.flatMap(([name, own]) => (own.length === 1 ? [[name, spellings.get(own[0]!)!]] : [])),
    ),
    doubtful: new Map(matches.filter(([, own]) => own.length > 1)),
  };
}

/**
 * @example
 * matchNames(["src\\Cart.java"], ["/ci/shop/src/Cart.java", "/ci/shop/test/Cart.java"]).found;
 * // "src\\Cart.java" is "/ci/shop/src/Cart.java"
 */
export function matchNames(listed: readonly string[], names: readonly string[]): NameMatch {
  const byPath = matchBy(listed, names, pathParts);
  const triesClasses =
    byPath.found.size + byPath.doubtful.size === 0 && listed.some(isPath) !== names.some(isPath);
  return triesClasses ? matchBy(listed, names, classParts) : byPath;
}

// What the user chose to leave out of a repository, or to bring back.
import type { Given, Options } from "../base/options/option.js";
import { oneOrMore, text } from "../base/options/types.js";
import { count, listNames } from "../base/text.js";
import type { Unit } from "./code/find-functions.js";
import { DISMISSED, EXCLUDED, type Exclusion } from "./exclusion.js";
import { globMatcher } from "./globs.js";

const group = "Reading a repository:";
const globs = oneOrMore(
  text("glob", 'a glob such as "src/legacy", with no "!" before it', /^(?!!).{1,1000}$/),
);

export const CHOICE_OPTIONS = {
  exclude: { type: globs, group, help: "leave these files or folders out; may be repeated", config: true },
  include: {
    type: globs,
    group,
    help: "bring back files that would be left out; may be repeated",
    config: true,
  },
  dismiss: {
    type: oneOrMore(text("path:name", "a unit as PATH:NAME", /^[^:]+:.+$/)),
    group,
    help: "leave one unit out, such as src/cart.js:pay; may be repeated",
    config: true,
  },
} as const satisfies Options;

export type Choices = Given<typeof CHOICE_OPTIONS>;

const listOf = (value: string | readonly string[] = []): string[] => [value].flat();
const dismissals = ({ dismiss }: Choices): string[] =>
  listOf(dismiss).map((unit) => unit.replace(/^\.\//, ""));

/** Says whether a file was included, excluded or neither. Including wins. */
export function fileChooser({
  include,
  exclude,
}: Choices): (path: string) => "included" | typeof EXCLUDED | undefined {
  const [includes, excludes] = [listOf(include).map(globMatcher), listOf(exclude).map(globMatcher)];
  return (path) => {
    if (includes.some((matches) => matches(path))) return "included";
    return excludes.some((matches) => matches(path)) ? EXCLUDED : undefined;
  };
}

/** Gives a file's units less those that were dismissed, which it adds to `excluded`. */
export function unitChooser(
  choices: Choices,
  excluded: Exclusion[],
): (path: string, units: readonly Unit[]) => readonly Unit[] {
  const dismissed = new Set(dismissals(choices));
  return (path, units) => {
    if (dismissed.size === 0) return units;
    const gone = units.filter(({ name }) => dismissed.has(`${path}:${name}`));
    for (const { name } of gone) excluded.push({ path, name, reason: DISMISSED });
    return units.filter((unit) => !gone.includes(unit));
  };
}

/** What the choices left out, and which of them did nothing. `paths` are the whole repository's source files. */
export function choiceNotes(
  choices: Choices,
  paths: readonly string[],
  prefix: string,
  excluded: readonly Exclusion[],
): string[] {
  const files = excluded.filter(({ reason }) => reason === EXCLUDED).map(({ path }) => path);
  const units = excluded
    .filter(({ reason }) => reason === DISMISSED)
    .map(({ path, name }) => `${path}:${name}`);
  const idle = (flag: string, globs: Choices["exclude"]): string[] =>
    listOf(globs)
      .filter((glob) => !paths.some(globMatcher(glob)))
      .map(
        (glob) =>
          `${flag} ${JSON.stringify(glob)} matches no source file. Paths start at the repository's root.`,
      );
  const absent = dismissals(choices).filter((unit) => !units.includes(unit));
  const elsewhere = (unit: string): boolean =>
    !unit.startsWith(prefix) && paths.some((path) => unit.startsWith(`${path}:`));
  return [
    ...(files.length > 0
      ? [`--exclude left out ${count(files.length, "file")}: ${listNames(files, 5)}.`]
      : []),
    ...(units.length > 0
      ? [`--dismiss left out ${count(units.length, "unit")}: ${listNames([...new Set(units)], 20)}.`]
      : []),
    ...idle("--exclude", choices.exclude),
    ...idle("--include", choices.include),
    ...absent
      .filter((unit) => !elsewhere(unit))
      .map((unit) => `--dismiss ${JSON.stringify(unit)} names no measured unit.`),
  ];
}

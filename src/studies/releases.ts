import { InputError } from "../base/errors.js";
import { groupBy } from "../base/group.js";
import { listNames } from "../base/text.js";

type Release = { readonly name: string; readonly project: string };

/** Words for what comes before the version that they follow, the earliest first. */
const EARLY = ["init", "initial", "dev", "snapshot", "alpha", "beta", "milestone", "m", "pre", "rc"];

const piecesOf = (name: string): string[] =>
  (name.toLowerCase().match(/\d+|\p{L}+/gu) ?? []).filter((piece) => !["v", "r", "final"].includes(piece));

const isNumber = (piece: string): boolean => /^\d/.test(piece);

/** An early word, then the end of the name, then any other word, then a number. */
function classOf(piece: string | undefined): number {
  if (piece === undefined) return 0;
  if (EARLY.includes(piece)) return EARLY.indexOf(piece) - EARLY.length;
  return isNumber(piece) ? 2 : 1;
}

/**
 * Below 0 if `first` is the earlier release. 0 if the names do not say.
 *
 * @example
 * ["x-1.10", "x-init", "x-1.9", "x-1.10-rc1"].sort(compareReleases); // x-init, x-1.9, x-1.10-rc1, x-1.10
 */
export function compareReleases(first: string, second: string): number {
  const [a, b] = [piecesOf(first), piecesOf(second)];
  for (let i = 0; i < Math.max(a.length, b.length); i++) {
    const [one, other] = [a[i], b[i]];
    if (one === other) continue;
    const classes = classOf(one) - classOf(other);
    if (classes !== 0) return classes;
    // Letters count in 1.0a and 1.0b. Other words, such as old and new, have no order to rely on.
    if (!isNumber(one!)) return one!.length === 1 && other!.length === 1 ? one!.localeCompare(other!) : 0;
    if (Number(one) !== Number(other)) return Number(one) - Number(other);
  }
  return 0;
}

/** The releases of each project, the earliest first. */
export function releasesInOrder<R extends Release>(files: readonly R[]): R[][] {
  return groupBy(files, ({ project }) => project).map((group) => {
    const releases = group.toSorted((a, b) => compareReleases(a.name, b.name));
    const hasVersion = ({ name }: R): boolean =>
      piecesOf(name).some((piece) => ![0, 1].includes(classOf(piece)));
    const unclear = releases.findIndex(
      (later, i) =>
        i > 0 &&
        (compareReleases(releases[i - 1]!.name, later.name) >= 0 ||
          ![releases[i - 1]!, later].every(hasVersion)),
    );
    if (unclear < 0) return releases;
    const names = listNames(releases.slice(unclear - 1, unclear + 1).map(({ name }) => name));
    throw new InputError(
      `The names of ${names} do not say which release came first. Put a version or a date in each, as in ant-1.7.`,
    );
  });
}

// What changed, and is in no listed unit.
import { isSourcePath } from "../repository/code/languages.js";
import { otherLanguageOf } from "../repository/code/other-languages.js";
import { NOT_SOURCE } from "../repository/compare-units.js";
import { DISMISSED, type Exclusion } from "../repository/exclusion.js";
import { pathOf } from "../repository/history/list-changes.js";
import type { TouchedUnit } from "./changed-units.js";
import type { ReadChange, ReadFile } from "./read-change.js";

export const isAnySource = (path: string): boolean =>
  isSourcePath(path) || otherLanguageOf(path) !== undefined;

/** The changed source files that no unit accounts for, and those that have units and other changes too. */
export function unaccounted(
  { compared, files, past, code }: ReadChange,
  touched: readonly TouchedUnit[],
  prefix: string,
): { unread: Exclusion[]; outside: string[] } {
  const paths = new Set(touched.map(({ path }) => path));
  const listed = new Set(
    compared.units
      .map(({ file }) => file)
      .filter(({ before, after }) => [before, after].some((side) => side && paths.has(side.path))),
  );
  const outside = new Set(compared.outside);
  const dismissing = new Set(
    [...past.excluded, ...code.excluded].flatMap(({ path, name }) => (name ? [path] : [])),
  );
  const digestsOf = ({ files: measured }: typeof code): Map<string | undefined, string> =>
    new Map(measured.map(({ path, units }) => [path, units.map(({ digest }) => digest).join()]));
  const [olds, news] =
    compared.moved.length > 0 || touched.some(({ movedFrom }) => movedFrom !== null)
      ? [digestsOf(past), digestsOf(code)]
      : [];

  function reasonFor(file: ReadFile): string {
    const { before, after, hunks, diff } = file;
    if ((olds?.get(before?.path) ?? "") !== (news?.get(after?.path) ?? "")) return "functions were moved";
    if (outside.has(pathOf(file)))
      return before && after ? "changed outside any function" : "holds no function";
    if (hunks.length === 0) return before?.path === after?.path ? "no line changed" : "only renamed";
    if (diff.checksum === 0) return "only comments or layout";
    return dismissing.has(pathOf(file)) ? DISMISSED : "changed outside any function";
  }

  const skipped = compared.unread.flatMap(({ path, reason }) => {
    if (reason !== NOT_SOURCE) return [{ path, reason }];
    return isAnySource(path) && !path.startsWith(prefix) ? [{ path, reason: "outside this folder" }] : [];
  });
  const idle = [...files].flatMap(([key, file]) =>
    listed.has(key) ? [] : [{ path: pathOf(file), reason: reasonFor(file) }],
  );
  return {
    unread: [...skipped, ...idle],
    outside: [...listed]
      .filter((file) => file.before && file.after)
      .map(pathOf)
      .filter((path) => outside.has(path)),
  };
}

import { InputError } from "../base/errors.js";
import { listNames } from "../base/text.js";
import { termsOf } from "./adapt-columns.js";
import { isListed, isNamed } from "./column-names.js";
import { quote } from "./formats/table.js";
import type { ReadOptions } from "./table-options.js";

/** Refuses an option that names a column which none of the files has. */
export function checkNamedColumns(
  files: readonly string[],
  names: readonly string[],
  options: ReadOptions,
): void {
  const { label, size, id, project, date, map = [], ignore = [], keep = [] } = options;
  const asked = {
    label: [label],
    size: size === undefined || isNamed(size, ...names) ? [] : [...termsOf(size), size],
    id: [id],
    project: [project],
    date: [date],
    map: map.flatMap((pair) => pair.split("=")),
    ignore,
    keep,
  };
  for (const [flag, own] of Object.entries(asked)) {
    const isPresent = (one: string): boolean =>
      own === ignore || own === keep ? names.some((name) => isListed(name, [one])) : isNamed(one, ...names);
    const absent = own.find((one) => one !== undefined && !isPresent(one));
    if (absent === undefined || files.length === 0) continue;
    throw new InputError(
      `--${flag} names ${quote(absent)}, which is no column of ${listNames(files, 3, "or")}. The columns are ${listNames(names, 40)}.`,
    );
  }
}

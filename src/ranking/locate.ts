import { InputError } from "../base/errors.js";
import { nearestName } from "../base/nearest.js";
import { listNames } from "../base/text.js";
import type { Snapshot, TrackedFunction } from "../mining/tracked.js";
import type { UnitKind } from "./groups.js";

/** A row of a ranking. `member` is the place of one of its functions. */
export type Located = { readonly unit: UnitKind; readonly member: number; readonly notes: readonly string[] };

/** Splits `src/cart.js:12` or `src/cart.js:Cart.total`. A name may hold colons, and a Windows path starts with one. */
export function splitPlace(place: string): { path: string; within: string | undefined } {
  const [, path, within] = /^((?:[A-Za-z]:[\\/])?[^:]*)(?::(.+))?$/s.exec(place) ?? [];
  return { path: path ?? place, within };
}

/** Of the units that have a line, the narrowest. */
function atLine(units: readonly TrackedFunction[], line: number): TrackedFunction | undefined {
  const owning = units.filter(({ spans }) => spans.some(([first, last]) => first <= line && line <= last));
  return owning.sort((a, b) => a.endLine - a.startLine - (b.endLine - b.startLine))[0];
}

function inFile({ functions }: Snapshot, path: string, within: string | undefined): Located {
  const units = functions.filter(({ file }) => file.path === path);
  const whole = { unit: "file", member: functions.indexOf(units[0]!), notes: [] } as const;
  if (within === undefined) return whole;
  // Editors and compilers add a column.
  const line = /^(\d+)(?::\d+)?$/.exec(within)?.[1];
  const unit = line
    ? atLine(units, Number(line))
    : (units.find(({ name }) => name === within) ?? units.find(({ name }) => name.endsWith(`.${within}`)));
  if (unit) return { unit: "function", member: functions.indexOf(unit), notes: [] };
  if (line)
    return { ...whole, notes: [`Line ${line} of ${path} lies in no function, so this explains the file.`] };
  const nearest = nearestName(
    within,
    units.map(({ name }) => name),
  );
  throw new InputError(
    `${path} has no function ${JSON.stringify(within)}.${nearest ? ` Did you mean ${JSON.stringify(nearest)}?` : ""}`,
  );
}

/** Finds the first of `paths` that is a ranked file or folder, or else the only file whose path ends in the last. */
export function locate(snapshot: Snapshot, paths: readonly string[], within: string | undefined): Located {
  const { functions, files, excluded } = snapshot;
  const ranked = new Set(functions.map(({ file }) => file.path));
  for (const path of paths) {
    if (ranked.has(path)) return inFile(snapshot, path, within);
    const reason = excluded.find((each) => each.path === path && each.name === undefined)?.reason;
    if (reason) throw new InputError(`${path} is not ranked, because it was left out as: ${reason}.`);
    if (files.some((file) => file.path === path)) throw new InputError(`${path} has no function to rank.`);
    const member = functions.findIndex(({ file }) => file.path.replace(/\/?[^/]*$/, "") === path);
    if (member >= 0) return { unit: "folder", member, notes: [] };
    if ([...ranked].some((file) => file.startsWith(path && `${path}/`)))
      throw new InputError(
        `No function lies directly in ${path || "."}. "faultcast scan --unit folder" lists the folders that have some.`,
      );
  }
  const typed = paths.at(-1)!;
  const alike = [...ranked].filter((path) => path.endsWith(`/${typed}`));
  if (alike.length === 1) return inFile(snapshot, alike[0]!, within);
  const nearest = alike.length > 0 ? listNames(alike, 4, "or") : nearestName(typed, [...ranked]);
  const where = snapshot.revision ? " in the commit that was read" : "";
  throw new InputError(
    `There is no source file ${JSON.stringify(typed)}${where}.${nearest ? ` Did you mean ${nearest}?` : ""}`,
  );
}

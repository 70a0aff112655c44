// Gives the labels of --labels to the tables that they are meant for.
import { InputError } from "../../base/errors.js";
import { count, listNames } from "../../base/text.js";
import type { Reading } from "../build-project.js";
import { isFamiliarName, isNamed } from "../column-names.js";
import { quote } from "../formats/table.js";
import { labelsOf } from "../labels.js";
import { describeProject } from "../project.js";
import { matchNames, type NameMatch } from "./match-names.js";
import type { Entry, LabelFile } from "./read-label-file.js";

/** The column of a table and the list of the label file that agree on the most names. */
type Join = NameMatch & {
  readonly reading: Reading;
  readonly column: NonNullable<Reading["names"]>[number];
  readonly list: readonly Entry[];
  /** The entries that name a row. */
  readonly used: readonly Entry[];
};

const some = (names: Iterable<string>): string => listNames([...new Set(names)].map(quote), 3);

function bestJoin(reading: Reading, { lists }: LabelFile): Join | undefined {
  const { name, group, ids } = reading.project;
  const isOwn = ({ project }: Entry): boolean =>
    !project || group === undefined || isNamed(project, name, group);
  const joins = (reading.names ?? [{ name: "ids", cells: ids }]).flatMap((column) =>
    lists.map((list): Join => {
      const own = list.filter(isOwn);
      const match = matchNames(
        own.map((entry) => entry.name),
        column.cells,
      );
      return { ...match, reading, column, list, used: own.filter((entry) => match.found.has(entry.name)) };
    }),
  );
  const reach = ({ found, doubtful }: Join): number => found.size + doubtful.size / 2;
  return joins
    .filter((join) => reach(join) > 0)
    .sort((a, b) => reach(b) - reach(a) || Number(a.byClass) - Number(b.byClass))[0];
}

function countsByModule({ reading, used, found, doubtful }: Join, { path }: LabelFile): Map<string, number> {
  for (const [name, modules] of doubtful) {
    throw new InputError(
      `${path}: ${quote(name)} could be ${listNames(modules.map(quote), 3, "or")} in ${describeProject(reading.project)}. Give more of its path.`,
    );
  }
  const counts = new Map<string, number>();
  for (const { name, bugs } of used.filter((entry) => !Number.isNaN(entry.bugs))) {
    for (const module of found.get(name)!) {
      const earlier = counts.get(module) ?? bugs;
      if (earlier > 0 !== bugs > 0)
        throw new InputError(`${path} calls ${quote(name)} both defective and clean. Keep one row for it.`);
      counts.set(module, Math.max(earlier, bugs));
    }
  }
  return counts;
}

function labelled(join: Join, file: LabelFile): Reading {
  const { reading, column } = join;
  const counts = countsByModule(join, file);
  const bugs = Float64Array.from(column.cells, (cell) => counts.get(cell) ?? (file.onlyDefective ? 0 : NaN));
  const listed = column.cells.filter((cell) => counts.has(cell)).length;
  const rest = `${count(bugs.length - listed, "other row")} ${file.onlyDefective ? "count as clean" : "have no label"}`;
  const replaced = reading.columns.find(({ role }) => role === "label");
  const notes = [
    `${file.path} labels ${count(listed, "row")}, by the column ${quote(column.name)}${listed < bugs.length ? `; ${rest}` : ""}.`,
    listed > counts.size &&
      `several rows have one name in ${quote(column.name)}, and each gets that name's label.`,
    replaced && `${file.path} takes the place of its own label, ${replaced.name}.`,
  ].flatMap((note) => (note ? `${describeProject(reading.project)}: ${note}` : []));
  const project = {
    ...reading.project,
    bugs: undefined,
    ...labelsOf(bugs),
    notes: [...reading.project.notes, ...notes],
  };
  const columns = reading.columns.map((own) =>
    own === replaced ? ({ ...own, role: "outcome", reason: "--labels gives the labels" } as const) : own,
  );
  return { ...reading, project, columns };
}

const isHeading = ({ name, isFirst }: Entry): boolean =>
  isFirst === true && (isFamiliarName(name) || /^[\p{L}_]+(?:[ _]\p{L}+)+:?$|^\p{L}+s:?$/u.test(name));

function fileNotes(joins: readonly Join[], { path }: LabelFile): string[] {
  const used = joins.flatMap((join) => join.used);
  const isUsed = new Set(used);
  const strays = [...new Set(joins.map(({ list }) => list))]
    .flat()
    .filter((one) => !isUsed.has(one) && !isHeading(one));
  const names = new Set(strays.map(({ name }) => name));
  const tables = listNames(
    joins.map(({ reading }) => describeProject(reading.project)),
    3,
  );
  return [
    names.size > 0 &&
      `${path}: found no row for ${count(names.size, "name")}: ${listNames([...names].map(quote), 10)}.`,
    isUsed.size < used.length &&
      `${path}: the same names label rows in several of ${tables}. A --manifest can give each table a list of its own.`,
  ].filter((note) => note !== false);
}

function refuseNoMatch({ path, lists }: LabelFile, readings: readonly Reading[]): never {
  const { project, names } = readings[0]!;
  const own = names?.length === 0 ? "has no column of names" : `has ${some(project.ids.slice(0, 3))}`;
  const listed = (lists[0] ?? []).filter((entry) => !isHeading(entry)).slice(0, 3);
  throw new InputError(
    `No name in ${path} matches a row: it has ${some(listed.map(({ name }) => name)) || "none"}, and ` +
      `${describeProject(project)} ${own}. --id names the column to match by.`,
  );
}

const withNotes = (reading: Reading, notes: readonly string[]): Reading => ({
  ...reading,
  project: { ...reading.project, notes: [...reading.project.notes, ...notes] },
});

/**
 * The labels go to the tables that have none. Where all have some, they replace those of the `target`, or else of
 * every table. A target that has the same modules as a table that is learned from is a later release, so they skip it.
 */
export function joinLabels(readings: readonly Reading[], file: LabelFile, target?: Reading): Reading[] {
  const bare = readings.filter(({ project }) => project.labels === null);
  const meant = bare.length > 0 ? bare : target ? [target] : readings;
  const all = meant.flatMap((reading) => bestJoin(reading, file) ?? []);
  if (all.length === 0) refuseNoMatch(file, meant);
  const taught = new Set(all.flatMap(({ reading, used }) => (reading === target ? [] : used)));
  const joins = all.filter(
    ({ reading, used }) => reading !== target || !used.some((entry) => taught.has(entry)),
  );
  const notes = [...file.notes, ...fileNotes(joins, file)];
  return readings.map((reading) => {
    const join = joins.find((own) => own.reading === reading);
    if (join) return withNotes(labelled(join, file), notes);
    if (!meant.includes(reading)) return reading;
    const why = all.some((own) => own.reading === reading)
      ? "labels the rows that are learned from"
      : "names none of its rows";
    return withNotes(reading, [
      `${describeProject(reading.project)}: has no labels, since ${file.path} ${why}.`,
    ]);
  });
}

import { realpath, stat } from "node:fs/promises";
import { basename } from "node:path";
import { InputError } from "../base/errors.js";
import { adaptColumns, renameOptions, renamingsOf } from "./adapt-columns.js";
import { buildProject, type Reading } from "./build-project.js";
import { checkNamedColumns } from "./check-columns.js";
import { isNamed } from "./column-names.js";
import { withoutDuplicates } from "./duplicates.js";
import { readTable, STANDARD_INPUT } from "./formats/read-table.js";
import { quote } from "./formats/table.js";
import { inMemory } from "./in-memory.js";
import { joinLabels } from "./join/join-labels.js";
import { readLabelFile } from "./join/read-label-file.js";
import { TABLE_EXTENSION } from "./list-tables.js";
import { readManifest } from "./manifest.js";
import { nameByFolders } from "./namesakes.js";
import { describeProject, type Project } from "./project.js";
import { readFolder } from "./read-folder.js";
import { buildProjects, nameByTables } from "./split-projects.js";
import { onlyModules } from "./spreadsheet-rows.js";
import type { ReadOptions } from "./table-options.js";

export type { ReadOptions };

/** A file, a folder of files, or a project that is already in memory. */
export type Input = string | Project;

/** Reads files with one set of options, and remembers their columns to check the options against. */
export type TableReader = {
  /** Reads a target, as one table whatever `project` names. It has no labels if it lacks the column that `label` names. */
  readonly readOne: (input: Input) => Promise<Reading>;
  /** Reads sources. One that lacks the column that `label` names has its label found by name. */
  readonly readMany: (inputs: readonly Input[]) => Promise<Reading[]>;
  /** Gives the labels of --labels to the tables of one command. `target` is among them. */
  readonly label: (readings: readonly Reading[], target?: Reading) => Reading[];
  /** Throws if an option names a column that none of the files had. */
  readonly checkOptions: (checked?: ReadOptions) => void;
};

const PIPED = "standard input";

/** `needed` are the names under which a model knows its metrics. */
export async function openTableReader(
  options: ReadOptions,
  needed: readonly string[] = [],
): Promise<TableReader> {
  const manifest = options.manifest === undefined ? null : await readManifest(options.manifest);
  const labelFile = options.labels === undefined ? null : await readLabelFile(options.labels, options);
  const renamings = renamingsOf(options.map, needed);
  const files: string[] = [];
  const names = new Set(labelFile?.label === undefined ? [] : [labelFile.label]);

  async function read(input: Input, isTarget: boolean): Promise<Reading[]> {
    if (typeof input !== "string") return [inMemory(input, options)];
    const piped = input === STANDARD_INPUT;
    if (piped && files.includes(PIPED)) throw new InputError("Only one table can come from standard input.");
    const source = piped
      ? { name: PIPED, path: null }
      : { name: basename(input).replace(TABLE_EXTENSION, ""), path: input };
    const listed = manifest?.(input);
    const { size = listed?.size, label = listed?.label, labels = listed?.labels } = options;
    const own = renameOptions({ ...options, size, label, labels }, renamings);
    const guessLabel = own.label === undefined || (!isTarget && options.label !== undefined);
    const written = onlyModules(await readTable(input, { ...options, size, label }));
    const table = adaptColumns(written, renamings, own.size);
    const readings = isTarget
      ? [buildProject(table, source, own, guessLabel)]
      : buildProjects(table, source, own, guessLabel);
    files.push(describeProject(source));
    for (const { name } of [...written.columns, ...table.columns]) if (name) names.add(name);
    if (size !== undefined && table.columns.length > written.columns.length) names.add(size);
    return labels === undefined || labelFile
      ? readings
      : joinLabels(readings, await readLabelFile(labels, own));
  }

  const readSource = (input: Input): Promise<Reading[]> => read(input, false);

  async function readMany(inputs: readonly Input[]): Promise<Reading[]> {
    const byFile = new Map<unknown, Reading>();
    for (const input of inputs) {
      // What is wrong with a path that cannot be examined is said when it is read.
      const isFolder = typeof input === "string" && (await stat(input).catch(() => null))?.isDirectory();
      for (const reading of isFolder
        ? await readFolder(input, readSource, options.labels)
        : await readSource(input)) {
        const { path } = reading.file ?? reading.project;
        const file = typeof input === "string" && path !== null && (await realpath(path).catch(() => path));
        const key = file ? `${file}\0${reading.project.path === null ? reading.project.name : ""}` : reading;
        const earlier = byFile.get(key);
        const notes = earlier && [
          ...earlier.project.notes,
          `${describeProject(earlier.project)}: was given twice, and counts once.`,
        ];
        byFile.set(key, notes ? { ...earlier, project: { ...earlier.project, notes } } : reading);
      }
    }
    const readings = [...byFile.values()];
    const named = nameByFolders(nameByTables(readings));
    return readings.map((reading, i) => ({ ...reading, project: named[i]! }));
  }

  return {
    readOne: async (input) => (await read(input, true))[0]!,
    readMany,
    label: (readings, target) => (labelFile ? joinLabels(readings, labelFile, target) : [...readings]),
    checkOptions: (checked = options) => checkNamedColumns(files, [...names], checked),
  };
}

/** Any table of a study may be a target, and would be scored on another column than the one that was asked for. */
function refuseOtherLabel({ project, columns }: Reading, asked: string | undefined): void {
  const used = columns.find(({ role }) => role === "label")?.name;
  if (asked === undefined || used === undefined || isNamed(used, asked)) return;
  throw new InputError(
    `--label names ${quote(asked)}, which is no column of ${describeProject(project)}. If ${quote(used)} is ` +
      "its label, rename that column, or give each file's label in the label_column of a --manifest.",
  );
}

const finish = ({ project }: Reading, { dedupe }: ReadOptions): Project =>
  dedupe ? withoutDuplicates(project) : project;

/** Reads one table; "-" is standard input. It may lack the label that `options` names, as a target often does. */
export async function readProject(path: string, options: ReadOptions = {}): Promise<Project> {
  const reader = await openTableReader(options);
  return finish(reader.label([await reader.readOne(path)])[0]!, options);
}

/** Reads files and folders, and passes projects through. A column that `options` names must be in some file. */
export async function readProjects(inputs: readonly Input[], options: ReadOptions = {}): Promise<Project[]> {
  const reader = await openTableReader(options);
  const read = await reader.readMany(inputs);
  reader.checkOptions();
  const readings = reader.label(read);
  for (const reading of options.labels === undefined ? readings : [])
    refuseOtherLabel(reading, options.label);
  return readings.map((reading) => finish(reading, options));
}

export type ProblemInputs = {
  readonly sources?: readonly Input[] | undefined;
  readonly known?: Input | undefined;
  readonly target?: Input | undefined;
  /** The metrics of a saved model, which --map must not rename. */
  readonly needed?: readonly string[] | undefined;
};

export type ProblemProjects = {
  readonly sources: readonly Project[];
  readonly known: Project | null;
  readonly target: Project | null;
};

/**
 * Reads the tables of one prediction together, so that an option may name a column that only some have.
 * The target keeps its duplicate rows, as each of its rows gets a score.
 */
export async function readProblem(
  inputs: ProblemInputs,
  options: ReadOptions = {},
): Promise<ProblemProjects> {
  const reader = await openTableReader({ ...options, forOwnUse: true }, inputs.needed);
  const read = await reader.readMany(inputs.sources ?? []);
  const sourceCount = read.length;
  for (const input of [inputs.known, inputs.target])
    if (input !== undefined) read.push(await reader.readOne(input));
  // With a saved model there are no sources, and the other options may have been meant for them.
  reader.checkOptions(sourceCount > 0 || !inputs.needed ? options : { id: options.id });
  const readings = reader.label(read, inputs.target === undefined ? undefined : read.at(-1));
  const sources = readings.slice(0, sourceCount).map((reading) => finish(reading, options));
  const known = inputs.known === undefined ? null : finish(readings[sourceCount]!, options);
  const target = inputs.target === undefined ? null : readings.at(-1)!.project;
  if (target === null) return { sources, known, target };
  const named = nameByFolders([...sources, target]);
  return { sources: named.slice(0, -1), known, target: named.at(-1)! };
}

import { basename, dirname, resolve } from "node:path";
import { InputError } from "../base/errors.js";
import { groupBy } from "../base/group.js";
import { count, listNames } from "../base/text.js";
import { findDuplicates } from "../tables/duplicates.js";
import { groupProjects } from "../tables/group-projects.js";
import { describeProject, mergeNotes, type Project } from "../tables/project.js";
import { readProjects, type Input, type ReadOptions } from "../tables/read-project.js";
import { studyProject, type StudyProject } from "./study-project.js";

/** Files of one name get as much of their paths as tells them apart. */
function distinctName(project: Project, all: readonly Project[]): string {
  const namings = [
    ({ name }: Project) => name,
    ({ name, path }: Project) => (path ? `${basename(dirname(resolve(path)))}/${name}` : name),
    describeProject,
  ];
  const naming = namings.find((nameOf) =>
    all.every((other) => other === project || nameOf(other) !== nameOf(project)),
  );
  if (!naming) throw new InputError(`Two projects are named ${project.name}. Give each its own name.`);
  return naming(project);
}

function refuseCopies(projects: readonly StudyProject[]): void {
  const copies = groupBy(projects, ({ hash }) => hash).find((same) =>
    same.some(({ project }) => project !== same[0]!.project),
  );
  if (!copies) return;
  const names = listNames(copies.map(({ data }) => describeProject(data)));
  throw new InputError(`${names} hold the same rows, so one would train for the other. Keep one of them.`);
}

function groupingNote(projects: readonly StudyProject[]): string {
  const groups = groupBy(projects, ({ project }) => project);
  const several = groups.filter((releases) => releases.length > 1);
  if (several.length === 0) return `Each of the ${projects.length} files is taken as a project of its own.`;
  const listed = several.map(
    (releases) => `${releases[0]!.project} (${releases.map(({ name }) => name).join(", ")})`,
  );
  return (
    `${projects.length} files make ${count(groups.length, "project")}. Releases of one never train for each other: ` +
    `${listNames(listed, Infinity)}. --manifest sets another grouping.`
  );
}

function labelNotes({ name, rows, defective, data }: StudyProject): string[] {
  const unlabelled = data.labels!.filter((label) => label === null).length;
  const lacks = defective === 0 ? "defective" : defective + unlabelled === rows ? "clean" : null;
  return [
    ...(unlabelled > 0
      ? [`${name}: ${count(unlabelled, "row")} with no label left out of the measures.`]
      : []),
    ...(lacks ? [`${name} has no ${lacks} row, so AUC and most other measures are undefined on it.`] : []),
  ];
}

/** Says where rows are repeated, which shapes the folds. */
export function duplicateNotes(projects: readonly StudyProject[]): string[] {
  const repeated = projects.flatMap(({ name, rows, data }) => {
    const copies = rows - findDuplicates(data).distinct.length;
    return copies > 0 ? `${name} (${copies} of ${rows})` : [];
  });
  if (repeated.length === 0) return [];
  return [
    `Duplicate rows stay in one fold with the row that they repeat, in ${listNames(repeated, 5)}. --dedupe drops them.`,
  ];
}

export type StudyData = {
  /** By name, so that the order in which files are given changes nothing. */
  readonly projects: readonly StudyProject[];
  readonly notes: readonly string[];
  /** Which files are releases of one project, in words. */
  readonly grouping: string;
};

export async function readStudy(
  inputs: readonly Input[],
  options: ReadOptions,
  { dated = false }: { dated?: boolean } = {},
): Promise<StudyData> {
  if (inputs.length === 0) throw new InputError("Name the files, or the folder, to study.");
  const read = await readProjects(inputs, { ...options, forOwnUse: true });
  const { groups, notes } = await groupProjects(read, options);
  const projects = read
    .map((data, i) =>
      studyProject(dated ? data : { ...data, dates: undefined }, distinctName(data, read), groups[i]!),
    )
    .sort((a, b) => (a.name < b.name ? -1 : 1));
  refuseCopies(projects);
  return {
    projects,
    notes: [...mergeNotes(read), ...notes, ...projects.flatMap(labelNotes)],
    grouping: groupingNote(projects),
  };
}

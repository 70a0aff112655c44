// The tables on which a method's contract is checked.
import { takeColumns, toRows } from "../../math/matrix.js";
import type { Project } from "../../tables/project.js";
import { generatedProject, projectOf } from "./generated.js";

/** What a case changes of the usual tables. */
export type Case = {
  readonly sources?: readonly Project[];
  readonly target?: Project;
  readonly known?: Project;
};

const [alpha, beta] = [generatedProject("alpha"), generatedProject("beta", { rows: 90 })];
const gamma = generatedProject("gamma", { rows: 80 });

export const SOURCES: readonly Project[] = [alpha, beta];
export const TARGET: Project = gamma;
export const KNOWN: Project = generatedProject("gamma-known", { rows: 25 });

function reorder(project: Project, columns: readonly number[]): Project {
  return { ...project, metrics: columns.map((j) => project.metrics[j]!), x: takeColumns(project.x, columns) };
}

const changed = (project: Project, change: (row: number[], i: number) => number[]): Project =>
  projectOf(project.name, toRows(project.x).map(change), project.labels);

const firstRows = (project: Project, count: number): Project =>
  projectOf(project.name, toRows(project.x).slice(0, count), project.labels!.slice(0, count));

const withDefects = (project: Project, count: number): Project => ({
  ...project,
  labels: project.labels!.map((_, i) => i < count),
});

export const FLIPPED: Case = { target: { ...gamma, labels: gamma.labels!.map((label) => !label) } };

export const UNLABELLED: Case = { target: { ...gamma, labels: null } };

export const REORDERED: Case = {
  sources: [reorder(alpha, [5, 4, 3, 2, 1, 0]), reorder(beta, [1, 0, 3, 2, 5, 4])],
  target: reorder(gamma, [2, 3, 4, 5, 0, 1]),
};

/** These must give finite scores. */
export const AWKWARD: Readonly<Record<string, Case>> = {
  "three defective rows": { sources: [withDefects(alpha, 3)] },
  "one defective row": { sources: [withDefects(alpha, 1)] },
  "one clean row": { sources: [withDefects(alpha, 119)] },
  "constant columns": {
    sources: [changed(alpha, (row) => row.with(1, 7).with(2, 0))],
    target: changed(gamma, (row) => row.with(1, 7).with(3, 0.1)),
  },
  "all rows equal": {
    sources: [changed(alpha, (row) => row.fill(3))],
    target: changed(gamma, (row) => row.fill(3)),
  },
  "fewer rows than components": {
    sources: [withDefects(firstRows(alpha, 4), 2)],
    target: firstRows(gamma, 3),
  },
  "a one-row target": { target: firstRows(gamma, 1) },
  "one metric": { sources: [changed(alpha, ([loc]) => [loc!])], target: changed(gamma, ([loc]) => [loc!]) },
  "negative values": { target: changed(gamma, (row) => row.map((value, j) => (j > 0 ? -value : value))) },
  "a target far from the sources": { target: changed(gamma, (row) => row.map((value) => 1e9 + value)) },
};

/** These may give a clear error instead. */
export const EXTREME: readonly Case[] = [1e-300, 1e90, 1e300].flatMap((factor) => {
  const scaled = (project: Project): Project =>
    changed(project, (row, i) => row.map((value) => (i % 3 ? value : value * factor)));
  return [
    { sources: [scaled(alpha)] },
    { target: scaled(gamma) },
    { sources: [scaled(alpha)], target: scaled(gamma) },
  ];
});

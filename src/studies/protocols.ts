import { InputError } from "../base/errors.js";
import { groupBy } from "../base/group.js";
import { groupDigits } from "../base/text.js";
import { FOLDS } from "../math/folds.js";
import { sum } from "../math/vector.js";
import type { Protocol } from "./evaluate-result.js";
import { releasesInOrder } from "./releases.js";
import type { StudyProject } from "./study-project.js";
import type { Arm, Design } from "./trial.js";

export type Split = {
  /** What the results call the sources. */
  readonly source: string;
  readonly sources: readonly StudyProject[];
  readonly target: StudyProject;
};

type Splitter = (projects: readonly StudyProject[]) => Split[];

const othersOf = (projects: readonly StudyProject[], { project }: StudyProject): StudyProject[] =>
  projects.filter((other) => other.project !== project);

const leaveOneOut: Splitter = (projects) =>
  projects.map((target) => ({ source: "others", sources: othersOf(projects, target), target }));

const pairs: Splitter = (projects) =>
  projects.flatMap((source) =>
    othersOf(projects, source).map((target) => ({ source: source.name, sources: [source], target })),
  );

const alone: Splitter = (projects) =>
  projects.map((target) => ({ source: target.name, sources: [], target }));

const nextRelease: Splitter = (projects) =>
  releasesInOrder(projects).flatMap((releases) =>
    releases.slice(1).map((target, i) => ({ source: releases[i]!.name, sources: [releases[i]!], target })),
  );

export const PROTOCOLS: Readonly<Record<Protocol, { readonly split: Splitter; readonly design: Design }>> = {
  "leave-one-project-out": { split: leaveOneOut, design: "whole" },
  pairs: { split: pairs, design: "whole" },
  "pairs-pooled": { split: pairs, design: "pooled" },
  within: { split: alone, design: "within" },
  "next-release": { split: nextRelease, design: "later" },
  forward: { split: alone, design: "forward" },
  bootstrap: { split: alone, design: "bootstrap" },
};

export const crossesProjects = (protocol: Protocol): boolean =>
  [leaveOneOut, pairs].includes(PROTOCOLS[protocol].split);

export const hasFolds = (design: Design): boolean => !["whole", "later", "bootstrap"].includes(design);

/** Every run's measures stay in memory, at about 2 kB each. */
const MOST_RUNS = 1_000_000;
/** Every split lists its sources. */
const MOST_PAIRS = 5_000_000;

export const runsOf = ({ design, folds = FOLDS }: Pick<Arm, "design" | "folds">): number =>
  hasFolds(design) ? folds : 1;

export function checkRuns(runs: number): void {
  if (runs <= MOST_RUNS) return;
  throw new InputError(
    `This study has ${groupDigits(runs)} runs, and the limit is ${groupDigits(MOST_RUNS)}. Use fewer repeats, methods or files.`,
  );
}

/** Refuses a study that is too large by counting its splits, before any is made. */
export function checkStudySize(
  protocol: Protocol,
  projects: readonly StudyProject[],
  runsPerSplit: number,
): void {
  const { split } = PROTOCOLS[protocol];
  const files = projects.length;
  const crossings = sum(
    groupBy(projects, ({ project }) => project).map(({ length }) => length * (files - length)),
  );
  checkRuns((split === pairs ? crossings : files) * runsPerSplit);
  if (!crossesProjects(protocol) || crossings <= MOST_PAIRS) return;
  throw new InputError(
    `This study has ${groupDigits(crossings)} pairs of a source and a target, and the limit is ${groupDigits(MOST_PAIRS)}. Use fewer files.`,
  );
}

// What each protocol needs of the options and the data, and what it has to say about them.
import { InputError } from "../base/errors.js";
import { listNames } from "../base/text.js";
import { FOLDS } from "../math/folds.js";
import type { DecisionOptions } from "../methods/method-options.js";
import { hashCommand, type Program } from "../methods/own/program.js";
import { requireDates } from "../tables/dates.js";
import type { Protocol } from "./evaluate-result.js";
import { crossesProjects, hasFolds, PROTOCOLS } from "./protocols.js";
import { duplicateNotes, type StudyData } from "./read-study.js";
import { releasesInOrder } from "./releases.js";
import type { Arm } from "./trial.js";

type Cuts = Pick<Arm, "folds" | "gap">;

export function designOf(protocol: Protocol, { folds, gap }: Cuts): Pick<Arm, "design"> & Cuts {
  const { design } = PROTOCOLS[protocol];
  if (design === "forward") return { design, folds: folds ?? FOLDS, gap: gap ?? 0 };
  if (gap !== undefined)
    throw new InputError(`--gap belongs to --protocol forward, and this is ${protocol}.`);
  if (!hasFolds(design)) {
    if (folds === undefined) return { design };
    const advice =
      design === "bootstrap" ? "--repeats sets its samples" : "within, pairs-pooled and forward have";
    throw new InputError(`${protocol} has no --folds: ${advice}.`);
  }
  if (folds === 1) throw new InputError(`${protocol} needs --folds of 2 or more.`);
  return { design, folds: folds ?? FOLDS };
}

export function checkProtocol(protocol: Protocol, { projects }: StudyData): void {
  const names = listNames(
    projects.map(({ name }) => name),
    4,
  );
  const distinct = new Set(projects.map(({ project }) => project)).size;
  if (crossesProjects(protocol) && distinct === 1) {
    throw new InputError(
      `${protocol} needs two projects or more, and ${names} ${projects.length === 1 ? "is" : "are releases of"} one. ` +
        "Add another, use --protocol within, or regroup with --manifest or --project.",
    );
  }
  if (protocol === "next-release" && distinct === projects.length) {
    throw new InputError(
      `next-release needs two releases of one project, such as ant-1.6 and ant-1.7, and has only ${names}. --manifest sets another grouping.`,
    );
  }
  if (protocol === "forward") for (const { data } of projects) requireDates(data);
}

function releaseNotes({ projects }: StudyData): string[] {
  const all = releasesInOrder(projects).map((releases) => releases.map(({ name }) => name));
  const chains = all.filter(({ length }) => length > 1).map((names) => names.join(" → "));
  const single = all.filter(({ length }) => length === 1).flat();
  return [
    `Each release trains for the next: ${chains.join("; ")}.`,
    ...(single.length > 0 ? [`Left out, as the only release of a project: ${listNames(single)}.`] : []),
  ];
}

function dateNote({ projects }: StudyData): string {
  const columns = new Set(projects.map(({ data }) => JSON.stringify(data.dates!.name)));
  return `The periods follow the dates in ${listNames([...columns])}. Training leaves out the rows that a period repeats.`;
}

export function protocolNotes(
  protocol: Protocol,
  data: StudyData,
  { costRatio, confidence }: DecisionOptions,
  programs: readonly Program[],
): string[] {
  const { design } = PROTOCOLS[protocol];
  const notes = crossesProjects(protocol) ? [data.grouping] : [];
  if (design === "later") notes.push(...releaseNotes(data));
  else if (design === "forward") notes.push(dateNote(data));
  else if (design !== "whole") notes.push(...duplicateNotes(data.projects));
  if (design !== "pooled" && costRatio !== undefined) {
    notes.push("Only pairs-pooled calibrates the scores, so here --cost-ratio moves the threshold roughly.");
  }
  if (["whole", "later"].includes(design) && confidence !== undefined) {
    notes.push(
      "With no target labels the verdicts rest on the sources' labels: coverage is measured, not promised.",
    );
  }
  if (programs.length > 0 && (confidence !== undefined || (design === "pooled" && costRatio !== undefined))) {
    notes.push(
      "A program runs once for each fit, so its scores are not calibrated, and it gives no verdicts.",
    );
  }
  for (const { name } of programs.filter(({ command, sha256 }) => hashCommand(command) !== sha256))
    notes.push(
      `A file that the command of ${name} names changed while the study ran, so no later run reuses its trials.`,
    );
  return notes;
}

import { existsSync } from "node:fs";
import { posix, relative, resolve, sep } from "node:path";
import { realPath } from "../base/inputs.js";
import { spare } from "../base/job-files.js";
import type { Given, Options, Settled } from "../base/options/option.js";
import { text } from "../base/options/types.js";
import type { Subject } from "../mining/measure-subject.js";
import { editsOverTime, knowersOf } from "../ranking/activity.js";
import { groupFunctions } from "../ranking/groups.js";
import { listUnits } from "../ranking/list-units.js";
import { locate, splitPlace } from "../ranking/locate.js";
import type { ExplainResult } from "../ranking/results.js";
import { findCompanions, type Companion } from "../repository/companions.js";
import { repositoryFiles } from "../repository/repository-files.js";
import { withConfig } from "./config.js";
import { defineOperation } from "./operation.js";
import { OUTPUT_OPTIONS } from "./output-options.js";
import { RANKING_OPTIONS, rankRepository } from "./rank-repository.js";
import { REPO } from "./repository-options.js";

const { argument: _, ...REPO_FLAG } = REPO;

const OPTIONS = {
  path: {
    type: text("path[:line]"),
    help: "a file or a folder, or a function as FILE:LINE or FILE:NAME",
    argument: true,
    required: true,
  },
  repo: { ...REPO_FLAG, help: "the repository that the path lies in" },
  ...RANKING_OPTIONS,
  ...OUTPUT_OPTIONS,
} as const satisfies Options;

export type ExplainOptions = Given<typeof OPTIONS>;

const MOST_ROWS = 5;
const CLOSE = { together: 3, share: 0.3 };

/** The top of the repository, since a rank is one among all of it. With no --repo, that of a path that exists. */
function rootOf(repo: string, path: string): string {
  const own = repo === REPO.default && existsSync(path) ? repositoryFiles(path).folder : repo;
  return existsSync(resolve(own, ".git")) ? own : repositoryFiles(repo).folder;
}

async function companionsOf({ reader, snapshot: { past } }: Subject, path: string): Promise<Companion[]> {
  if (!reader || !past || typeof past === "string") return [];
  const companions = await findCompanions(reader, past.outline.graph, [path], CLOSE);
  await reader.cache.save();
  return companions.slice(0, MOST_ROWS);
}

async function explain(options: Settled<typeof OPTIONS>): Promise<ExplainResult> {
  const { path, within } = splitPlace(options.path);
  const repo = rootOf(options.repo, path);
  spare([repositoryFiles(repo)]);
  const { subject, ranked, about } = await rankRepository({
    ...(await withConfig(repo, OPTIONS, options)),
    repo,
  });
  const { functions, revision, hasHistory } = subject.snapshot;
  // As it was typed, and as a scan prints it.
  const paths = [relative(realPath(repo), realPath(resolve(options.repo, path))), path].map((each) =>
    posix.normalize(each.replaceAll(sep, "/")).replace(/^\.$|\/$/, ""),
  );
  const { unit, member, notes } = locate(subject.snapshot, paths, within);

  const groups = groupFunctions(functions, unit);
  const group = groups.find(({ members }) => members.includes(member))!;
  const members = new Set(group.members);
  const keeps = (other: typeof group): boolean => members.has(other.members[0]!);
  const [row] = listUnits(ranked, { keeps, unit });
  return {
    kind: "explain",
    ...about,
    unit,
    ...row!,
    among: groups.length,
    drivers: unit === "function" ? ranked.reasoner.driversOf(member) : [],
    functions: unit === "function" ? [] : listUnits(ranked, { keeps, unit: "function", most: MOST_ROWS }),
    activity: hasHistory ? editsOverTime(group.edits, revision!.time) : [],
    companions: unit === "folder" ? [] : await companionsOf(subject, group.path),
    authors: knowersOf(group.edits.length > 0 ? group.edits : functions[member]!.file.edits),
    notes: [...notes, ...about.notes],
  };
}

export const operation = defineOperation({
  options: OPTIONS,
  examples: ["faultcast explain src/cart.js:42", "faultcast explain src/cart.js --repo ../shop"],
  run: explain,
});

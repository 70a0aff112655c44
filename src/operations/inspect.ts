import { InputError } from "../base/errors.js";
import type { Given, Options } from "../base/options/option.js";
import { isSameFile } from "../base/write-file.js";
import { rankSources } from "../tables/distance.js";
import { groupProjects } from "../tables/group-projects.js";
import { inspectFile } from "../tables/inspect-file.js";
import type { InspectResult } from "../tables/inspect-result.js";
import { matchMetrics, sharedColumns } from "../tables/match-metrics.js";
import { mergeNotes, type Project } from "../tables/project.js";
import { openTableReader } from "../tables/read-project.js";
import { COLUMN_OPTIONS, ONE_TABLE, TABLES } from "../tables/table-options.js";
import { CALL_OPTIONS } from "../tasks/runner-options.js";
import { defineOperation } from "./operation.js";
import { RANKING_OUTPUT_OPTIONS } from "./output-options.js";

const OPTIONS = {
  paths: {
    type: TABLES,
    help: "tables, or folders of them; - is standard input",
    argument: true,
    required: true,
    reads: "tables",
  },
  target: { type: ONE_TABLE, help: "rank the tables by their distance from this one", reads: "file" },
  ...COLUMN_OPTIONS,
  ...CALL_OPTIONS,
  ...RANKING_OUTPUT_OPTIONS,
} as const satisfies Options;

export type InspectOptions = Given<typeof OPTIONS>;

function matchAll(projects: readonly Project[]): {
  metrics: readonly string[] | null;
  notes: readonly string[];
} {
  if (projects.length < 2) return { metrics: null, notes: [] };
  return sharedColumns(projects)[0]!.length > 0 ? matchMetrics(projects) : { metrics: [], notes: [] };
}

const isOneFile = (a: Project, b: Project): boolean =>
  a === b || (a.path !== null && b.path !== null && isSameFile(a.path, b.path));

/** Says how each table was read and what is wrong with it, and with a target, which tables are most like it. */
async function inspect(options: InspectOptions): Promise<InspectResult> {
  const paths = [options.paths].flat();
  if (paths.length === 0) throw new InputError("Name at least one file or folder to inspect.");
  const reader = await openTableReader(options);
  const read = await reader.readMany(paths);
  const readTarget = options.target === undefined ? undefined : await reader.readOne(options.target);
  reader.checkOptions();
  const given = reader.label(readTarget ? [...read, readTarget] : read, readTarget);
  const target = readTarget ? given.pop()! : null;

  const readings = target
    ? [...given.filter(({ project }) => !isOneFile(project, target.project)), target]
    : given;
  const projects = readings.map(({ project }) => project);
  const grouping = await groupProjects(projects, options);
  const match = matchAll(projects);
  return {
    kind: "inspect",
    files: readings.map((reading, i) => inspectFile(reading, grouping.groups[i]!, projects)),
    sharedMetrics: match.metrics,
    nearest: target && {
      target: target.project.name,
      sources: rankSources(projects.slice(0, -1), target.project),
    },
    notes: [
      ...mergeNotes([...given, ...(target ? [target] : [])].map(({ project }) => project)),
      ...grouping.notes,
      ...match.notes,
    ],
  };
}

export const operation = defineOperation({
  options: OPTIONS,
  examples: ["faultcast inspect metrics.csv", "faultcast inspect projects/ --target ours.csv"],
  run: inspect,
});

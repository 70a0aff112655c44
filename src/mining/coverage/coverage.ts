import { realpathSync } from "node:fs";
import { InputError } from "../../base/errors.js";
import { count, listNames } from "../../base/text.js";
import { listFiles, type Source } from "../../repository/source-files.js";
import { foldersAbove, indexPaths } from "./path-index.js";
import { placeFiles } from "./place-files.js";
import type { ReportFile } from "./read-reports.js";
import { withSlashes, type FileRecord } from "./report.js";

/** What all the reports say of the repository's files. */
export type Coverage = {
  readonly records: ReadonlyMap<string, readonly FileRecord[]>;
  /** For each report, the files that it covers. */
  readonly covered: readonly (readonly string[])[];
  /** The files that an ambiguous name could stand for. */
  readonly doubtful: ReadonlySet<string>;
  readonly notes: readonly string[];
};

const describeDoubt = ([name, paths]: readonly [string, readonly string[]]): string =>
  `${name} could be ${listNames(paths, 3, "or")}`;

const REMEDY =
  "Keep the report in its package's folder, or have its paths start at the top of the repository.";

/** Puts each report's records on the files of `source`. `prefix` is the subfolder that was asked for, if any. */
export async function placeReports(
  reports: readonly ReportFile[],
  source: Source,
  prefix: string = "",
): Promise<Coverage> {
  // Every file takes part, measured or not, or a test's record could land on a namesake.
  const { files, excluded } = await listFiles(source);
  const index = indexPaths([...files, ...excluded].map(({ path }) => path));
  const root = `${withSlashes(realpathSync.native(source.root))}/`;
  const records = new Map<string, FileRecord[]>();
  const doubtful = new Set<string>();
  const notes: string[] = [];

  const covered = reports.map((report) => {
    const location = withSlashes(report.realPath);
    const homes = foldersAbove(location.startsWith(root) ? location.slice(root.length) : `${prefix}report`);
    const places = [...placeFiles(report, { root, homes }, index)];
    const placed = places.filter(([, paths]) => paths.length === 1);
    const doubts = places.filter(([, paths]) => paths.length > 1);
    if (placed.length === 0 && doubts.length > 0)
      throw new InputError(`${report.path} is ambiguous: ${describeDoubt(doubts[0]!)}. ${REMEDY}`);
    if (placed.length === 0 && files.length > 0) {
      throw new InputError(
        `${report.path} covers none of the repository's files: it names ${places[0]![0]}, and they are like ${files.at(-1)!.path}.`,
      );
    }
    if (doubts.length > 0) {
      const skipped = count(doubts.length, "ambiguous path");
      notes.push(`Skipped ${skipped} in ${report.path}: ${describeDoubt(doubts[0]!)}. ${REMEDY}`);
    }
    for (const [, paths] of doubts) for (const path of paths) doubtful.add(path);
    return placed.map(([name, [path]]) => {
      const record = report.records.get(name)!;
      if (!records.get(path!)?.push(record)) records.set(path!, [record]);
      return path!;
    });
  });
  return { records, covered, doubtful, notes };
}

/** True if any is, and undefined if none is known. */
export const anyRan = (outcomes: readonly (boolean | undefined)[]): boolean | undefined =>
  outcomes.includes(true) || outcomes.find((outcome) => outcome !== undefined);

/** Whether a line ran under any report. Undefined if none says: it is not executable, or was not measured. */
export const lineRan = ({ records }: Coverage, path: string, line: number): boolean | undefined =>
  anyRan(records.get(path)?.map(({ lines }) => lines[line]) ?? []);

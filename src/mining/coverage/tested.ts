import { posix } from "node:path";
import { InputError } from "../../base/errors.js";
import { groupBy } from "../../base/group.js";
import { count, listNames } from "../../base/text.js";
import { sum } from "../../math/vector.js";
import type { TrackedFile, TrackedFunction } from "../tracked.js";
import { anyRan, type Coverage } from "./coverage.js";
import { foldersAbove } from "./path-index.js";
import type { FileRecord } from "./report.js";

export type Tested = {
  /** How many of a unit's lines are executable, and how many ran. Both are 0 if no report says. */
  readonly lines: number;
  readonly ran: number;
  /** The share of it that counts as untested, and why if no report says. */
  readonly untested: number;
  readonly absence?: "not in the coverage file" | "not measured by coverage";
};

/** The endings that one tool measures together. */
const kindOf = (path: string): string =>
  posix
    .extname(path)
    .replace(/^\.[cm]?[jt]sx?$/, ".js")
    .replace(/^\.(?:cc|cpp|cxx)$/, ".c");

/** The folder that holds all these files, or the `src/` or `lib/` above it, which a tool measures as a whole. */
function commonFolder(paths: readonly string[]): string {
  const folder = foldersAbove(paths[0]!).find((each) => paths.every((path) => path.startsWith(each)))!;
  return /^(?:.*?\/)??(?:src|lib)\//.exec(folder)?.[0] ?? folder;
}

/**
 * Many tools leave out a file that no test loaded. Such a file is in the language and the folder of files that a
 * report does cover. Of any other, the reports say nothing.
 */
function neverLoaded({ covered, doubtful }: Coverage): (path: string) => boolean {
  const reaches = covered.flatMap((paths) =>
    groupBy(paths, kindOf).map((alike) => ({ kind: kindOf(alike[0]!), folder: commonFolder(alike) })),
  );
  return (path) =>
    !doubtful.has(path) &&
    reaches.some(({ kind, folder }) => path.startsWith(folder) && kind === kindOf(path));
}

/** Whether each of a unit's executable lines ran. */
function outcomesOf({ records }: Coverage, unit: TrackedFunction): boolean[] {
  const { file, spans, headLine: head, remainder } = unit;
  const own = records.get(file.path) ?? [];
  // V8 counts a line as run if any of it did, such as the bracket that ends a function which was never called.
  const ranIn = ({ lines, calls }: FileRecord, line: number): boolean | undefined =>
    lines[line] && (remainder || calls[head] !== false);
  const outcomes: boolean[] = [];
  for (const [first, last] of spans) {
    // A definition runs when its module loads, so it counts only if it stands alone.
    for (let line = remainder ? first : Math.max(first, head + 1); line <= last; line++) {
      const ran = anyRan(own.map((record) => ranIn(record, line)));
      if (ran !== undefined) outcomes.push(ran);
    }
  }
  if (outcomes.length > 0 || remainder) return outcomes;
  const ran = anyRan(own.map(({ lines, calls }) => calls[head] ?? lines[head]));
  return ran === undefined ? [] : [ran];
}

function describeFiles(files: readonly TrackedFile[], what: string): string[] {
  const paths = files.map(({ path }) => path);
  return paths.length > 0
    ? [`Coverage leaves out ${count(paths.length, "file")}${what}: ${listNames(paths, 3)}.`]
    : [];
}

/**
 * How well each unit is tested. Where no report says, a file that no test loaded is untested, a script or a
 * benchmark needs no tests, and anything else is taken to be as well tested as the average line.
 */
export function testedUnits(
  coverage: Coverage,
  functions: readonly TrackedFunction[],
): { tested: Tested[]; notes: string[] } {
  const counts = functions.map((unit) => {
    const outcomes = outcomesOf(coverage, unit);
    return { lines: outcomes.length, ran: outcomes.filter(Boolean).length };
  });
  const executable = sum(counts.map(({ lines }) => lines));
  const files = [...new Set(functions.map(({ file }) => file))];
  const absent = files.filter(({ path }) => !coverage.records.has(path));
  if (absent.length === files.length && files.length > 0) {
    throw new InputError(
      `The coverage covers none of the measured files: it is of files like ${coverage.covered[0]![0]}, and they are like ${files[0]!.path}.`,
    );
  }
  const average = 1 - sum(counts.map(({ ran }) => ran)) / Math.max(executable, 1);
  const isWithinReach = neverLoaded(coverage);
  const unloaded = new Set(absent.filter((file) => !file.peripheral && isWithinReach(file.path)));

  const tested = functions.map(({ file }, i): Tested => {
    const { lines, ran } = counts[i]!;
    if (lines > 0) return { lines, ran, untested: 1 - ran / lines };
    if (unloaded.has(file)) return { lines, ran, untested: 1, absence: "not in the coverage file" };
    return { lines, ran, untested: file.peripheral ? 0 : average, absence: "not measured by coverage" };
  });
  const unmeasured = absent.filter((file) => !unloaded.has(file));
  const notes = [
    ...coverage.notes,
    ...describeFiles([...unloaded], " beside those that it covers, taken as untested"),
    ...describeFiles(unmeasured, " of other languages or folders, not taken as untested"),
  ];
  return { tested, notes };
}

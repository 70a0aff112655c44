import { readFile } from "node:fs/promises";
import { InputError } from "../base/errors.js";
import { count } from "../base/text.js";
import type { TrackedFunction } from "./tracked.js";

/** For each file as the report names it, whether each executable line ran. */
export type Coverage = { readonly path: string; readonly files: ReadonlyMap<string, Map<number, boolean>> };

/** How many of a function's executable lines there are, and how many ran. */
export type Tested = { readonly lines: number; readonly ran: number };

/** Reads an LCOV tracefile. Records of the same file, as from several test runs, add up. */
export async function readCoverage(path: string): Promise<Coverage> {
  const bytes = await readFile(path).catch((cause: unknown) => {
    throw new InputError(`Cannot read the coverage file ${path}.`, { cause });
  });
  const { legacyHookDecode } = await import("@exodus/bytes/encoding-lite.js");
  const files = new Map<string, Map<number, boolean>>();
  let current: Map<number, boolean> | undefined;
  const records = legacyHookDecode(bytes, "utf-8").matchAll(/^[ \t]*(?:SF:(.+)|DA:(\d+),(-?[\d.]+))/gm);
  for (const [, source, line, hits] of records) {
    if (source === undefined)
      current?.set(Number(line), Number(hits) > 0 || current.get(Number(line)) === true);
    else {
      const name = source
        .trim()
        .replaceAll("\\", "/")
        .replace(/^(\.\.?\/)+/, "");
      files.set(name, (current = files.get(name) ?? new Map()));
    }
  }
  if (![...files.values()].some((lines) => lines.size > 0)) {
    throw new InputError(`${path} is not an LCOV file: it has no SF: and DA: lines.`);
  }
  return { path, files };
}

const endings = (path: string): string[] => path.split("/").map((_, i, parts) => parts.slice(i).join("/"));

/**
 * A report names files from its own machine or its own folder, so its path and ours need only end alike.
 * The longest match wins, and a name that fits several files matches none.
 */
function matchFiles({ files }: Coverage, paths: ReadonlySet<string>): Map<string, Map<number, boolean>> {
  const byEnding = new Map<string, string | null>();
  for (const path of paths)
    for (const ending of endings(path)) byEnding.set(ending, byEnding.has(ending) ? null : path);
  const matched = new Map<string, Map<number, boolean>>();
  // Shorter names come last, so that "/ci/a.js" replaces "/ci/node_modules/x/a.js" as the match of "a.js".
  for (const [name, lines] of [...files].sort(([a], [b]) => b.length - a.length)) {
    const path = endings(name).find((ending) => paths.has(ending)) ?? byEnding.get(name);
    if (path) matched.set(path, lines);
  }
  return matched;
}

/** Each function's tested lines. One that the report leaves out has none. */
export function applyCoverage(
  coverage: Coverage,
  functions: readonly TrackedFunction[],
): { tested: Tested[]; notes: string[] } {
  const paths = new Set(functions.map(({ file }) => file.path));
  const matched = matchFiles(coverage, paths);
  if (matched.size === 0 && paths.size > 0) {
    const [theirs] = coverage.files.keys();
    const [ours] = paths;
    throw new InputError(
      `${coverage.path} covers none of the measured files: it names ${theirs}, and they are like ${ours}.`,
    );
  }
  const tested = functions.map(({ file, startLine, endLine }) => {
    const report = matched.get(file.path);
    const outcomes: boolean[] = [];
    // A definition's first line runs when its module loads, so it counts only if it stands alone.
    for (let line = endLine; line > startLine || (line === startLine && outcomes.length === 0); line--) {
      if (report?.has(line)) outcomes.push(report.get(line)!);
    }
    return { lines: outcomes.length, ran: outcomes.filter(Boolean).length };
  });
  const absent = paths.size - matched.size;
  return {
    tested,
    notes:
      absent > 0 ? [`${coverage.path} leaves out ${count(absent, "measured file")}, taken as untested.`] : [],
  };
}

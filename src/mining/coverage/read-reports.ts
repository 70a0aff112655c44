import { readFile, realpath, stat } from "node:fs/promises";
import { InputError } from "../../base/errors.js";
import { isCobertura, readCobertura } from "./cobertura.js";
import { isGoProfile, readGoProfile } from "./go-profile.js";
import { isJacoco, readJacoco } from "./jacoco.js";
import { isLcov, readLcov } from "./lcov.js";
import type { Records, Report } from "./report.js";

const MAX_BYTES = 500_000_000;

/** No system allows a longer path, and a report has a source for each module at most. */
const MAX_NAME = 4096;
const MAX_SOURCES = 1000;

function readFormat(text: string, path: string): { records: Records; sources?: string[] } {
  if (text.trim() === "") throw new InputError(`${path} is empty. Did the tests run?`);
  if (isGoProfile(text)) return { records: readGoProfile(text, path) };
  if (isJacoco(text)) return { records: readJacoco(text, path) };
  if (isCobertura(text)) return readCobertura(text, path);
  if (isLcov(text)) return { records: readLcov(text) };
  throw new InputError(`${path} is not an LCOV file, Cobertura or JaCoCo XML, or a Go coverage profile.`);
}

/** Tells the format by the text, since tools name their reports freely. */
export function parseReport(text: string, path: string): Report {
  const { records, sources = [] } = readFormat(text, path);
  if (![...records.values()].some(({ lines }) => lines.length > 0)) {
    const hint = /<project[\s>]/.test(text)
      ? " It looks like Clover's format: ask for LCOV or Cobertura."
      : "";
    throw new InputError(`${path} says of no line whether it ran.${hint}`);
  }
  if (sources.length > MAX_SOURCES || [...records.keys(), ...sources].some((name) => name.length > MAX_NAME))
    throw new InputError(
      `${path} has a path of over ${MAX_NAME} characters, or over ${MAX_SOURCES} sources.`,
    );
  return { path, records, sources };
}

/** A report, and where it really lies. */
export type ReportFile = Report & { readonly realPath: string };

async function readReport(path: string): Promise<ReportFile> {
  const refuse = (cause: unknown): never => {
    throw new InputError(`Cannot read the coverage file ${path}.`, { cause });
  };
  if ((await stat(path).catch(refuse)).size > MAX_BYTES)
    throw new InputError(`${path} is over the limit of ${MAX_BYTES / 1e6} MB for a coverage report.`);
  const { legacyHookDecode } = await import("@exodus/bytes/encoding-lite.js");
  const report = parseReport(legacyHookDecode(await readFile(path).catch(refuse), "utf-8"), path);
  // A pipe has no real path.
  return { ...report, realPath: await realpath(path).catch(() => path) };
}

/** One after another, so that only one report's text is in memory. */
export async function readReports(paths: string | readonly string[] = []): Promise<ReportFile[]> {
  const reports: ReportFile[] = [];
  for (const path of new Set([paths].flat())) reports.push(await readReport(path));
  return reports;
}

import { copyFileSync, existsSync, mkdtempSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../base/errors.js";
import { notOurs, ownFiles, reserve, type OwnFiles } from "../base/own-files.js";
import { BUILD, VERSION } from "../base/package.js";
import { writeFailure } from "../base/write-file.js";
import { isReportFile } from "./report-files.js";

const FORMAT = 1;
export const RECORD = "study.json";
const REPORT_FILE = /^[\w-]+\.(?:html|csv|tex|svg)$/;

/** Copying a folder stamps its files in any order, but at much the same time. */
const COPY_MS = 2000;

type Earlier = { readonly study: string; readonly report: readonly string[] };

const recordOf = (dir: string, study: string): OwnFiles => ownFiles(dir, `${study} study`);
const reportOf = (dir: string, study: string): OwnFiles => ownFiles(dir, `${study} report`);

function parseRecord(path: string): Record<string, unknown> {
  try {
    return { ...(JSON.parse(readFileSync(path, "utf8")) as object) };
  } catch {
    return {};
  }
}

/** Checks the folder's record, and gives its last study and the files of its last report. */
function readRecord(dir: string): Earlier | null {
  const path = join(dir, RECORD);
  if (!existsSync(path)) return null;
  const { faultcast, format, study, report } = parseRecord(path);
  if (faultcast === "study" && format === FORMAT) {
    const names = [report].flat().map(String);
    return { study: String(study), report: names.filter((name) => REPORT_FILE.test(name)) };
  }
  throw new InputError(
    faultcast === "study" && typeof format === "number" && format > FORMAT
      ? `${dir} is a study folder of format ${format}, and this faultcast reads format ${FORMAT}. Update faultcast, or give another --dir.`
      : `${path} is damaged, or is not faultcast's. Move it away, which loses no finished task, or give another --dir.`,
  );
}

/**
 * Version 0.1.0 listed its report's files without checksums. One that is clearly newer than the list has been
 * edited. The others may have been, so they are copied aside before they count as faultcast's.
 */
async function adoptEarlier(dir: string, { study, report }: Earlier): Promise<void> {
  if (recordOf(dir, study).unrecorded((name) => name === RECORD).length === 0) return;
  const files = reportOf(dir, study).unrecorded((name) => report.includes(name));
  const changed = (name: string): number => statSync(join(dir, name)).mtimeMs;
  try {
    const edited = files.find((name) => changed(name) > changed(RECORD) + COPY_MS);
    if (edited) throw notOurs(join(dir, edited), "it has been changed since faultcast wrote it");
    if (files.length > 0) {
      const aside = mkdtempSync(join(dir, "earlier-report-"));
      for (const name of [RECORD, ...files]) copyFileSync(join(dir, name), join(aside, name));
    }
  } catch (error) {
    throw writeFailure(dir, error);
  }
  await reportOf(dir, study).adopt(files);
  await recordOf(dir, study).adopt([RECORD]);
}

/**
 * Records a study in its folder, or throws if it or its report would replace what is not theirs.
 * Gives a function that records the files of the new report.
 */
export async function openRecord(
  dir: string,
  details: { readonly study: string; readonly files: readonly object[] },
): Promise<(report: readonly string[]) => Promise<unknown>> {
  const { study } = details;
  reserve(join(dir, RECORD));
  const earlier = readRecord(dir);
  if (earlier) await adoptEarlier(dir, earlier);
  reportOf(dir, study).check((name) => isReportFile(study, name));
  const write = (report: readonly string[]): Promise<unknown> => {
    const record = { faultcast: "study", format: FORMAT, version: VERSION, build: BUILD, ...details, report };
    return recordOf(dir, study).write([[RECORD, `${JSON.stringify(record, null, 2)}\n`]]);
  };
  await write(earlier?.report ?? []);
  return write;
}

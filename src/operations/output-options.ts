import { InputError } from "../base/errors.js";
import type { Options, Values, ValueType } from "../base/options/option.js";
import { choice, path, whole } from "../base/options/types.js";
import { USUAL_TOP } from "../reports/report.js";

const group = "Output:";

export const FORMATS = ["table", "csv", "json", "html", "markdown"] as const;

/** These point at lines of code, so only a scan and a review have them. */
export const REMARK_FORMATS = ["sarif", "github", "gitlab"] as const;

/** Refuses such a format before the work, where `flag` asks for rows that have no line. */
export function refuseRemarks(format: string | undefined, flag: string): void {
  if (REMARK_FORMATS.some((each) => each === format))
    throw new InputError(
      `--format ${format} points at lines of code, so it cannot go with ${flag}. Use table, csv, json, html or markdown.`,
    );
}

const WHOLE_FORMATS: readonly unknown[] = ["json", "csv", "html"];

/** How many rows of a ranking a format writes, or undefined for all. */
export const rowsWritten = ({ format, top }: Values): number | undefined =>
  (top as number | undefined) ?? (WHOLE_FORMATS.includes(format) ? undefined : USUAL_TOP);

export const formatOption = <const F extends string>(
  formats: readonly F[],
): { type: ValueType<F>; group: string; help: string } => ({
  type: choice("format", formats),
  group,
  help: "how to write the result (default: by the ending of --out, else table)",
});

export const REMARK_FORMAT = formatOption([...FORMATS, ...REMARK_FORMATS]);

export const OUTPUT_OPTIONS = {
  format: formatOption(FORMATS),
  out: { type: path("file"), group, help: "write to this file, not to standard output", writes: true },
} as const satisfies Options;

export const RANKING_OUTPUT_OPTIONS = {
  ...OUTPUT_OPTIONS,
  top: {
    type: whole(1),
    group,
    help: `show the first n rows (default: ${USUAL_TOP} in a table, all in CSV and JSON)`,
    config: true,
  },
} as const satisfies Options;

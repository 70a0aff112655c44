import { InputError } from "../base/errors.js";
import type { TaskKind } from "../tasks/task.js";
import { exclusionByText } from "./code/exclusions.js";
import { findUnits, type FileUnits } from "./code/find-functions.js";
import { languageOf } from "./code/languages.js";
import { unsupported } from "./code/other-languages.js";
import { MAX_FILE_BYTES, TOO_LARGE, streamFiles, type SourceFile } from "./source-files.js";

export type Wanted = SourceFile & {
  /** Overrules what the text looks like. */
  readonly handwritten: boolean;
  /** Its language, if no grammar reads that. The text must still show that it is source code. */
  readonly other?: string | undefined;
};

export type MeasureInput = {
  readonly root: string;
  readonly commit: string | null;
  readonly files: readonly Wanted[];
};

/** A file's units, or the reason why it has none. */
export type Measured = FileUnits | string;

export const measureTask: TaskKind<MeasureInput, Measured[]> = {
  name: "measure",
  validate: () => Promise.reject(new InputError("This task reads the local disk, so it cannot be sent.")),
  async run({ root, commit, files }) {
    const { legacyHookDecode } = await import("@exodus/bytes/encoding-lite.js");
    const results: Measured[] = [];
    for await (const bytes of streamFiles({ root, commit }, files)) {
      const { path, handwritten, other } = files[results.length]!;
      const text = legacyHookDecode(bytes.subarray(0, MAX_FILE_BYTES), "utf-8");
      const reason =
        (handwritten ? undefined : exclusionByText(text, languageOf(path))) ??
        (other && unsupported(other)) ??
        (bytes.length > MAX_FILE_BYTES ? TOO_LARGE : undefined);
      results.push(reason ?? (await findUnits(text, languageOf(path)!)));
    }
    return results;
  },
};

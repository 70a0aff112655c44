import { InputError } from "../base/errors.js";
import type { TaskKind } from "../tasks/task.js";
import { exclusionByText } from "./code/exclusions.js";
import { findUnits, type FileUnits } from "./code/find-functions.js";
import { languageOf } from "./code/languages.js";
import { readFiles, type SourceFile } from "./source-files.js";

export type MeasureInput = {
  readonly root: string;
  readonly commit: string | null;
  /** `handwritten` overrules what the text looks like. */
  readonly files: readonly (SourceFile & { readonly handwritten: boolean })[];
};

/** A file's units, or the reason why it has none. */
export type Measured = FileUnits | string;

export const measureTask: TaskKind<MeasureInput, Measured[]> = {
  name: "measure",
  validate: () => Promise.reject(new InputError("This task reads the local disk, so it cannot be sent.")),
  async run({ root, commit, files }) {
    const { legacyHookDecode } = await import("@exodus/bytes/encoding-lite.js");
    const contents = await readFiles({ root, commit }, files);
    const results: Measured[] = [];
    for (const [i, { path, handwritten }] of files.entries()) {
      const text = legacyHookDecode(contents[i]!, "utf-8");
      const reason = handwritten ? undefined : exclusionByText(text, languageOf(path)!);
      results.push(reason ?? (await findUnits(text, languageOf(path)!)));
    }
    return results;
  },
};

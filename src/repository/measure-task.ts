import { InputError } from "../base/errors.js";
import type { TaskKind } from "../tasks/task.js";
import { findUnits, type FileUnits } from "./code/find-functions.js";
import { languageOf } from "./code/languages.js";

export type SourceText = { readonly path: string; readonly text: string };

/** A file's units, or the reason why it has none. */
export type Measured = FileUnits | string;

export const measureTask: TaskKind<readonly SourceText[], Measured[]> = {
  name: "measure",
  validate: () =>
    Promise.reject(new InputError("Source code stays on its machine, so this task cannot be sent.")),
  async run(files) {
    const results: Measured[] = [];
    for (const { path, text } of files) results.push(await findUnits(text, languageOf(path)!));
    return results;
  },
};

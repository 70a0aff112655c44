import { InputError } from "../base/errors.js";
import type { TaskKind } from "../tasks/task.js";
import { findUnits, type FileUnits } from "./code/find-functions.js";
import { languageOf } from "./code/languages.js";

export type SourceText = { readonly path: string; readonly text: string };

/** A file's units, or the reason why it has none. */
export type Measured = FileUnits | string;

/** It gives each `Measured` as JSON, which the cache wants, and which leaves a thread faster than objects do. */
export const measureTask: TaskKind<readonly SourceText[], string[]> = {
  name: "measure",
  validate: () =>
    Promise.reject(new InputError("Source code stays on its machine, so this task cannot be sent.")),
  async run(files) {
    const results: string[] = [];
    for (const { path, text } of files)
      results.push(JSON.stringify(await findUnits(text, languageOf(path)!)));
    return results;
  },
};

import { InputError } from "../../base/errors.js";
import type { TaskKind } from "../../tasks/task.js";
import { languageOf } from "../code/languages.js";
import type { FileChange } from "../history/list-changes.js";
import { readFiles, type SourceFile } from "../source-files.js";
import { diffFiles } from "./diff.js";
import { lex, type CodeLines } from "./lex.js";

export type DiffInput = {
  readonly root: string;
  /** Any commit of the repository. */
  readonly commit: string;
  readonly patches: readonly (readonly FileChange[])[];
};

/** The diffs stay JSON until they are replayed, which takes a fifth of the memory. */
export type PackedDiffs = { readonly checksums: readonly number[]; readonly json: string };

export const versionsOf = (files: readonly FileChange[]): SourceFile[] =>
  files.flatMap(({ before, after }) => [before, after]).filter((file) => file !== null);

export const diffTask: TaskKind<DiffInput, PackedDiffs[]> = {
  name: "diff",
  validate: () => Promise.reject(new InputError("This task reads the local disk, so it cannot be sent.")),
  async run({ root, commit, patches }) {
    const { legacyHookDecode } = await import("@exodus/bytes/encoding-lite.js");
    const versions = [...new Map(versionsOf(patches.flat()).map((file) => [file.blob, file])).values()];
    const contents = await readFiles({ root, commit }, versions);
    const bytesOf = new Map(versions.map(({ blob }, i) => [blob, contents[i]!]));
    /** One patch's result is, as a rule, what the file's next patch starts from. */
    const latest = new Map<string, { readonly blob: string; readonly code: CodeLines }>();
    const codeOf = (file: SourceFile | null): CodeLines | null => {
      if (!file) return null;
      const { path, blob } = file;
      if (latest.get(path)?.blob !== blob) {
        const text = legacyHookDecode(bytesOf.get(blob)!, "utf-8");
        latest.set(path, { blob, code: lex(text, languageOf(path)!.syntax) });
      }
      return latest.get(path)!.code;
    };
    return patches.map((files) => {
      const diffs = diffFiles(
        files.map(({ before, after }) => ({
          before: codeOf(before),
          after: codeOf(after),
          syntax: languageOf((after ?? before)!.path)!.syntax,
        })),
      );
      return { checksums: diffs.map(({ checksum }) => checksum), json: JSON.stringify(diffs) };
    });
  },
};

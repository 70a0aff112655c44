import { InputError } from "../../base/errors.js";
import type { TaskKind } from "../../tasks/task.js";
import { openBlobs, type BlobReader } from "../blobs.js";
import { languageOf } from "../code/languages.js";
import type { FileChange } from "../history/list-changes.js";
import { streamFiles, type SourceFile } from "../source-files.js";
import type { Lexed } from "./code-lines.js";
import { diffFiles, type FilePair } from "./diff.js";
import { lex } from "./lex.js";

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

/** By path, the version that was read last. One patch's result is, as a rule, what the file's next patch starts from. */
type Latest = Map<string, { readonly blob: string; readonly code: Lexed }>;

/** A thread keeps this much text for its next task. */
const KEPT_CHARACTERS = 16 * 2 ** 20;

let kept: WeakRef<Latest> | undefined;

function keep(latest: Latest): void {
  let characters = 0;
  for (const [path, { code }] of [...latest].reverse()) {
    characters += code.text.length;
    if (characters > KEPT_CHARACTERS) latest.delete(path);
  }
  kept = new WeakRef(latest);
}

/** The versions that will not be the latest when their turn comes. */
function versionsToRead(patches: DiffInput["patches"], latest: Latest): SourceFile[] {
  const blobs = new Map(Array.from(latest, ([path, { blob }]) => [path, blob]));
  return versionsOf(patches.flat()).filter(
    ({ path, blob }) => blobs.get(path) !== blob && blobs.set(path, blob),
  );
}

const readers = new WeakMap<AbortSignal, BlobReader>();

/** One git process serves a thread for a whole batch: forking a large process is slow, and git keeps what it unpacked. */
function readerFor(root: string, batch: AbortSignal): BlobReader {
  if (!readers.has(batch)) {
    const reader = openBlobs({ root, signal: batch });
    batch.addEventListener("abort", () => void reader.close());
    readers.set(batch, reader);
  }
  return readers.get(batch)!;
}

export const diffTask: TaskKind<DiffInput, PackedDiffs[]> = {
  name: "diff",
  validate: () => Promise.reject(new InputError("This task reads the local disk, so it cannot be sent.")),
  async run({ root, commit, patches }, { signal }) {
    const { legacyHookDecode } = await import("@exodus/bytes/encoding-lite.js");
    const latest: Latest = new Map(kept?.deref());
    const contents = streamFiles({ root, commit }, versionsToRead(patches, latest), readerFor(root, signal));
    const codeOf = async ({ path, blob }: SourceFile): Promise<Lexed> => {
      const known = latest.get(path);
      if (known?.blob === blob) return known.code;
      const text = legacyHookDecode((await contents.next()).value!, "utf-8");
      const code = lex(text, languageOf(path)!.syntax, known?.code);
      latest.delete(path);
      latest.set(path, { blob, code });
      return code;
    };
    const results: PackedDiffs[] = [];
    for (const files of patches) {
      const pairs: FilePair[] = [];
      for (const { before, after } of files) {
        pairs.push({
          before: before && (await codeOf(before)),
          after: after && (await codeOf(after)),
          syntax: languageOf((after ?? before)!.path)!.syntax,
        });
      }
      const diffs = diffFiles(pairs);
      results.push({ checksums: diffs.map(({ checksum }) => checksum), json: JSON.stringify(diffs) });
    }
    keep(latest);
    return results;
  },
};

import { count, listNames } from "../base/text.js";
import { sum } from "../math/vector.js";
import { BINARY, GENERATED, LFS_POINTER, NOT_SOURCE, MINIFIED, TEST, VENDORED } from "./code/exclusions.js";
import { unsupportedLanguageIn } from "./code/other-languages.js";
import { DISMISSED, EXCLUDED, type Exclusion, type Unread } from "./exclusion.js";
import { UNREADABLE, sizesOf, type Source, type SourceFile } from "./source-files.js";

/** What is left out on purpose, or is no source code of this repository's own. */
const NOT_MISSED = new Set([
  TEST,
  VENDORED,
  GENERATED,
  MINIFIED,
  BINARY,
  EXCLUDED,
  DISMISSED,
  NOT_SOURCE,
  "submodule",
  "symbolic link",
]);

const NOTABLE_SHARE = 1 / 20;
const MOST_KINDS = 4;

function describe(share: number, missed: readonly Exclusion[], sizeOf: (path: string) => number): string {
  const kinds = new Map<string, { files: number; bytes: number }>();
  for (const { path, reason } of missed) {
    const { files = 0, bytes = 0 } = kinds.get(reason) ?? {};
    kinds.set(reason, { files: files + 1, bytes: bytes + sizeOf(path) });
  }
  const sorted = [...kinds].sort(([, a], [, b]) => b.bytes - a.bytes);
  const parts = sorted.map(([reason, { files }]) => {
    const language = unsupportedLanguageIn(reason);
    if (language?.endsWith(" script")) return count(files, language);
    return language ? count(files, `${language} file`) : `${count(files, "file")} (${reason})`;
  });
  const others = sum(sorted.slice(MOST_KINDS).map(([, { files }]) => files));
  const named = others > 0 ? [...parts.slice(0, MOST_KINDS), count(others, "other file")] : parts;
  const percent = share < 1 ? Math.min(Math.round(100 * share), 99) : 100;
  return `Not read: ${percent}% of the source code, in ${listNames(named)}.`;
}

/** Weighs by bytes the source that was not read against all of it. A file of unknown size counts as an average one. */
export async function weighUnread(
  source: Source,
  listed: readonly SourceFile[],
  read: readonly { readonly path: string }[],
  excluded: readonly Exclusion[],
): Promise<Unread> {
  const missed = excluded.filter(({ reason }) => !NOT_MISSED.has(reason));
  if (missed.length === 0) return { share: 0, files: 0 };
  const sizable = missed.filter(({ reason }) => reason !== LFS_POINTER && reason !== UNREADABLE);
  const paths = new Set([...read, ...sizable].map(({ path }) => path));
  const files = listed.filter(({ path }) => paths.has(path));
  const sizes = new Map<string, number>();
  for (const [i, size] of (await sizesOf(source, files)).entries())
    if (size !== undefined) sizes.set(files[i]!.path, size);
  const average = sum([...sizes.values()]) / sizes.size || 1;
  const sizeOf = (path: string): number => sizes.get(path) ?? average;
  const bytesOf = (some: readonly { readonly path: string }[]): number =>
    sum(some.map(({ path }) => sizeOf(path)));
  const share = bytesOf(missed) / (bytesOf(missed) + bytesOf(read)) || 0;
  return {
    ...(share > NOTABLE_SHARE && { note: describe(share, missed, sizeOf) }),
    share,
    files: missed.length,
  };
}

// Git finds renames only among the files that it tracks. A file that was moved with no `git add` is found here.
import { extname } from "node:path";
import { isSourcePath } from "../code/languages.js";
import { openEntry, readTexts, type Entry, type Source } from "../source-files.js";
import type { WorkFile } from "./list-work.js";

/** As for git, half of a file must be the same. */
const LEAST_SHARED = 0.5;

/** A line that more of the deleted files hold says nothing of which one a new file was. */
const MOST_HOLDERS = 20;

type Text = { readonly entry: Entry; readonly lines: ReadonlySet<string>; readonly whole: string };

async function readSources(source: Source, entries: readonly Entry[]): Promise<Text[]> {
  const files = entries.flatMap((entry) => {
    const file = isSourcePath(entry.path) && entry.mode.startsWith("100") && openEntry(source.root, entry);
    return file ? [{ ...file, entry }] : [];
  });
  return (await readTexts(source, files)).map(({ entry, text }) => {
    const whole = text.replaceAll("\r\n", "\n");
    return { entry, whole, lines: new Set(whole.split("\n").filter((line) => /\w/.test(line))) };
  });
}

/** The pairs of an old and a new text that are alike enough, most alike first. */
function likenesses(olds: readonly Text[], news: readonly Text[]): { old: Text; now: Text }[] {
  const holders = new Map<string, Text[]>();
  for (const old of olds)
    for (const line of old.lines) if (!holders.get(line)?.push(old)) holders.set(line, [old]);
  const isTelling = (line: string): boolean => (holders.get(line)?.length ?? 0) <= MOST_HOLDERS;
  const sizes = new Map([...olds, ...news].map((text) => [text, [...text.lines].filter(isTelling).length]));
  return news
    .flatMap((now) => {
      const shared = new Map<Text, number>();
      for (const line of [...now.lines].filter(isTelling))
        for (const old of holders.get(line) ?? []) shared.set(old, (shared.get(old) ?? 0) + 1);
      return [...shared].map(([old, lines]) => ({
        old,
        now,
        share: lines / Math.max(sizes.get(old)!, sizes.get(now)!),
      }));
    })
    .filter(
      ({ old, now, share }) => share >= LEAST_SHARED && extname(old.entry.path) === extname(now.entry.path),
    )
    .sort((a, b) => b.share - a.share);
}

/** Adds the untracked files to the changed ones. One that stands where a deleted file stood, or is much like it, is that file. */
export async function pairMoves(
  source: Source,
  tracked: readonly WorkFile[],
  untracked: readonly Entry[],
): Promise<WorkFile[]> {
  const deleted = new Map(tracked.flatMap(({ before, after }) => (after ? [] : [[before!.path, before!]])));
  const added = new Set(untracked);
  const pairs: WorkFile[] = [];
  const pair = (before: Entry, after: Entry, hunks: WorkFile["hunks"]): void => {
    if (deleted.has(before.path) && added.delete(after) && deleted.delete(before.path))
      pairs.push({ before, after, hunks });
  };
  for (const entry of untracked) if (deleted.has(entry.path)) pair(deleted.get(entry.path)!, entry, null);
  const olds = added.size > 0 ? await readSources(source, [...deleted.values()]) : [];
  const news = olds.length > 0 ? await readSources(source, [...added]) : [];
  for (const { old, now } of likenesses(olds, news))
    pair(old.entry, now.entry, old.whole === now.whole ? [] : null);
  return [
    ...tracked.filter(({ before, after }) => after ?? deleted.has(before!.path)),
    ...pairs,
    ...[...added].map((after) => ({ before: null, after, hunks: null })),
  ];
}

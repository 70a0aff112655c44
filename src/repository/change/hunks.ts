// The lines that git's diff shows, which is where a forge lets a remark be put.
import { unquote } from "../git-text.js";
import { readGit, streamGit, type Git } from "../git.js";
import { isOnDisk, type SourceFile } from "../source-files.js";

/** With a count of 0, a start is the line above the place. */
export type Hunk = readonly [oldStart: number, oldCount: number, newStart: number, newCount: number];

const PATCH = ["-p", "-U0", "--inter-hunk-context=0", "--no-color", "--no-ext-diff", "--no-textconv"];

const HEADING = "diff --git ";

function hunkIn(line: string): Hunk[] {
  const [, oldStart, oldCount = 1, newStart, newCount = 1] =
    /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/.exec(line) ?? [];
  return oldStart ? [[Number(oldStart), Number(oldCount), Number(newStart), Number(newCount)]] : [];
}

/** Each patch of a comparison, by its heading "a/OLD b/NEW". Null for a binary file, as any large one is taken to be. */
export async function readHunks(
  git: Git,
  comparison: readonly string[],
): Promise<Map<string, Hunk[] | null>> {
  const settings = ["-c", "core.quotePath=false", "-c", "core.bigFileThreshold=4m"];
  const patches = new Map<string, Hunk[] | null>();
  const decoder = new TextDecoder();
  let [names, rest] = ["", ""];
  for await (const chunk of streamGit(git, [...settings, ...comparison, ...PATCH, "--"])) {
    const lines = (rest + decoder.decode(chunk, { stream: true })).split("\n");
    rest = lines.pop()!;
    for (const line of lines) {
      if (line.startsWith(HEADING)) patches.set((names = unquote(line.slice(HEADING.length))), []);
      else if (line.startsWith("@@")) patches.get(names)?.push(...hunkIn(line));
      else if (line.startsWith("Binary files ")) patches.set(names, null);
    }
  }
  return patches;
}

/** Compares two versions as text, whatever their attributes say, and whether or not git tracks the later one. */
export async function hunksBetween(git: Git, before: SourceFile, after: SourceFile): Promise<Hunk[]> {
  const settings = ["-c", "diff.autoRefreshIndex=false", "--literal-pathspecs"];
  const versions = isOnDisk(after) ? [before.blob, "--", after.path] : [before.blob, after.blob, "--"];
  const patch = await readGit(git, [...settings, "diff", ...PATCH, "--text", ...versions]);
  return patch.split("\n").flatMap(hunkIn);
}

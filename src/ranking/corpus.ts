import { readFileSync } from "node:fs";
import { packageFile } from "../base/package.js";
import type { Project } from "../tables/project.js";
import { column, fromRows, takeColumns } from "../math/matrix.js";
import { readGraph } from "../repository/history/graph.js";
import type { Git } from "../repository/git.js";

export type CorpusEntry = {
  readonly name: string;
  readonly language: string;
  readonly url: string;
  readonly licence: string;
  /** The latest commit that was read. */
  readonly commit: string;
  /** The commits that were measured, newest first, and the first commit of all. */
  readonly measured: readonly string[];
  readonly root: string;
};

/** The first three columns of corpus/functions.csv. The metrics follow. */
export const CORPUS_COLUMNS: readonly string[] = ["repository", "weight", "defective"];

export function readCorpusEntries(): readonly CorpusEntry[] {
  const text = readFileSync(packageFile("corpus", "manifest.json"), "utf8");
  return (JSON.parse(text) as { repositories: CorpusEntry[] }).repositories;
}

/** The corpus repository that shares its history with a commit, as a clone or a fork does. */
export async function findInCorpus(git: Git, commit: string): Promise<CorpusEntry | undefined> {
  const hashes = new Set((await readGraph(git, commit)).map(({ hash }) => hash));
  return readCorpusEntries().find(({ root, measured }) =>
    [root, ...measured].some((hash) => hashes.has(hash)),
  );
}

/** The sampled functions as one project for each repository. Their rows lie together, numbered as in the manifest. */
export function parseCorpus(text: string, manifest: readonly CorpusEntry[]): Project[] {
  const [header, ...lines] = text.trim().split(/\r?\n/);
  const metrics = header!.split(",").slice(CORPUS_COLUMNS.length);
  const rowsOf = manifest.map((): number[][] => []);
  for (const cells of lines.map((line) => line.split(",").map(Number))) rowsOf[cells[0]! - 1]!.push(cells);
  return rowsOf.flatMap((rows, i) => {
    if (rows.length === 0) return [];
    const table = fromRows(rows);
    const x = takeColumns(
      table,
      metrics.map((_, j) => j + CORPUS_COLUMNS.length),
    );
    return {
      name: manifest[i]!.name,
      path: null,
      metrics,
      x,
      ids: rows.map((_, row) => String(row + 1)),
      labels: rows.map((cells) => cells[2] === 1),
      size: { name: "lines", values: column(x, metrics.indexOf("lines")) },
      weights: column(table, 1),
      notes: [],
    };
  });
}

export function readCorpus(): Project[] {
  return parseCorpus(readFileSync(packageFile("corpus", "functions.csv"), "utf8"), readCorpusEntries());
}

import type { Input } from "../base/inputs.js";
import { withFiles, writeOutput } from "../base/job-files.js";
import { inPieces, isSameFile, writeFailure, type Content } from "../base/write-file.js";
import { listTables } from "../tables/list-tables.js";

type Flags = Readonly<Record<string, unknown>>;

export type Output = { readonly isTerminal: boolean; readonly write: (content: Content) => Promise<void> };

/** The flags and arguments whose values can name files that a command reads. */
const INPUT_FLAGS = ["paths", "source", "target", "known", "model", "method", "manifest", "coverage", "data"];

const valuesOf = (flags: Flags, names: readonly string[]): string[] =>
  names.flatMap((name) => flags[name]).filter((value) => typeof value === "string");

async function inputsOf(flags: Flags): Promise<Input[]> {
  const tables = await listTables(
    valuesOf(flags, INPUT_FLAGS).flatMap((value) => [value, ...value.split(",")]),
  );
  if (!("repo" in flags || "repos" in flags)) return tables;
  const { repositoryFiles } = await import("../repository/repository-files.js");
  return [
    ...tables,
    ...valuesOf({ ...flags, repo: flags.repo ?? "." }, ["repo", "repos"]).map(repositoryFiles),
  ];
}

function streamOutput(stream: NodeJS.WriteStream): Output {
  return {
    isTerminal: stream === process.stdout && stream.isTTY === true,
    async write(content) {
      for (const piece of inPieces(content)) {
        const error = await new Promise((written) => stream.write(piece, written));
        // The reader has all it wants, as with `| head`.
        if ((error as NodeJS.ErrnoException | undefined)?.code === "EPIPE") return;
        if (error) throw writeFailure("the output", error);
      }
    },
  };
}

function streamFor(out: string | undefined): NodeJS.WriteStream | undefined {
  // Replacing the file behind /dev/stdout would lose what the shell has already written to it.
  if (out === undefined || out === "-" || isSameFile(out, 1)) return process.stdout;
  return isSameFile(out, 2) ? process.stderr : undefined;
}

/** Finds where the result goes, and runs the command unless it cannot go there. */
export async function withOutput(flags: Flags, run: (output: Output) => Promise<void>): Promise<void> {
  const [[out], [dir]] = [valuesOf(flags, ["out"]), valuesOf(flags, ["dir"])];
  const stream = streamFor(out);
  if (stream && dir === undefined) return run(streamOutput(stream));
  const inputs = await inputsOf(flags);
  if (stream) return withFiles({ inputs, dir }, () => run(streamOutput(stream)));
  const output = { isTerminal: false, write: (content: Content) => writeOutput(out!, content) };
  return withFiles({ inputs, out, dir }, () => run(output));
}

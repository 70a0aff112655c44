import { dirname, resolve } from "node:path";
import {
  checkWritable,
  inPieces,
  isSameFile,
  makeFolder,
  writeFailure,
  writeWhole,
} from "../base/write-file.js";
import type { Content } from "../base/write-file.js";
import { listTables } from "../tables/list-tables.js";

export type Output = { readonly isTerminal: boolean; readonly write: (content: Content) => Promise<void> };

/** The flags and arguments whose values can name files that a command reads. */
const INPUT_FLAGS = ["paths", "source", "target", "known", "model", "method", "manifest", "coverage", "data"];

async function inputFiles(flags: Readonly<Record<string, unknown>>): Promise<string[]> {
  const named = INPUT_FLAGS.flatMap((name) => flags[name]).filter((value) => typeof value === "string");
  return listTables(named.flatMap((value) => [value, ...value.split(",")]));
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

/** Finds where the result goes, and throws if it cannot go there. */
export async function openOutput(flags: Readonly<Record<string, unknown>>): Promise<Output> {
  const { out, dir } = flags;
  // Replacing the file behind /dev/stdout would lose what the shell has already written to it.
  if (typeof out !== "string" || out === "-" || isSameFile(out, 1)) return streamOutput(process.stdout);
  if (isSameFile(out, 2)) return streamOutput(process.stderr);
  // The command would make this folder later, and the result may well belong in it.
  if (typeof dir === "string" && resolve(dir) === dirname(resolve(out))) makeFolder(dir);
  const inputs = await inputFiles(flags);
  checkWritable(out, { inputs });
  return { isTerminal: false, write: (content) => writeWhole(out, content, { inputs }) };
}

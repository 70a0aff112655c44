import { writeOutput } from "../base/job-files.js";
import { inPieces, isSameFile, writeFailure, type Content } from "../base/write-file.js";

export type Output = {
  /** Unless it is a stream. */
  readonly file?: string;
  readonly isTerminal: boolean;
  readonly write: (content: Content) => Promise<void>;
};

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

/** Finds where the result goes. */
export function outputOf(out: string | undefined): Output {
  // Replacing the file behind /dev/stdout would lose what the shell has already written to it.
  if (out === undefined || out === "-" || isSameFile(out, 1)) return streamOutput(process.stdout);
  if (isSameFile(out, 2)) return streamOutput(process.stderr);
  return { file: out, isTerminal: false, write: (content) => writeOutput(out, content) };
}

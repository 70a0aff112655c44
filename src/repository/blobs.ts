import { PassThrough } from "node:stream";
import { GitError, linesOf, streamGit, type Git } from "./git.js";

/** One git process that gives the bytes of stored files in the order in which they were asked for. */
export type BlobReader = {
  readonly ask: (blobs: readonly string[]) => void;
  readonly next: () => Promise<Buffer>;
  readonly close: () => Promise<unknown>;
};

/** Git writes each file's size on a line, then its bytes and a line end. */
async function* splitBlobs(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer, void> {
  let [heading, parts, awaited]: [string, Buffer[], number] = ["", [], 0];
  for await (const chunk of chunks) {
    for (let at = 0; at < chunk.length;) {
      if (awaited === 0) {
        const end = chunk.indexOf("\n", at) + 1 || chunk.length;
        heading += chunk.toString("latin1", at, end);
        at = end;
        if (!heading.endsWith("\n")) continue;
        if (!(Number(heading) >= 0)) throw new GitError(`object ${heading}`);
        [heading, parts, awaited] = ["", [], Number(heading) + 1];
      } else {
        const part = chunk.subarray(at, at + awaited);
        parts.push(part);
        at += part.length;
        awaited -= part.length;
        if (awaited === 0) yield (parts.length > 1 ? Buffer.concat(parts) : part).subarray(0, -1);
      }
    }
  }
}

/** Git starts when the first bytes are wanted. */
export function openBlobs(git: Git): BlobReader {
  const input = new PassThrough();
  const blobs = splitBlobs(streamGit(git, ["cat-file", "--batch=%(objectsize)"], { input }));
  return {
    ask: (hashes) => void input.write(linesOf(hashes)),
    next: async () => (await blobs.next()).value!,
    close() {
      input.end();
      return blobs.return();
    },
  };
}

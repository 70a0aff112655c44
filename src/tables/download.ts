import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { EnvironmentError } from "../base/errors.js";
import { writeWhole } from "../base/write-file.js";

export type Download = { readonly url: string; readonly path: string; readonly sha256: string };

export type DownloadOptions = {
  readonly signal?: AbortSignal | undefined;
  /** How long the server may send nothing. */
  readonly patienceSeconds?: number;
};

/** Far above any file of the catalogue, so that a wrong server cannot fill the memory. */
const MAX_DOWNLOAD_BYTES = 50_000_000;

const sha256Of = (bytes: Uint8Array): string => createHash("sha256").update(bytes).digest("hex");

async function receive(url: string, { signal, patienceSeconds = 30 }: DownloadOptions): Promise<Buffer> {
  const silence = new AbortController();
  const timer = setTimeout(
    () => silence.abort(new Error(`no answer for ${patienceSeconds} s`)),
    1000 * patienceSeconds,
  );
  try {
    const response = await fetch(url, {
      signal: AbortSignal.any([silence.signal, ...(signal ? [signal] : [])]),
    });
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    const chunks: Uint8Array[] = [];
    let size = 0;
    for await (const chunk of response.body ?? []) {
      if ((size += chunk.length) > MAX_DOWNLOAD_BYTES) throw new Error("it is far larger than it should be");
      chunks.push(chunk);
      timer.refresh();
    }
    return Buffer.concat(chunks);
  } catch (cause) {
    signal?.throwIfAborted();
    // `fetch` says only "fetch failed" or "terminated", and keeps the reason in the cause.
    const { message, code } = ((cause as Error).cause ?? cause) as NodeJS.ErrnoException;
    throw new EnvironmentError(
      `Cannot download ${url}: ${message || code}. Try again, or name a mirror in FAULTCAST_DATA_MIRROR.`,
      { cause },
    );
  } finally {
    clearTimeout(timer);
    silence.abort(); // Frees the connection of an answer that was not read.
  }
}

/** Makes sure that `path` holds the file with this checksum, and says whether that took a download. */
export async function download(
  { url, path, sha256 }: Download,
  options: DownloadOptions = {},
): Promise<boolean> {
  const kept = await readFile(path).catch(() => null);
  if (kept && sha256Of(kept) === sha256) return false;
  const bytes = await receive(url, options);
  if (sha256Of(bytes) !== sha256) {
    throw new EnvironmentError(
      `${url} has the SHA-256 ${sha256Of(bytes)}, but ${sha256} was expected. It was not saved.`,
    );
  }
  await writeWhole(path, bytes);
  return true;
}

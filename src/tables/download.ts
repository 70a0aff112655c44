import { existsSync } from "node:fs";
import type { Dispatcher } from "undici";
import { EnvironmentError, InputError } from "../base/errors.js";
import { realPath } from "../base/inputs.js";
import { hashAt, sha256Of } from "../base/own-files.js";
import { writeWhole } from "../base/write-file.js";

export type Download = { readonly url: string; readonly path: string; readonly sha256: string };

export type DownloadOptions = {
  readonly signal?: AbortSignal | undefined;
  /** How long the server may send nothing. */
  readonly patienceSeconds?: number;
};

/** Far above any file of the catalogue, so that a wrong server cannot fill the memory. */
const MAX_DOWNLOAD_BYTES = 50_000_000;

/** A proxy's URL from the environment, or empty. As in curl, lower case wins and the scheme may be left out. */
function proxyIn(variable: string): string {
  const value = process.env[variable.toLowerCase()] || process.env[variable] || "";
  const url = value === "" || value.includes("://") ? value : `http://${value}`;
  if (url === "" || URL.canParse(url)) return url;
  throw new InputError(`${variable} is not a URL. Write it as http://host:port.`); // It may hold a password.
}

async function openRoute(): Promise<Dispatcher> {
  const { EnvHttpProxyAgent } = await import("undici");
  const [httpProxy, httpsProxy] = [proxyIn("HTTP_PROXY"), proxyIn("HTTPS_PROXY")];
  // Many proxies open tunnels only for HTTPS.
  return new EnvHttpProxyAgent({ httpProxy, httpsProxy, proxyTunnel: false });
}

/** `fetch` says only "fetch failed" or "terminated", and keeps the reason in a cause. */
const rootOf = (error: unknown): unknown =>
  error instanceof Error && error.cause ? rootOf(error.cause) : error;

async function receive(url: string, { signal, patienceSeconds = 30 }: DownloadOptions): Promise<Buffer> {
  const [{ fetch }, dispatcher] = await Promise.all([import("undici"), openRoute()]);
  const silence = new AbortController();
  const timer = setTimeout(
    () => silence.abort(new Error(`no answer for ${patienceSeconds} s`)),
    1000 * patienceSeconds,
  );
  try {
    const response = await fetch(url, {
      dispatcher,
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
    const { message, code } = rootOf(cause) as NodeJS.ErrnoException;
    throw new EnvironmentError(
      `Cannot download ${url}: ${message || code}. Try again, or name a mirror in FAULTCAST_DATA_MIRROR.`,
      { cause },
    );
  } finally {
    clearTimeout(timer);
    await dispatcher.destroy();
  }
}

/** Whether the file is there already. Downloads are saved whole, so one that differs has been edited. */
export function isDownloaded({ path, sha256 }: Omit<Download, "url">): boolean {
  if (!existsSync(path)) return false;
  if (hashAt(realPath(path)) === sha256) return true;
  throw new InputError(
    `Will not replace ${path}: it differs from the published file. Move it away or delete it, and it is downloaded again.`,
  );
}

/** Saves the file at `url` as `path`, if it has this checksum. */
export async function download(
  { url, path, sha256 }: Download,
  options: DownloadOptions = {},
): Promise<void> {
  const bytes = await receive(url, options);
  if (sha256Of(bytes) !== sha256) {
    throw new EnvironmentError(
      `${url} has the SHA-256 ${sha256Of(bytes)}, but ${sha256} was expected. It was not saved.`,
    );
  }
  await writeWhole(path, bytes);
}

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { InputError } from "../base/errors.js";
import { GitError, checkGitVersion, readGit } from "./git.js";

/** Git has other transports, such as `ext::`, which run a command. */
const PROTOCOLS = ["https", "http", "ssh", "git", "file"];

/** No user or host starts with a dash, which ssh would take for an option. */
const WITH_SCHEME = new RegExp(
  String.raw`^(file:///|(${PROTOCOLS.join("|")})://(\w[^@/\s]*@)?[\w[][^@/\s]*/)\P{Cc}+$`,
  "u",
);
const SCP_LIKE = /^\w[\w.-]*@\w[\w.-]*:[\w~/]\P{Cc}*$/u;

export const isGitUrl = (text: string): boolean => WITH_SCHEME.test(text) || SCP_LIKE.test(text);

/** Whether the text is meant as a URL, even one that is refused. */
export const looksLikeUrl = (text: string): boolean => /^\w[\w+.-]+(:\/\/|::)|^[^/\\]+@[^/\\]+:/.test(text);

/** A token can stand for the user as well as for the password, so both go. */
export const withoutCredentials = (text: string): string => text.replace(/(?<=:\/\/)[^\s'"]*@/g, "");

export function checkGitUrl(url: string): void {
  if (isGitUrl(url)) return;
  throw new InputError(
    `Will not clone ${withoutCredentials(url)}. A URL is user@host:path, or starts with https://, http://, ssh://, git:// or file://.`,
  );
}

/** Clones into a temporary folder, with no working tree, for as long as `work` takes. */
export async function withClone<T>(
  url: string,
  signal: AbortSignal | undefined,
  work: (folder: string) => Promise<T>,
): Promise<T> {
  checkGitUrl(url);
  const root = mkdtempSync(join(tmpdir(), "faultcast-clone-"));
  try {
    await checkGitVersion({ root, signal });
    const args = ["clone", "--bare", "--quiet", "--template=", "--", url, "."];
    await readGit({ root, signal }, args, { protocols: PROTOCOLS }).catch((error: unknown) => {
      if (!(error instanceof GitError)) throw error;
      throw new InputError(withoutCredentials(`Cannot clone ${url}: ${error.reason.replace(/\.$/, "")}.`));
    });
    return await work(root);
  } finally {
    rmSync(root, { recursive: true, force: true, maxRetries: 3 });
  }
}

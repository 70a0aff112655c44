import { spawn } from "node:child_process";
import { devNull } from "node:os";
import { EnvironmentError } from "../base/errors.js";

export type Git = {
  /** The top of the working tree, or a bare repository. */
  readonly root: string;
  readonly signal?: AbortSignal;
};

export type GitOptions = {
  readonly input?: string;
  /** The transports that git may use. With none, a partial clone cannot fetch what it lacks. */
  readonly protocols?: readonly string[];
};

/** Git ran and failed. */
export class GitError extends EnvironmentError {
  /** Git's own last word, without "fatal:". */
  readonly reason: string;

  constructor(stderr: string) {
    const reason = /^fatal: (.*)/m.exec(stderr)?.[1] ?? stderr.trim().split("\n").at(-1) ?? "";
    super(`git failed: ${reason}`);
    this.reason = reason;
  }
}

export class GitMissingError extends EnvironmentError {}

/** These would point git at another repository, as they do inside a hook, or change what it prints. */
const MISLEADING =
  /^GIT_(DIR|WORK_TREE|COMMON_DIR|INDEX_FILE|OBJECT_DIRECTORY|NAMESPACE|DIFF_OPTS|EXTERNAL_DIFF|\w+_PATHSPECS|TRACE\w*)$/;

/** A repository's own configuration can name programs. These settings outrank it. */
const SETTINGS = ["core.fsmonitor=", `core.hooksPath=${devNull}`, "log.showSignature=false"];

function environment(protocols: readonly string[]): NodeJS.ProcessEnv {
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !MISLEADING.test(name))),
    GIT_ALLOW_PROTOCOL: protocols.join(":"),
    GIT_NO_LAZY_FETCH: "1",
    GIT_NO_REPLACE_OBJECTS: "1",
    GIT_OPTIONAL_LOCKS: "0",
    GIT_TERMINAL_PROMPT: "0",
    GIT_FLUSH: "0",
    LC_ALL: "C",
    // Otherwise glibc hands its heap back to the system, and asks for it again, around every patch.
    MALLOC_TRIM_THRESHOLD_: String(2 ** 25),
    MALLOC_MMAP_THRESHOLD_: String(2 ** 24),
  };
}

/** Runs git, and yields its output as it comes. */
export async function* streamGit(
  { root, signal }: Git,
  args: readonly string[],
  { input = "", protocols = [] }: GitOptions = {},
): AsyncGenerator<Buffer> {
  const settings = SETTINGS.flatMap((setting) => ["-c", setting]);
  const child = spawn("git", ["-C", root, ...settings, ...args], {
    env: environment(protocols),
    signal,
    windowsHide: true,
  });
  const ended = new Promise<number | null | NodeJS.ErrnoException>((resolve) => {
    child.on("error", resolve).on("close", resolve);
  });
  let stderr = "";
  child.stderr.setEncoding("utf8").on("data", (text: string) => (stderr = (stderr + text).slice(-4000)));
  child.stdin.on("error", () => {}).end(input); // The exit code says why git stopped reading.
  try {
    yield* child.stdout;
    const end = await ended;
    signal?.throwIfAborted();
    if (end instanceof Error) {
      throw end.code === "ENOENT" ? new GitMissingError("git is not installed, or not on the PATH.") : end;
    }
    if (end !== 0) throw new GitError(stderr);
  } finally {
    child.kill();
  }
}

export async function readGitBytes(git: Git, args: readonly string[], options?: GitOptions): Promise<Buffer> {
  const chunks: Buffer[] = [];
  for await (const chunk of streamGit(git, args, options)) chunks.push(chunk);
  return Buffer.concat(chunks);
}

export async function readGit(git: Git, args: readonly string[], options?: GitOptions): Promise<string> {
  return (await readGitBytes(git, args, options)).toString();
}

/** For a question that git answers by failing. */
export function orNull(error: unknown): null {
  if (error instanceof GitError) return null;
  throw error;
}

export const linesOf = (texts: readonly string[]): string => texts.map((text) => `${text}\n`).join("");

/** The objects of these commits that are not on disk. Asking in any other way makes git try to fetch them. */
export async function missingObjects(git: Git, commits: readonly string[]): Promise<Set<string>> {
  const args = ["rev-list", "--objects", "--no-object-names", "--missing=print", "--no-walk", "--stdin"];
  const listing = await readGit(git, args, { input: linesOf(commits) });
  return new Set(listing.match(/(?<=^\?)\w+/gm));
}

import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { devNull } from "node:os";
import { delimiter, join } from "node:path";
import type { Readable } from "node:stream";
import { EnvironmentError } from "../base/errors.js";
import { findGit, trustedPath } from "./find-git.js";

export type Git = {
  /** The top of the working tree, or a bare repository. */
  readonly root: string;
  readonly signal?: AbortSignal;
  /** Settings that outrank the configuration, as NAME=VALUE. */
  readonly settings?: readonly string[];
  /** Another index file than the usual one. */
  readonly index?: string | undefined;
};

export type GitOptions = {
  readonly input?: string | Readable;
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

/**
 * With `safe.bareRepository=explicit`, git opens only a bare repository that it is told of, and the user has named
 * this one. `--git-dir` would tell it too, but skips the check on who owns the repository.
 */
function settingsFor({ root, settings = [] }: Git): string[] {
  const isGitFolder =
    ["objects", "commondir"].some((name) => existsSync(join(root, name))) && existsSync(join(root, "HEAD"));
  return [...SETTINGS, ...settings, ...(isGitFolder ? ["safe.bareRepository=all"] : [])].flatMap((each) => [
    "-c",
    each,
  ]);
}

function environment(path: readonly string[], protocols: readonly string[]): NodeJS.ProcessEnv {
  // Windows spells it "Path".
  const inherited = Object.entries(process.env).filter(([name]) => !MISLEADING.test(name) && name !== "Path");
  return {
    ...Object.fromEntries(inherited),
    PATH: path.join(delimiter), // Git starts programs too, such as ssh.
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
  git: Git,
  args: readonly string[],
  { input = "", protocols = [] }: GitOptions = {},
): AsyncGenerator<Buffer> {
  const { root, signal, index } = git;
  const path = trustedPath(root);
  const program = findGit(path);
  if (program === undefined) throw new GitMissingError("git is not installed, or not on the PATH.");
  const child = spawn(program, ["-C", root, ...settingsFor(git), ...args], {
    env: { ...environment(path, protocols), GIT_INDEX_FILE: index },
    signal,
    windowsHide: true,
  });
  const ended = new Promise<number | null | Error>((resolve) => {
    child.on("error", resolve).on("close", resolve);
  });
  let stderr = "";
  child.stderr.setEncoding("utf8").on("data", (text: string) => (stderr = (stderr + text).slice(-4000)));
  child.stdin.on("error", () => {}); // The exit code says why git stopped reading.
  if (typeof input === "string") child.stdin.end(input);
  else input.pipe(child.stdin);
  try {
    yield* child.stdout;
    const end = await ended;
    signal?.throwIfAborted();
    if (end instanceof Error) throw end;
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

const OLDEST = { major: 2, minor: 25 };

/** An older git lacks options that reading a history needs. A version that cannot be read is let through. */
export async function checkGitVersion(git: Git): Promise<void> {
  const [version, major, minor] = /(\d+)\.(\d+)\S*/.exec(await readGit(git, ["version"])) ?? [];
  if ((Number(major) - OLDEST.major || Number(minor) - OLDEST.minor) >= 0 || version === undefined) return;
  throw new EnvironmentError(
    `faultcast needs git ${OLDEST.major}.${OLDEST.minor} or later, and the git on the PATH is ${version}.`,
  );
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

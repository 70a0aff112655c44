import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { EnvironmentError } from "../../base/errors.js";
import { count } from "../../base/text.js";

export type Limits = {
  readonly env: Readonly<Record<string, string>>;
  readonly seconds: number;
  readonly mostBytes: number;
  readonly signal?: AbortSignal;
};

export type Ending = {
  readonly output: string;
  /** The end of its standard error, on one line. */
  readonly lastWords: string;
  /** What went wrong, as a phrase such as "exited with code 1". */
  readonly problem: string | undefined;
};

/** Descriptor 3 closes when faultcast dies, however that happens. This then ends the command's process group. */
const WATCHDOG = "({ read -r _ <&3; kill -KILL 0; } >/dev/null 2>&1 &); exec 3<&-";
const [LAST_LINES, LAST_CHARACTERS] = [6, 800];
/** A process that has left the group may hold the pipes open for ever. */
const DRAIN_MS = 2000;

/** Runs a shell command with `files` as its last arguments. Whatever it starts ends with it. */
export async function runCommand(
  command: string,
  files: readonly string[],
  { env, seconds, mostBytes, signal }: Limits,
): Promise<Ending> {
  signal?.throwIfAborted();
  const child = spawn("sh", ["-c", `${WATCHDOG}; ${command.trim()} "$@"`, "sh", ...files], {
    env: { ...process.env, ...env },
    stdio: ["ignore", "pipe", "pipe", "pipe"],
    detached: true,
  });
  const endGroup = (): void => {
    try {
      process.kill(-child.pid!, "SIGKILL");
    } catch {
      child.kill("SIGKILL");
    }
  };
  const chunks: Buffer[] = [];
  let [bytes, errors, problem] = [0, "", undefined as string | undefined];
  const stop = (why: string): void => {
    problem ??= why;
    endGroup();
  };
  child.stdout!.on("data", (chunk: Buffer) => {
    if ((bytes += chunk.length) <= mostBytes) chunks.push(chunk);
    else stop("printed far more than one line for each target row");
  });
  child.stderr!.setEncoding("utf8").on("data", (text) => (errors = (errors + text).slice(-LAST_CHARACTERS)));
  const closed = new Promise((resolve) => child.once("close", resolve));
  const late = `had not ended after ${count(seconds, "second")}, and was stopped. --program-timeout gives it longer`;
  const timer = setTimeout(stop, 1000 * seconds, late);
  signal?.addEventListener("abort", endGroup);
  try {
    const [code, killer] = await once(child, "exit").catch((cause: Error) => {
      throw new EnvironmentError(`Cannot start "sh", which runs a program: ${cause.message}.`, { cause });
    });
    endGroup();
    await Promise.race([closed, sleep(DRAIN_MS, null, { ref: false })]);
    signal?.throwIfAborted();
    if (code !== 0) problem ??= killer ? `was killed by ${killer}` : `exited with code ${code}`;
    const lines = errors.split(/[\r\n]+/).flatMap((line) => (/[^\s^~]/.test(line) ? line.trim() : []));
    return {
      output: Buffer.concat(chunks).toString(),
      lastWords: lines.slice(-LAST_LINES).join(" | "),
      problem,
    };
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", endGroup);
    for (const stream of child.stdio) stream?.destroy();
  }
}

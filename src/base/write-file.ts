import * as fs from "node:fs";
import { dirname, join, resolve } from "node:path";
import { setImmediate } from "node:timers/promises";
import { EnvironmentError, InputError } from "./errors.js";

/** Text or bytes, in one piece or in many. */
export type Content = string | Uint8Array | Iterable<string | Uint8Array>;

const WRONG_PATH: Readonly<Record<string, string>> = {
  ENOENT: "its folder does not exist",
  ENOTDIR: "part of its path is not a folder",
  EEXIST: "a file of that name is in the way",
  EISDIR: "it is a folder",
  EACCES: "permission is denied",
  EPERM: "permission is denied",
  EROFS: "the file system is read-only",
  ENAMETOOLONG: "the name is too long",
  ELOOP: "its links form a loop",
};

const NO_ROOM: Readonly<Record<string, string>> = {
  ENOSPC: "the disk is full",
  EDQUOT: "the disk quota is used up",
  EFBIG: "it would pass the limit on a file's size",
};

/** Words the system's refusal to write `path` for the user. Any other error is returned as it is. */
export function writeFailure(path: string, cause: unknown): unknown {
  const { code, syscall, message } = cause as NodeJS.ErrnoException;
  if (code === undefined || syscall === undefined) return cause;
  const Kind = code in WRONG_PATH ? InputError : EnvironmentError;
  return new Kind(`Cannot write ${path}: ${WRONG_PATH[code] ?? NO_ROOM[code] ?? message}.`, { cause });
}

const PIECE_LENGTH = 1 << 16;

/** Joins small chunks, since a system call for each row of a table costs more than making the row. */
export function* inPieces(content: Content): Generator<string | Uint8Array> {
  let pending = "";
  for (const chunk of typeof content === "string" || content instanceof Uint8Array ? [content] : content) {
    if (typeof chunk === "string") pending += chunk;
    if (typeof chunk === "string" && pending.length < PIECE_LENGTH) continue;
    if (pending) yield pending;
    pending = "";
    if (typeof chunk !== "string") yield chunk;
  }
  if (pending) yield pending;
}

/** Whether two paths or file descriptors are one file, whatever links lead to it. */
export function isSameFile(first: string | number, second: string | number): boolean {
  const identify = (file: string | number): string => {
    const { dev, ino } =
      typeof file === "number" ? fs.fstatSync(file, { bigint: true }) : fs.statSync(file, { bigint: true });
    return `${dev}:${ino}`;
  };
  try {
    return identify(first) === identify(second);
  } catch {
    return false;
  }
}

/** Where a write to `path` lands. `realpath` alone refuses a link whose file is yet to be made. */
export function followLinks(path: string): string {
  fs.statSync(path, { throwIfNoEntry: false }); // Throws if the links form a loop.
  if (!fs.lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return path;
  return followLinks(resolve(fs.realpathSync.native(dirname(path)), fs.readlinkSync(path)));
}

/** Gives what is at `path` now, and throws unless it may be replaced. */
function examine(path: string): fs.Stats | undefined {
  if (path === "") throw new InputError("Cannot write a file with an empty name.");
  const existing = fs.statSync(path, { throwIfNoEntry: false });
  if (existing?.isDirectory() || path.endsWith("/")) {
    throw new InputError(`Cannot write ${path}: ${WRONG_PATH.EISDIR}.`);
  }
  // Renaming would get past a read-only mark.
  if (existing?.isFile()) fs.closeSync(fs.openSync(path, fs.constants.O_WRONLY));
  return existing;
}

const temporaryBeside = (path: string): string =>
  join(dirname(path), `.faultcast-${process.pid}-${Math.random().toString(36).slice(2)}.tmp`);

/** Opens the file only once there is something to write: a kill before then leaves nothing behind. */
async function fill(open: () => number, content: Content, { durable }: { durable: boolean }): Promise<void> {
  let descriptor: number | undefined;
  try {
    for (const piece of inPieces(content)) {
      if (descriptor !== undefined) await setImmediate(); // Lets signals through.
      fs.writeFileSync((descriptor ??= open()), piece);
    }
    descriptor ??= open();
    if (durable) fs.fsyncSync(descriptor);
  } finally {
    if (descriptor !== undefined) fs.closeSync(descriptor);
  }
}

const unfinished = new Set<string>();

function removeUnfinished(): void {
  for (const path of unfinished) fs.rmSync(path, { force: true });
}

async function replace(path: string, content: Content, mode: number | undefined): Promise<void> {
  const temporary = temporaryBeside(path);
  if (unfinished.add(temporary).size === 1) process.on("exit", removeUnfinished);
  try {
    // A new file has nothing to lose to a power cut, so only a replacement waits for the disk.
    await fill(() => fs.openSync(temporary, "wx", mode), content, { durable: mode !== undefined });
    if (mode !== undefined) fs.chmodSync(temporary, mode);
    fs.renameSync(temporary, path);
  } catch (error) {
    fs.rmSync(temporary, { force: true });
    throw error;
  } finally {
    unfinished.delete(temporary);
    if (unfinished.size === 0) process.off("exit", removeUnfinished);
  }
}

/** Throws now what `writeWhole` would throw later, so that long work is not done in vain. */
export function checkWritable(path: string): void {
  try {
    if (examine(path)?.isFile() === false) return;
    const probe = temporaryBeside(followLinks(path));
    fs.closeSync(fs.openSync(probe, "wx"));
    fs.rmSync(probe);
  } catch (error) {
    throw writeFailure(path, error);
  }
}

/**
 * Writes a file whole or not at all. A link keeps pointing at it and its permissions stay.
 * A device or a pipe is written to, never replaced. This asks nobody's leave, so it is for faultcast's own
 * stores: in a place that the user gave, write with `writeOutput` or `ownFiles`.
 */
export async function writeWhole(path: string, content: Content): Promise<void> {
  try {
    const existing = examine(path);
    if (existing?.isFile() === false) await fill(() => fs.openSync(path, "w"), content, { durable: false });
    else await replace(followLinks(path), content, existing && existing.mode & 0o777);
  } catch (error) {
    throw writeFailure(path, error);
  }
}

/** Makes a folder and its parents, and checks that it can be written to. */
export function makeFolder(path: string): void {
  try {
    fs.mkdirSync(path, { recursive: true });
    fs.accessSync(path, fs.constants.W_OK);
  } catch (error) {
    throw writeFailure(path, error);
  }
}

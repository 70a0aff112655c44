import { closeSync, lstatSync, openSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { InputError } from "./errors.js";
import { makeFolder, writeFailure } from "./write-file.js";

export const LOCK_FILE = "faultcast.lock";

/** A lock is empty for an instant after it is made. One that stays empty was left by a crash. */
const BLANK_LOCK_MS = 5000;

/** Tells this process from an earlier one with the same id, as every run in a container may have. */
const OWNER = `${process.pid} ${Math.round(performance.timeOrigin)} ${hostname()}`;

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

/** A lock's text, or undefined if there is no lock. */
function readLock(lock: string): string | undefined {
  try {
    return readFileSync(lock, "utf8");
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT" && !isLink(lock)) return undefined;
    throw error;
  }
}

const isLink = (path: string): boolean =>
  lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() === true;

/** Who holds a lock with this text, or null if its owner is gone. */
function holderOf(lock: string, text: string): string | null {
  if (text === "") {
    const made = statSync(lock, { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
    return Date.now() - made < BLANK_LOCK_MS ? "just started" : null;
  }
  const [, pid, host] = /^(\d+) \d+ (.*)$/.exec(text) ?? [];
  if (!pid) return "unknown";
  if (host !== hostname()) return `process ${pid} on ${host}`;
  const alive = Number(pid) === process.pid ? text === OWNER : isRunning(Number(pid));
  return alive ? `process ${pid}` : null;
}

function create(lock: string): boolean {
  let descriptor: number;
  try {
    descriptor = openSync(lock, "wx");
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EEXIST") return false;
    throw error;
  }
  try {
    writeFileSync(descriptor, OWNER);
    return true;
  } catch (error) {
    rmSync(lock, { force: true });
    throw error;
  } finally {
    closeSync(descriptor);
  }
}

function release(lock: string): void {
  if (readLock(lock) === OWNER) rmSync(lock, { force: true });
}

function acquire(folder: string, lock: string): void {
  while (!create(lock)) {
    const text = readLock(lock);
    if (text === undefined) continue;
    const holder = holderOf(lock, text);
    if (holder) {
      throw new InputError(
        `Another run (${holder}) is using ${folder}. Wait for it or give another folder; if it has ended, delete ${lock}.`,
      );
    }
    // Of two runs that find the lock stale, the slower would remove the faster's new one. So removing takes
    // a lock of its own, and a second look under it.
    const takeover = `${lock}.takeover`;
    acquire(folder, takeover);
    try {
      if (readLock(lock) === text && !holderOf(lock, text)) rmSync(lock, { force: true });
    } finally {
      release(takeover);
    }
  }
}

/** Makes a folder and keeps other runs out of it while `work` runs. A killed run's lock is taken over. */
export async function withFolderLock<T>(folder: string, work: () => Promise<T>): Promise<T> {
  makeFolder(folder);
  const lock = join(folder, LOCK_FILE);
  try {
    acquire(folder, lock);
  } catch (error) {
    throw writeFailure(lock, error);
  }
  try {
    return await work();
  } finally {
    release(lock);
  }
}

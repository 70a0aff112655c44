// Files whose names faultcast chooses. It replaces one only if it wrote those very bytes there, for the same job.
import { createHash } from "node:crypto";
import { existsSync, lstatSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "./errors.js";
import { LOCK_FILE } from "./folder-lock.js";
import { checkNotInput, isInput, isNamedOutput } from "./job-files.js";
import { LEDGER_FILE, readLedger, writeLedger, type LedgerEntry } from "./ledger.js";
import { checkWritable, makeFolder, writeFailure, writeWhole } from "./write-file.js";

export type NamedText = readonly [name: string, text: string];

/** One job's files in a folder. */
export type OwnFiles = {
  /** The files that `wanted` accepts, and of which faultcast has no record. */
  readonly unrecorded: (wanted: (name: string) => boolean) => string[];
  /** Throws now if the job could not replace a file that `mayWrite` accepts. */
  readonly check: (mayWrite: (name: string) => boolean) => void;
  /** Writes the files, or none if one of them may not be replaced. Gives their paths. */
  readonly write: (files: readonly NamedText[]) => Promise<string[]>;
  /** Takes files that are there as the job's own. */
  readonly adopt: (names: readonly string[]) => Promise<void>;
  /** Removes the job's other files, unless they have been edited. */
  readonly keepOnly: (names: readonly string[]) => Promise<void>;
};

export const sha256Of = (content: string | Uint8Array): string =>
  createHash("sha256").update(content).digest("hex");

/** The SHA-256 of the file at `path`: undefined if nothing is there, and empty for a link or a folder. */
export function hashAt(path: string): string | undefined {
  try {
    const stats = lstatSync(path, { throwIfNoEntry: false });
    return stats && (stats.isFile() ? sha256Of(readFileSync(path)) : "");
  } catch (error) {
    throw writeFailure(path, error);
  }
}

function objection(job: string, entry: LedgerEntry | undefined, hash: string): string | null {
  if (!entry) return "faultcast has no record of writing it";
  if (entry.job !== job) return `faultcast wrote it for another job (${entry.job})`;
  return entry.sha256.includes(hash) ? null : "it has been changed since faultcast wrote it";
}

export const notOurs = (path: string, why: string): InputError =>
  new InputError(`Will not replace ${path}: ${why}. Move it away, or give another folder.`);

/** Throws if the caller named, for the result, a file that the folder needs for itself. */
export function reserve(path: string): void {
  if (isNamedOutput(path))
    throw new InputError(`faultcast keeps its own record in ${path}. Give another --out.`);
}

/** `job` is shown to the user, and tells this job from the others that could choose the same names. */
export function ownFiles(folder: string, job: string): OwnFiles {
  const at = (name: string): string => join(folder, name);
  const present = (): string[] => (existsSync(`${folder}/`) ? readdirSync(folder).sort() : []);
  checkNotInput(folder);
  for (const name of [LEDGER_FILE, LOCK_FILE]) reserve(at(name));

  /** Gives the hash of what would be replaced. Nothing is lost to a file with the same bytes. */
  function checkFile(name: string, entry: LedgerEntry | undefined, next?: string): string | undefined {
    checkNotInput(at(name));
    const hash = hashAt(at(name));
    const why =
      hash !== undefined && hash !== next && !isNamedOutput(at(name)) && objection(job, entry, hash);
    if (why) throw notOurs(at(name), why);
    checkWritable(at(name));
    return hash;
  }

  return {
    unrecorded(wanted) {
      const ledger = readLedger(folder);
      return present().filter((name) => !ledger.has(name) && wanted(name));
    },
    check(mayWrite) {
      const ledger = readLedger(folder);
      for (const name of present().filter(mayWrite)) checkFile(name, ledger.get(name));
    },
    async write(files) {
      makeFolder(folder);
      const ledger = readLedger(folder);
      for (const [name, text] of files) {
        const next = sha256Of(text);
        const replaced = checkFile(name, ledger.get(name), next);
        ledger.set(name, { job, sha256: [...new Set([next, replaced || next])] });
      }
      await writeLedger(folder, ledger);
      for (const [name, text] of files) await writeWhole(at(name), text);
      return files.map(([name]) => at(name));
    },
    adopt(names) {
      const ledger = readLedger(folder);
      for (const name of names) ledger.set(name, { job, sha256: [hashAt(at(name))!] });
      return writeLedger(folder, ledger);
    },
    async keepOnly(names) {
      const ledger = readLedger(folder);
      const others = [...ledger].filter(([name, entry]) => entry.job === job && !names.includes(name));
      for (const [name, { sha256 }] of others) {
        const hash = hashAt(at(name));
        if (hash && sha256.includes(hash) && !isInput(at(name))) rmSync(at(name));
        ledger.delete(name);
      }
      if (others.length > 0) await writeLedger(folder, ledger);
    },
  };
}

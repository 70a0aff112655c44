import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { InputError } from "./errors.js";
import { isRecord } from "./json.js";
import { writeFailure, writeWhole } from "./write-file.js";

export const LEDGER_FILE = ".faultcast-files.json";
const FORMAT = 1;

export type LedgerEntry = {
  readonly job: string;
  /** Of what was written last and of what that replaced, since a kill can leave either. */
  readonly sha256: readonly string[];
};

/** The files that faultcast wrote in a folder, by name. */
export type Ledger = Map<string, LedgerEntry>;

/** A ledger comes with its folder, maybe from someone else, so it cannot name a file outside. */
const isEntry = (pair: [string, unknown]): pair is [string, LedgerEntry] =>
  basename(pair[0]) === pair[0] &&
  isRecord(pair[1]) &&
  typeof pair[1]["job"] === "string" &&
  Array.isArray(pair[1]["sha256"]);

export function readLedger(folder: string): Ledger {
  const path = join(folder, LEDGER_FILE);
  let json: unknown;
  try {
    json = JSON.parse(readFileSync(path, "utf8"));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return new Map();
    if (!(error instanceof SyntaxError)) throw writeFailure(path, error);
  }
  if (isRecord(json) && json["format"] === FORMAT && isRecord(json["files"])) {
    return new Map(Object.entries(json["files"]).filter(isEntry));
  }
  throw new InputError(`${path} is damaged, or from a newer faultcast. Delete it, or give another folder.`);
}

export function writeLedger(folder: string, ledger: Ledger): Promise<void> {
  const json = { format: FORMAT, files: Object.fromEntries(ledger) };
  return writeWhole(join(folder, LEDGER_FILE), `${JSON.stringify(json, null, 2)}\n`);
}

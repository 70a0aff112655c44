import { createHash } from "node:crypto";
import { mkdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { cacheFolder } from "../base/cache-folder.js";
import { hashJson } from "../base/json.js";
import { BUILD } from "../base/package.js";
import { writeWhole } from "../base/write-file.js";

/** Room for what this run did not use, such as another branch. */
const SPARE_ENTRIES = 5000;

/** Measurements by the hash of what was measured. Losing it only costs time. */
export type Cache = {
  readonly isEmpty: () => boolean;
  readonly get: <T>(key: string) => T | undefined;
  readonly set: (key: string, value: unknown) => void;
  /** The same for a value that is JSON already. */
  readonly setJson: (key: string, json: string) => void;
  readonly save: () => Promise<void>;
};

/** It changes with the code that measures, and with any byte that follows it. */
const headerOf = (entries: string | Buffer): string =>
  `faultcast ${BUILD} ${createHash("sha1").update(entries).digest("hex")}`;

/** An entry is a line: its key, a tab and JSON, which is parsed only when asked for. A damaged file has none. */
function readEntries(path: string): Map<string, string> {
  try {
    const bytes = readFileSync(path);
    const [header, ...lines] = bytes.toString().split("\n");
    const isSound = header === headerOf(bytes.subarray(header!.length));
    return new Map(isSound ? lines.map((line) => line.split("\t") as [string, string]) : []);
  } catch {
    return new Map();
  }
}

/** One file for each repository's name, since thousands of small files would cost more than they save. */
export function openCache(name: string, onDisk: boolean): Cache {
  const path = join(cacheFolder(), "scan", hashJson(name).slice(0, 20));
  const stored = onDisk ? readEntries(path) : new Map<string, string>();
  const used = new Map<string, string>();
  let grown = false;
  const setJson = (key: string, json: string): void => {
    used.set(key, json);
    grown = true;
  };
  return {
    isEmpty: () => stored.size + used.size === 0,
    get<T>(key: string): T | undefined {
      const text = used.get(key) ?? stored.get(key);
      if (text === undefined) return undefined;
      used.set(key, text);
      return JSON.parse(text) as T;
    },
    set: (key, value) => setJson(key, JSON.stringify(value)),
    setJson,
    async save() {
      if (!onDisk || !grown) return;
      const spare = [...stored].filter(([key]) => !used.has(key)).slice(0, SPARE_ENTRIES);
      const entries = [...used, ...spare].map(([key, text]) => `\n${key}\t${text}`).join("");
      try {
        mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
        await writeWhole(path, [headerOf(entries), entries]);
      } catch {
        // A read-only home folder must not fail a scan.
      }
    },
  };
}

import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { sha256Of } from "../base/own-files.js";
import { makeFolder, writeWhole } from "../base/write-file.js";

/** A folder of JSON files. Each is named by its content, so any damage shows. */
export type JsonStore<T> = {
  /** The files that it held when it was opened. */
  readonly names: readonly string[];
  /** Undefined for a file that is missing or damaged. */
  readonly read: (name: string) => T | undefined;
  readonly write: (value: T) => Promise<string>;
};

const NAME = /^[0-9a-f]{32}\.json$/;

const nameOf = (content: string | Uint8Array): string => `${sha256Of(content).slice(0, 32)}.json`;

export function openStore<T>(folder: string): JsonStore<T> {
  makeFolder(folder);
  const found = readdirSync(folder);
  // A kill in mid-write leaves one of these behind.
  for (const name of found)
    if (/^\.faultcast-.*\.tmp$/.test(name)) rmSync(join(folder, name), { force: true });
  return {
    names: found.filter((name) => NAME.test(name)),
    read(name) {
      if (!NAME.test(name) || !existsSync(join(folder, name))) return undefined;
      const content = readFileSync(join(folder, name));
      return nameOf(content) === name ? (JSON.parse(content.toString()) as T) : undefined;
    },
    async write(value) {
      const content = JSON.stringify(value);
      const name = nameOf(content);
      await writeWhole(join(folder, name), content);
      return name;
    },
  };
}

// faultcast.json is data from a repository that may be a stranger's. It sets only the options marked `config`,
// and none of those runs code or chooses where faultcast writes or connects.
import { existsSync, statSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { InputError } from "../base/errors.js";
import { isInside } from "../base/inside.js";
import {
  checkOptions,
  pickOptions,
  schemaOf,
  type Options,
  type Schema,
  type Values,
} from "../base/options/option.js";
import { text } from "../base/options/types.js";
import { readJsonFile } from "../methods/json-file.js";
import { REPOSITORY_OPTIONS } from "../mining/read-options.js";
import { repositoryFiles } from "../repository/repository-files.js";
import { RANKING_OUTPUT_OPTIONS } from "./output-options.js";
import { COVERAGE } from "./repository-options.js";

const NAME = "faultcast.json";

const KEYS: Options = {
  ...pickOptions(
    { ...REPOSITORY_OPTIONS, coverage: COVERAGE, ...RANKING_OUTPUT_OPTIONS },
    ({ config }) => config,
  ),
  $schema: { type: text("url"), help: "where an editor finds this schema" },
};

export const configSchema = (): Schema => ({
  $schema: "http://json-schema.org/draft-07/schema#",
  title: NAME,
  ...schemaOf(KEYS),
});

/** An ordinary file inside `root`, wherever its links lead. A pipe or a device could block for ever. */
function fileInside(root: string, path: string): string {
  const file = join(root, path);
  if (isAbsolute(path) || !isInside(root, file))
    throw new InputError(`${JSON.stringify(path)} lies outside the repository.`);
  if (existsSync(file) && statSync(file).isFile()) return file;
  throw new InputError(`${JSON.stringify(path)} is no file in the repository.`);
}

/** Adds what the repository's faultcast.json says of `options`. What the caller gave wins. */
export async function withConfig<V extends Values>(repo: string, options: Options, given: V): Promise<V> {
  const root = repositoryFiles(repo).folder;
  if (given.config === false || !existsSync(join(root, NAME))) return given;
  return readJsonFile(fileInside(root, NAME), "settings in", (json) => {
    const used = Object.entries(checkOptions(KEYS, json, (key) => `"${key}"`))
      .filter(([key]) => options[key]?.config && given[key] === undefined)
      .map(([key, value]) => {
        if (!KEYS[key]!.reads) return [key, value];
        return [
          key,
          Array.isArray(value)
            ? value.map((path) => fileInside(root, path))
            : fileInside(root, value as string),
        ];
      });
    return { ...given, ...Object.fromEntries(used) };
  });
}

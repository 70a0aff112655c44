import { existsSync } from "node:fs";
import { join } from "node:path";
import { realPath, upwards, type InputTree } from "../base/inputs.js";
import { isSourcePath } from "./code/languages.js";

const SETTINGS = /(?:^|\/)(?:\.gitattributes|\.gitignore|\.mailmap|faultcast\.json)$/;

/** What a job on this repository or folder reads. A subfolder is ranked with its whole repository. */
export function repositoryFiles(path: string): InputTree {
  const above = existsSync(path) ? [...upwards(realPath(path))] : [];
  const root = above.find((folder) => existsSync(join(folder, ".git")));
  const folder = root === undefined || root === above[0] ? path : root;
  return { folder, reads: (file) => isSourcePath(file) || SETTINGS.test(file) };
}

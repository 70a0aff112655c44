import { isAbsolute, relative, sep } from "node:path";
import { realPath } from "./inputs.js";

/** Whether `path` is `folder` or lies below it, wherever the links of either lead. */
export function isInside(folder: string, path: string): boolean {
  const route = relative(realPath(folder), realPath(path));
  return !isAbsolute(route) && route.split(sep)[0] !== "..";
}

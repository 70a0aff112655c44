// A method that the user wrote as an ES module. Only a path from the user's own command line or call gets here.
import { readFileSync, statSync } from "node:fs";
import { register } from "node:module";
import { basename, dirname, extname, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { InputError } from "../../base/errors.js";
import { realPath } from "../../base/inputs.js";
import { spare } from "../../base/job-files.js";
import { hashJson, isRecord } from "../../base/json.js";
import { sha256Of } from "../../base/own-files.js";
import { packageFile } from "../../base/package.js";
import { ownDefinition, withDefinition } from "../../parts/registry.js";
import { hasOwnParts, partsOf, validateRecipe, withParts, type Recipe } from "../recipe.js";
import { blamingOwnCode, describeThrown } from "./failure.js";

const SCRIPT = /\.[cm]?js$/i;
const TYPESCRIPT = /\.([cm]?)ts$/i;
const RELATIVE_PATH = /["'`](\.\.?\/[^"'`\n\0]+)["'`]/g;

export const isModulePath = (method: unknown): method is `${string}.${string}s` =>
  typeof method === "string" && (SCRIPT.test(method) || TYPESCRIPT.test(method));

export function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** Hashes a module with the files that it names by relative paths, and those that they name. Where they lie is left out. */
function hashModule(path: string): string {
  const files = new Set([realPath(path)]);
  const hashes: string[] = [];
  for (const file of files) {
    const content = readFileSync(file);
    hashes.push(sha256Of(content));
    for (const [, named] of SCRIPT.test(file) ? content.toString().matchAll(RELATIVE_PATH) : []) {
      const other = resolve(dirname(file), named!);
      if (isFile(other)) files.add(realPath(other));
    }
  }
  spare([...files]);
  return hashJson(hashes);
}

// Node imports a URL once, so the module and its relative imports carry the hash, and an edit loads them anew.
// Their "faultcast" is the copy that runs them, wherever they lie.
const RESOLVE_HOOK = `
  export function resolve(specifier, context, next) {
    const mark = /\\?faultcast=\\w+$/.exec(context.parentURL ?? "")?.[0];
    if (mark && specifier === "faultcast") return next(LIBRARY, context);
    return next(mark && /^\\.\\.?\\/[^?#]*$/.test(specifier) ? specifier + mark : specifier, context);
  }`;
let hooked = false;

async function importDefault(path: string, sha256: string): Promise<unknown> {
  if (!hooked) {
    const library = JSON.stringify(pathToFileURL(packageFile("dist", "index.js")).href);
    register(`data:text/javascript,${encodeURIComponent(`const LIBRARY = ${library};${RESOLVE_HOOK}`)}`);
    hooked = true;
  }
  const exported = (await import(`${pathToFileURL(path).href}?faultcast=${sha256}`)) as { default?: unknown };
  return exported.default;
}

async function readRecipe(path: string, sha256: string): Promise<Recipe> {
  const exported = await importDefault(path, sha256);
  if (!isRecord(exported)) throw new InputError('It must say "export default { name, steps, learner }".');
  const named = { name: basename(path, extname(path)), steps: [], ...exported, module: undefined };
  const recipe = validateRecipe(named);
  if (!hasOwnParts(recipe)) return recipe;
  const definitions = new Set(partsOf(recipe).flatMap((part) => ownDefinition(part) ?? []));
  const guarded = new Map([...definitions].map((own) => [own.kind, blamingOwnCode(own, path)]));
  const parts = partsOf(recipe).map((part) => withDefinition(part, guarded.get(part.kind)));
  return { ...withParts(recipe, parts), module: { file: basename(path), sha256 } };
}

const loaded = new Map<string, Recipe>();

/** Runs a module, and gives the recipe that it exports. */
export async function loadModule(path: string): Promise<Recipe> {
  try {
    if (TYPESCRIPT.test(path)) {
      throw new InputError(
        `Compile it with "npx tsc --module nodenext ${path}", and give ${path.replace(TYPESCRIPT, ".$1js")}.`,
      );
    }
    if (!isFile(path)) throw new InputError("There is no such file.");
    const sha256 = hashModule(path);
    const key = `${sha256} ${resolve(path)}`;
    if (!loaded.has(key)) loaded.set(key, await readRecipe(path, sha256));
    return loaded.get(key)!;
  } catch (cause) {
    throw new InputError(`Cannot load the module ${path}. ${describeThrown(cause)}`, { cause });
  }
}

/** Checks a recipe from a model or a task, whose own parts come from the one of `modules` that it names by hash. */
export function reviveRecipe(json: unknown, modules: readonly Recipe[]): Recipe {
  const { module, steps, learner } = (isRecord(json) ? json : {}) as Partial<Recipe>;
  const source = module && modules.find((one) => one.module?.sha256 === module.sha256);
  if (!source || !Array.isArray(steps) || !learner) return validateRecipe(json);
  const definitions = new Map(partsOf(source).map((part) => [part.kind, ownDefinition(part)]));
  const parts = [...steps, learner].map((part) => withDefinition(part, definitions.get(part?.kind)));
  return validateRecipe(withParts(json as Recipe, parts));
}

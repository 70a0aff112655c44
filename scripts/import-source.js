import { rmSync } from "node:fs";
import { basename } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";

/** Imports a module of src/ during the build. */
export async function importSource(path) {
  const outfile = `dist/${basename(path)}.mjs`;
  const options = { bundle: true, format: "esm", platform: "node", packages: "external" };
  await build({ ...options, entryPoints: [path], outfile });
  const exported = await import(pathToFileURL(outfile).href);
  rmSync(outfile);
  return exported;
}

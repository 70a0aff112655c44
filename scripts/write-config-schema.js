import { rmSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";

/** Writes the JSON Schema of faultcast.json, from the options' own definitions. */
export async function writeConfigSchema(path) {
  const outfile = `${path}.mjs`;
  const options = { bundle: true, format: "esm", platform: "node", packages: "external" };
  await build({ ...options, entryPoints: ["src/operations/config.ts"], outfile });
  const { configSchema } = await import(pathToFileURL(outfile).href);
  rmSync(outfile);
  writeFileSync(path, `${JSON.stringify(configSchema(), null, 2)}\n`);
}

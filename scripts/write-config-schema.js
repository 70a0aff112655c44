import { writeFileSync } from "node:fs";
import { importSource } from "./import-source.js";

/** Writes the JSON Schema of faultcast.json, from the options' own definitions. */
export async function writeConfigSchema(path) {
  const { configSchema } = await importSource("src/operations/config.ts");
  writeFileSync(path, `${JSON.stringify(configSchema(), null, 2)}\n`);
}

import { writeFileSync } from "node:fs";
import { importSource } from "./import-source.js";

/** Writes each command's options and examples, so that its help loads none of its code. A function becomes `true`. */
export async function writeHelp(path) {
  const { OPERATIONS } = await importSource("src/operations/index.ts");
  const commands = {};
  for (const [name, { load }] of Object.entries(OPERATIONS)) {
    const { options, examples } = (await load()).operation;
    commands[name] = { options, examples };
  }
  writeFileSync(
    path,
    JSON.stringify(commands, (_, value) => typeof value === "function" || value),
  );
}

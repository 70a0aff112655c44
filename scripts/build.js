// Builds dist/: the kernels, the bundled entry points and, unless --no-types is given, the declarations.
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readdirSync, rmSync } from "node:fs";
import { build } from "esbuild";
import { copyGrammars } from "./copy-grammars.js";
import { directBuiltIns } from "./direct-built-ins.js";
import { writeBuildId } from "./write-build-id.js";
import { writeConfigSchema } from "./write-config-schema.js";
import { writeHelp } from "./write-help.js";

const runTool = (script, ...args) => execFileSync(process.execPath, [script, ...args], { stdio: "inherit" });

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");

const kernelFlags =
  "-O3 --enable simd --runtime stub --importMemory --noAssert --disableWarning 112 --outFile dist/kernels.wasm";
runTool("node_modules/assemblyscript/bin/asc.js", "kernels/index.ts", ...kernelFlags.split(" "));

copyGrammars("dist/grammars");

// Every file at the top of src/ is an entry point. Bundling keeps start-up short: Node pays per module.
await build({
  entryPoints: readdirSync("src")
    .filter((name) => name.endsWith(".ts"))
    .map((name) => `src/${name}`),
  outdir: "dist",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20.19",
  packages: "external",
  plugins: [directBuiltIns],
});

writeBuildId("dist/build-id");
await writeConfigSchema("dist/faultcast.schema.json");
await writeHelp("dist/help.json");

// What an HTML report carries inside it.
await build({
  entryPoints: [
    "report.eta",
    "table.eta",
    "terms.eta",
    "explorer.eta",
    "report.css",
    "sort-tables.ts",
    "explorer.ts",
  ].map((name) => `src/reports/page/${name}`),
  outdir: "dist/page",
  loader: { ".eta": "copy" },
  bundle: true,
  minify: true,
  target: "es2022",
});

copyFileSync("node_modules/d3-hierarchy/LICENSE", "dist/page/d3-hierarchy.LICENSE");

if (!process.argv.includes("--no-types")) {
  // Stripping keeps the public types clear of those that need Node's or tree-sitter's own.
  const flags = "--noEmit false --declaration --emitDeclarationOnly --stripInternal --outDir dist/types";
  runTool("node_modules/typescript/bin/tsc", ...flags.split(" "));
}

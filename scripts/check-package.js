// npm run check-package [-- --git] [-- --redis URL]
// Installs the package outside the checkout and uses it: from a tarball or, with --git, from the last commit.
// With --redis, it then adds the optional packages and runs a study on a worker.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

const { values: flags } = parseArgs({ options: { git: { type: "boolean" }, redis: { type: "string" } } });
const checkout = fileURLToPath(new URL("..", import.meta.url));
const cwd = mkdtempSync(join(tmpdir(), "faultcast-package-"));
process.on("exit", () => rmSync(cwd, { recursive: true, force: true }));
const installed = (...segments) => join(cwd, "node_modules", "faultcast", ...segments);

const env = { ...process.env, FAULTCAST_CACHE: join(cwd, "cache") };
const node = (...args) =>
  execFileSync(process.execPath, args, { cwd, env, encoding: "utf8", stdio: "pipe", maxBuffer: 2 ** 28 });
const npm = (...args) => node(process.env.npm_execpath, ...args);
const install = (...packages) => npm("install", "--no-audit", "--no-fund", "--prefer-offline", ...packages);
const faultcast = (...args) => node(installed("dist", "cli.js"), ...args);
const tsc = (file) =>
  node(join(checkout, "node_modules", "typescript", "bin", "tsc"), "--strict", "--module", "nodenext", file);
const json = (...args) => JSON.parse(faultcast(...args, "--format", "json"));

async function check(name, body) {
  await body();
  console.log(`ok  ${name}`);
}

await check(`installs from ${flags.git ? "git" : "a tarball"}`, () => {
  writeFileSync(join(cwd, "package.json"), JSON.stringify({ private: true, type: "module" }));
  if (!flags.git) npm("pack", checkout);
  install(
    flags.git
      ? `git+${pathToFileURL(checkout).href}`
      : `./${readdirSync(cwd).find((name) => name.endsWith(".tgz"))}`,
  );
  assert.match(npm("exec", "--no", "--", "faultcast", "--help"), /^Usage: faultcast/);
  assert.ok(!existsSync(join(cwd, "node_modules", "bullmq")), "BullMQ must stay optional.");
});

await check("packs into under 5 MB", () => {
  const [{ size }] = JSON.parse(
    npm("pack", checkout, "--dry-run", "--ignore-scripts", "--json").replace(/^[^[]*/, ""),
  );
  assert.ok(size < 5_000_000, `The tarball has ${size} bytes.`);
});

await check("holds the licence and every notice", () => {
  const read = (...segments) => readFileSync(installed(...segments), "utf8");
  assert.match(read("LICENSE"), /MIT/);
  assert.match(read("dist", "page", "d3-hierarchy.LICENSE"), /Copyright/);
  const grammars = readdirSync(installed("dist", "grammars")).filter((name) => name.endsWith(".wasm"));
  assert.ok(grammars.length >= 15);
  for (const name of grammars)
    assert.ok(read("dist", "grammars", "LICENSE").includes(`${name}: Copyright`), name);
  for (const { name, licence } of JSON.parse(read("corpus", "manifest.json")).repositories)
    assert.ok(licence, name);
});

const [source, target] = [installed("examples", "sources"), installed("examples", "target.csv")];

await check("predicts with the kernels, and writes a page", () => {
  const predict = ["predict", "--source", source, "--target", target];
  assert.ok(json(...predict, "--method", "tca-hybrid").modules.length > 0);
  assert.match(faultcast(...predict, "--format", "html"), /<svg/);
});

await check("scans with the grammars, the built-in model and the corpus", () => {
  assert.ok(json("scan", checkout).units.length > 0);
  assert.ok(json("scan", checkout, "--method", "naive-bayes").units.length > 0);
});

await check("reviews, explains, and serves a coding agent", async () => {
  assert.equal(json("review", checkout, "--rev", "HEAD").kind, "review");
  assert.match(faultcast("review", checkout, "--since", "HEAD~1", "--format", "markdown"), /Review/);
  assert.ok(json("explain", "src/cli/program.ts", "--repo", checkout).functions.length > 0);
  const client = new Client({ name: "check", version: "1" });
  const server = {
    command: process.execPath,
    args: [installed("dist", "cli.js"), "mcp"],
    cwd: checkout,
    env,
  };
  await client.connect(new StdioClientTransport(server));
  const { isError, content } = await client
    .callTool({ name: "scan", arguments: {} })
    .finally(() => client.close());
  assert.ok(!isError, content[0].text);
});

await check("is a typed library", () => {
  const program = `
    import { predict, scan, type PredictResult } from "faultcast";
    const result: PredictResult = await predict(${JSON.stringify({ source: [source], target })});
    const { units } = await scan(${JSON.stringify({ repo: checkout })});
    // @ts-expect-error A score is a number.
    const score: string = result.modules[0].score;
    console.log(typeof score, typeof units[0].path);`;
  writeFileSync(join(cwd, "use.ts"), program);
  tsc("use.ts");
  assert.equal(node("use.js"), "number string\n");
});

await check("compares the TypeScript example with the papers' methods, as docs/own-methods.md does", () => {
  cpSync(installed("examples"), join(cwd, "examples"), { recursive: true });
  tsc("examples/methods/mean-gaps.mts");
  const methods = "examples/methods/mean-gaps.mjs,tca-hybrid,tcsboost-hs";
  faultcast("evaluate", "examples/sources", "--dir", "study", "--method", methods);
  for (const file of ["auc-standings.tex", "auc-ranks.svg"]) {
    const text = readFileSync(join(cwd, "study", file), "utf8");
    for (const name of ["mean-gaps", "tca-hybrid", "tcsboost-hs", "size"])
      assert.ok(text.includes(name), `${file} lacks ${name}.`);
  }
});

if (flags.redis) {
  await check("runs a study on a worker, once the optional packages are there", async () => {
    const study = ["evaluate", source, "--protocol", "pairs", "--jobs", "2"];
    const worker = ["worker", "--redis", flags.redis];
    assert.throws(() => faultcast(...worker), /npm install bullmq ioredis/);
    install("bullmq", "ioredis");
    const child = spawn(process.execPath, [installed("dist", "cli.js"), ...worker]);
    try {
      await once(child.stderr, "data");
      assert.deepEqual(json(...study, "--redis", flags.redis), json(...study));
    } finally {
      child.kill();
    }
  });
}

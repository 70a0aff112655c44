import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { findGit } from "../../src/repository/find-git.js";
import { documented, environment } from "../integrations/support.js";
import { CLI, temporaryFolder } from "../support/command.js";
import { busyRepository, isolate, shop, source } from "../support/repository.js";

/** Starts the server as docs/ci.md says, and connects the protocol's own client. */
async function connect(cwd, env = environment()) {
  const client = new Client({ name: "test", version: "1" });
  await client.connect(
    new StdioClientTransport({ ...JSON.parse(documented(".mcp.json")).mcpServers.faultcast, cwd, env }),
  );
  onTestFinished(() => client.close());
  const call = async (name, given, options) => {
    const { content, isError } = await client.callTool({ name, arguments: given }, options);
    return `${isError ? "Refused: " : ""}${content[0].text}`;
  };
  return { client, call };
}

beforeEach(() => void isolate());

test("the tools take the operations' own options, less all that write, connect or run code", async () => {
  const { root, write } = shop();
  write({ "method.mjs": 'import fs from "node:fs"; fs.writeFileSync("made", "");' });
  const { client, call } = await connect(root);
  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name)).toEqual(["scan", "review", "explain"]);
  expect(tools[0].inputSchema.properties.unit.enum).toContain("file");
  expect(tools[2].inputSchema.required).toEqual(["path"]);
  for (const { name, inputSchema, annotations } of tools) {
    expect(annotations.readOnlyHint).toBe(true);
    for (const [key, value] of Object.entries({
      out: "made",
      method: "./method.mjs",
      source: ".",
      redis: "",
    })) {
      expect(inputSchema.properties).not.toHaveProperty(key);
      expect(await call(name, { [key]: value })).toMatch(`Refused: There is no option "${key}"`);
    }
  }
  expect(await call("scan", { top: 0 })).toMatch("Refused: `top` must be a whole number");
  expect(existsSync(join(root, "made"))).toBe(false);
});

test("the documented calls are answered, from the files as they are at each call", async () => {
  const { root, write, git } = shop();
  const { call } = await connect(root);
  const rows = readFileSync("docs/ci.md", "utf8").matchAll(/^\| `(scan|explain|review)` .*`(\{.*\})`/gm);
  const given = Object.fromEntries([...rows].map(([, name, json]) => [name, JSON.parse(json)]));
  expect(await call("scan", given.scan)).toMatch(/^Note: [^]*1 +src\/cart\.js/);
  expect(await call("explain", given.explain)).toContain("Fix a crash on refunds");
  expect(await call("review")).toContain("Nothing has changed.");
  write({ "src/user.js": source({ login: 1 }) });
  expect(await call("review", given.review)).toMatch(/login +src\/user\.js:2/);
  expect(git("status", "--porcelain", "--ignored")).toBe("M src/user.js");
});

test("an answer is short unless more is asked for", async () => {
  const { call } = await connect(busyRepository().root);
  const text = await call("scan");
  expect(text).toContain("Showing 10 of 30");
  expect(text.length).toBeLessThan(3000);
  expect(await call("scan", { budget: "20%" })).toContain("A budget of 20%");
  expect(JSON.parse(await call("scan", { format: "json", top: 25 })).units).toHaveLength(25);
});

describe("the server stays in its folder", () => {
  const OUTSIDE = /^Refused: .*the only folder that this server reads/;
  const LCOV = "SF:src/cart.js\nDA:2,1\nend_of_record\n";

  test("a path may not leave it, by any route", async () => {
    const [ours, theirs] = [shop(), shop()];
    const sibling = `${ours.root}-2`;
    ours.git("clone", "--quiet", theirs.root, sibling);
    for (const { write } of [ours, theirs]) write({ "lcov.info": LCOV });
    symlinkSync(theirs.root, join(ours.root, "link"));
    symlinkSync(join(theirs.root, "lcov.info"), join(ours.root, "link.info"));
    const { call } = await connect(ours.root);
    for (const repo of ["..", "../shop-2", theirs.root, "link", "link/src", "none/../link"])
      expect(await call("review", { repo })).toMatch(OUTSIDE);
    for (const file of [
      join(theirs.root, "lcov.info"),
      "link.info",
      "link/lcov.info",
      "../none",
      "-",
      "src",
    ]) {
      for (const given of [{ coverage: ["lcov.info", file] }, { model: file }, { fixIds: file }])
        expect(await call("scan", given)).toMatch(OUTSIDE);
    }
    for (const path of ["link/src/cart.js:2", "../shop-2/src/cart.js", join(sibling, "src")])
      expect(await call("explain", { path })).toMatch(OUTSIDE);
    expect(await call("scan", { repo: "src", coverage: "src/../lcov.info" })).toContain("Tested");
    ours.write({ "faultcast.json": '{ "coverage": "link.info" }' });
    expect(await call("scan")).toMatch(/^Refused: .*outside the repository/);
  });

  test("a repository's root may not lie above it", async () => {
    const { call } = await connect(join(shop().root, "src"));
    expect(await call("scan")).toMatch(/^Refused: .*a subfolder of a repository.*in the repository's root/);
    expect(await call("explain", { path: "cart.js" })).toMatch(OUTSIDE);
  });

  test("a repository inside it may not keep its history or its files elsewhere", async () => {
    const { root, git } = shop();
    const folder = temporaryFolder();
    for (const name of ["whole", "moved"]) git("clone", "--quiet", root, join(folder, name));
    git("-C", join(folder, "moved"), "config", "core.worktree", root);
    git("clone", "--quiet", "--shared", root, join(folder, "borrowing"));
    git("worktree", "add", "--quiet", join(folder, "linked"));
    const { call } = await connect(folder);
    for (const repo of ["moved", "borrowing", "linked"])
      expect(await call("scan", { repo })).toMatch(OUTSIDE);
    expect(await call("scan", { repo: "whole" })).toContain("pay");
    // Started there, a linked worktree is the user's own choice.
    expect(await (await connect(join(folder, "linked"))).call("scan")).toContain("pay");
  });

  test("links among the source files are not followed", async () => {
    const theirs = shop();
    theirs.write({ "lib/secret.js": source({ hidden: 0 }) });
    for (const [folder, tool] of [
      [shop().root, "review"],
      [temporaryFolder(), "scan"],
    ]) {
      symlinkSync(join(theirs.root, "lib"), join(folder, "lib"));
      symlinkSync(join(theirs.root, "lib/secret.js"), join(folder, "link.js"));
      writeFileSync(join(folder, "own.js"), source({ shown: 0 }));
      expect((await (await connect(folder)).call(tool)).match(/hidden|shown/g)).toEqual(["shown"]);
    }
  });
});

/** A git that, while the file `hold` exists, waits instead of reading a history. Each one notes its process id. */
function slowGit() {
  const bin = temporaryFolder();
  const [hold, held] = [join(bin, "hold"), join(bin, "held")];
  mkdirSync(held);
  writeFileSync(hold, "");
  const wait = `case "$*" in *rev-list*) [ -f "${hold}" ] && : >"${held}/$$" && exec sleep 60;; esac`;
  const git = findGit(process.env.PATH.split(delimiter));
  writeFileSync(join(bin, "git"), `#!/bin/sh\n${wait}\nexec "${git}" "$@"\n`, { mode: 0o755 });
  const env = environment();
  const patiently = (check) => vi.waitFor(check, { timeout: 30_000 });
  return {
    env: { ...env, PATH: bin + delimiter + env.PATH },
    release: () => rmSync(hold),
    started: () => patiently(() => expect(readdirSync(held)).not.toEqual([])),
    ended: () =>
      patiently(() => readdirSync(held).forEach((id) => expect(() => process.kill(Number(id), 0)).toThrow())),
  };
}

test("cancelling a call ends its work, and the server goes on", async () => {
  const git = slowGit();
  const { call } = await connect(shop().root, git.env);
  const controller = new AbortController();
  const cancelled = call("scan", {}, { signal: controller.signal }).catch(() => "cancelled");
  await git.started();
  controller.abort();
  expect(await cancelled).toBe("cancelled");
  await git.ended();
  git.release();
  const onprogress = vi.fn();
  expect(await call("scan", {}, { onprogress })).toContain("pay");
  expect(onprogress).toHaveBeenCalled();
});

test("standard output holds only the protocol, and the end of the input ends the server", async () => {
  const server = spawn(process.execPath, [CLI, "mcp"], { cwd: shop().root });
  onTestFinished(() => server.kill());
  const send = (message) => server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  const clientInfo = { name: "test", version: "1" };
  send({
    id: 1,
    method: "initialize",
    params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo },
  });
  send({ method: "notifications/initialized" });
  server.stdin.write("not JSON\n");
  send({ id: 2, method: "tools/call", params: { name: "scan", arguments: {} } });
  const closed = once(server, "close");
  const messages = [];
  for await (const line of createInterface({ input: server.stdout })) {
    messages.push(JSON.parse(line));
    if (messages.at(-1).id === 2) server.stdin.end();
  }
  expect(messages.filter(({ result }) => result).map(({ id }) => id)).toEqual([1, 2]);
  expect(await closed).toEqual([0, null]);
});

// The ways in which real repositories break tools that read them.
import { appendFileSync, chmodSync, existsSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, describe, expect, test, vi } from "vitest";
import { InputError } from "../../src/base/errors.js";
import { scan } from "../../src/index.js";
import { faultcast, temporaryFolder } from "../support/command.js";
import {
  SHOP_HISTORY,
  historyOf,
  isolate,
  shop,
  source,
  temporaryRepository,
} from "../support/repository.js";

beforeEach(() => void isolate());

const scanOf = (repo, options) => scan({ repo, cache: false, ...options });
const notesOf = (result) => result.notes.join("\n");
const onUnix = test.skipIf(process.platform === "win32");

describe("history", () => {
  test("follows renames and lines that move", async () => {
    const { root, commit } = shop();
    commit("Move the cart", {
      "src/cart.js": null,
      "lib/basket.js": source({ first: 0, add: 0, pay: 3, list: 1 }),
    });
    const result = await scanOf(root);
    expect(historyOf(result)).toEqual({ ...SHOP_HISTORY, first: "1/0" });
    expect(result.units[0]).toMatchObject({ path: "lib/basket.js", name: "pay", startLine: 13 });
  });

  test("is the same when threads share it, and its progress adds up", async () => {
    const { root, commit } = temporaryRepository();
    const padding = `// ${"x".repeat(100)}\n`.repeat(18_000);
    commit("Start", { "a.js": source({ add: 0, pay: 0 }) + padding });
    for (let n = 1; n <= 45; n++)
      commit(`fix: case ${n}`, { [n % 3 ? "a.js" : "a.test.js"]: source({ add: 0, pay: n }) + padding });
    const reported = [];
    const shared = await scanOf(root, { jobs: 2, onProgress: (progress) => reported.push(progress) });
    const { total } = reported.at(-1);
    expect(reported.at(-1)).toEqual({ label: "Reading history", done: total, total });
    // The two run side by side, but are reported one after the other.
    const labels = reported.map(({ label }) => label);
    expect(labels.lastIndexOf("Measuring") + 1).toBe(labels.indexOf("Reading history"));
    expect(historyOf(shared)).toEqual({ pay: "31/30", add: "1/0" });
    expect(shared).toEqual(await scanOf(root, { jobs: 1 }));
  });

  test("leaves out sweeping commits, comments and layout", async () => {
    const { root, commit } = shop();
    const many = Object.fromEntries(Array.from({ length: 10 }, (_, i) => [`src/${i}.js`, "let a;\n"]));
    commit("Fix everything", { ...many, "src/user.js": source({ login: 1 }) });
    commit("Fix the look", { "src/user.js": source({ login: 1 }).replace("  if", "  // Why.\n\n      if") });
    expect(historyOf(await scanOf(root))).toEqual(SHOP_HISTORY);
  });

  test("sees lines appended to a Python function, and not a new neighbour", async () => {
    const { root, commit } = temporaryRepository();
    commit("Start", { "a.py": "def f():\n    one()\n    two()\n" }, 0);
    commit("Fix the end", { "a.py": "def f():\n    one()\n" }, 800);
    commit("Add g", { "a.py": "def f():\n    one()\ndef g():\n    pass\n" });
    expect(historyOf(await scanOf(root))).toEqual({ f: "1/1", g: "1/0" });
  });

  test("is not misled by messages that look like log fields", async () => {
    const { root, commit } = shop();
    const hash = "a".repeat(40);
    commit(
      `commit ${hash}\n\n\x01${hash}\n${hash} 1 ${hash}\ndiff --git a/src/user.js b/src/user.js\n@@ -2 +2 @@\n-a\n+b\n%x00`,
      {
        "src/other.js": "let a;\n",
      },
    );
    expect(historyOf(await scanOf(root))).toEqual(SHOP_HISTORY);
  });

  test("streams a log that is larger than the heap", () => {
    const { root, commit } = shop();
    const line = `// ${"x".repeat(2 ** 20)}\n`;
    commit("Add data", { "src/data.js": line.repeat(40) + "y".repeat(2 ** 25) });
    commit("Drop data", { "src/data.js": null });
    const env = { ...process.env, NODE_OPTIONS: "--max-old-space-size=40" };
    expect(historyOf(JSON.parse(faultcast(["scan", root, "--format", "json"], { env }).stdout))).toEqual(
      SHOP_HISTORY,
    );
  });
});

describe("files", () => {
  test.each(["src/my cart é.js", "src/日本語.js", "-rf.js", "src/[id].js"])(
    "may be named %s",
    async (path) => {
      const result = await scanOf(shop(path).root);
      expect(historyOf(result)).toEqual(SHOP_HISTORY);
      expect(result.units[0].path).toBe(path);
    },
  );

  onUnix("may have quotes, tabs and line breaks in their names", async () => {
    expect(historyOf(await scanOf(shop('src/a"b\tc\nd.js').root))).toEqual(SHOP_HISTORY);
  });

  test("may be TSX, beside TypeScript that TSX would misread", async () => {
    const { root, commit } = temporaryRepository();
    commit("Start", {
      "a.tsx":
        "export const View = ({ on }: Props) => <p>{on ? <b>it's on</b> : null}</p>;\nfunction after() {}\n",
      "b.ts": "function cast(a: unknown) { return <string>a; }\nfunction later() {}\n",
    });
    const { units } = await scanOf(root);
    expect(units.map(({ name, complexity }) => `${name} ${complexity}`).sort()).toEqual([
      "View 2",
      "after 1",
      "cast 1",
      "later 1",
    ]);
  });

  onUnix("that are submodules or links are listed and not followed", async () => {
    const { root, commit, git, write } = shop();
    const outside = join(temporaryFolder(), "secret.js");
    writeFileSync(outside, source({ secret: 0 }));
    commit("Add a file", { "link.js": source({ gone: 0 }) });
    write({ "link.js": null });
    symlinkSync(outside, join(root, "link.js"));
    git("-c", "protocol.file.allow=always", "submodule", "add", shop().url, "module.js");
    commit("Link them", { "src/user.js": source({ login: 1 }) });
    const result = await scanOf(root);
    expect(result.excluded).toEqual([
      { path: "link.js", reason: "symbolic link" },
      { path: "module.js", reason: "submodule" },
    ]);
    expect(historyOf(result)).toEqual({ ...SHOP_HISTORY, login: "1/0" });
  });
});

describe("layouts", () => {
  test("a bare repository, a worktree and a .git folder give the same list", async () => {
    const { root, clone, git } = shop();
    const worktree = join(temporaryFolder(), "other");
    git("worktree", "add", "--detach", worktree);
    const { units } = await scanOf(root);
    for (const repo of [clone("--bare"), worktree, join(root, ".git")])
      expect((await scanOf(repo)).units).toEqual(units);
  });

  test("a subfolder gives its own functions, with paths from the root", async () => {
    const result = await scanOf(join(shop("vendor/cart/a.js").root, "vendor", "cart"));
    expect(historyOf(result)).toEqual({ pay: "3/2", list: "1/0", add: "0/0" });
    expect(result.units[0].path).toBe("vendor/cart/a.js");
  });

  test("with no commits, no repository or no git, the files on disk get the static model", async () => {
    const [empty, folder, committed] = [temporaryRepository(), temporaryFolder(), shop()];
    empty.write({ "a.js": source({ only: 0 }) });
    committed.write({ "new/a.js": source({ only: 0 }) });
    writeFileSync(join(folder, "a.js"), source({ only: 0 }));
    const expectStatic = async (repo, why) => {
      const result = await scanOf(repo);
      expect(result).toMatchObject({
        revision: null,
        method: "static",
        units: [{ path: "a.js", name: "only" }],
      });
      expect(notesOf(result)).toContain(why);
    };
    await expectStatic(empty.root, "has no commits");
    await expectStatic(folder, "not a git repository");
    await expectStatic(join(committed.root, "new"), "is not committed");
    await expect(scanOf(folder, { since: "main" })).rejects.toThrow(InputError);
    vi.stubEnv("PATH", folder);
    await expectStatic(empty.root, "git is not installed");
  });

  test("a shallow clone falls back to the static model only if the two years are cut", async () => {
    const { clone } = shop();
    const cut = await scanOf(clone("--depth=2"));
    expect(cut.method).toBe("static");
    expect(notesOf(cut)).toContain("shallow clone");
    const whole = await scanOf(clone("--depth=5"));
    expect(whole.method).toBe("history");
    expect(historyOf(whole)).toEqual(SHOP_HISTORY);
  });

  test("a partial clone's missing blobs are noted, skipped and never fetched", async () => {
    const { clone, commit, git } = shop();
    git("config", "uploadpack.allowFilter", "true");
    commit("Add a large file", { "src/large.js": source({ large: 0 }) + "// padding\n".repeat(1000) });
    const repo = clone("--bare", "--filter=blob:limit=5k");
    const packs = () => readdirSync(join(repo, "objects", "pack"));
    const before = packs();
    const result = await scanOf(repo);
    expect(result.excluded).toEqual([{ path: "src/large.js", reason: "missing from this partial clone" }]);
    expect(notesOf(result)).toContain("src/large.js");
    expect(historyOf(result)).toEqual(SHOP_HISTORY);
    expect(packs()).toEqual(before);
  });

  test.each(["blob:none", "tree:0"])("a clone with --filter=%s gets the static model", async (filter) => {
    const { clone, git } = shop();
    git("config", "uploadpack.allowFilter", "true");
    const result = await scanOf(clone(`--filter=${filter}`));
    expect(result.method).toBe("static");
    expect(result.units).toHaveLength(4);
    expect(notesOf(result)).toContain("partial clone");
  });

  test("a .promisor file alone changes nothing", async () => {
    const { root, git } = shop();
    const before = await scanOf(root);
    git("repack", "-ad");
    const folder = join(root, ".git", "objects", "pack");
    const pack = readdirSync(folder).find((name) => name.endsWith(".pack"));
    writeFileSync(join(folder, pack.replace(/pack$/, "promisor")), "");
    expect(await scanOf(root)).toEqual(before);
  });
});

describe("settings", () => {
  test("of the user do not change the result", async () => {
    const { root, commit } = shop("src/é.js");
    commit("Move", {
      "src/é.js": null,
      "src/ü.js": source({ add: 0, pay: 3, list: 1 }),
      ".gitattributes": "*.js -diff\n",
    });
    const before = await scanOf(root);
    expect(historyOf(before)).toEqual(SHOP_HISTORY);
    const settings = `[color]\nui=always\n[diff]\nnoprefix\nrenames=false\nrenameLimit=1\ncontext=9\ninterHunkContext=9
      algorithm=patience\nrelative\nsuppressBlankEmpty\n[core]\nquotePath\nabbrev=4\nbigFileThreshold=1\n[log]\nshowRoot=false
      decorate=full\n[format]\npretty=oneline\n[i18n]\nlogOutputEncoding=UTF-16\n[status]\nbranch\n`;
    appendFileSync(process.env.GIT_CONFIG_GLOBAL, settings);
    const variables = { GIT_DIFF_OPTS: "-u9", GIT_LITERAL_PATHSPECS: "1", GIT_DIR: temporaryFolder() };
    for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
    expect(await scanOf(root)).toEqual(before);
  });

  onUnix("of the repository run none of its programs", async () => {
    const { root, commit, git, write } = shop();
    commit("Attributes", { ".gitattributes": "*.js diff=own filter=own.one\n" });
    const folder = temporaryFolder();
    const [program, trace] = [join(folder, "post-index-change"), join(folder, "ran")];
    writeFileSync(program, `#!/bin/sh\ntouch '${trace}'\ncat\n`);
    chmodSync(program, 0o755);
    const keys = `core.fsmonitor core.pager diff.external diff.own.command diff.own.textconv gpg.program
      filter.own.one.clean filter.own.one.smudge filter.own.one.process`;
    git("config", "core.hooksPath", folder);
    git("config", "log.showSignature", "true");
    git("config", "filter.own.one.required", "true");
    for (const key of keys.split(/\s+/)) git("config", key, program);
    write({ "src/user.js": source({ login: 7 }) });
    const result = await scanOf(root, { since: "HEAD~3" });
    expect(notesOf(result)).toContain("uncommitted changes in 1 source file");
    expect(existsSync(trace)).toBe(false);
  });

  test.each(["rev", "since"])("--%s never passes for an option", async (flag) => {
    const [{ root }, output] = [shop(), join(temporaryFolder(), "written")];
    for (const value of [`--output=${output}`, "--all", "HEAD~2..HEAD", "HEAD:src", ""]) {
      await expect(scanOf(root, { [flag]: value })).rejects.toThrow(/has no commit/);
    }
    expect(existsSync(output)).toBe(false);
  });
});

import { createHash } from "node:crypto";
import {
  chmodSync,
  existsSync,
  readFileSync,
  readdirSync,
  renameSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { beforeEach, expect, test, vi } from "vitest";
import { review, scan } from "../../src/index.js";
import { CLI, temporaryFolder } from "../support/command.js";
import { isolate, shop, source, temporaryRepository } from "../support/repository.js";

beforeEach(() => void isolate());

const onPosix = test.skipIf(process.platform === "win32");
const cart = (versions) => ({ "src/cart.js": source({ add: 0, pay: 3, list: 1, ...versions }) });
const changes = ({ units }) => units.map(({ change, path, name }) => `${change} ${path}:${name}`).sort();
const reasons = ({ unread }) => Object.fromEntries(unread.map(({ path, reason }) => [path, reason]));

test("each mode reads its own part of the work", async () => {
  const { root: repo, git, write, commit } = shop();
  git("switch", "--quiet", "--create", "work");
  const rev = commit("Tune the list", cart({ list: 2 }));
  git("switch", "--quiet", "main");
  commit("Tune the login", { "src/user.js": source({ login: 1 }) });
  git("switch", "--quiet", "work");
  write(cart({ list: 2, add: 1 }));
  git("add", "--all");
  write({ ...cart({ list: 2, add: 1, pay: 4 }), "src/new.js": source({ ship: 0 }) });

  const names = async (options) => (await review({ repo, ...options })).units.map(({ name }) => name).sort();
  expect(await names({})).toEqual(["add", "pay", "ship"]);
  expect(await names({ staged: true })).toEqual(["add"]);
  expect(await names({ since: "main" })).toEqual(["add", "list", "pay", "ship"]);
  expect(await names({ since: "main", staged: true })).toEqual(["add", "list"]);
  expect(await names({ since: "main", rev })).toEqual(["list"]);
  expect(await names({ rev: "main" })).toEqual(["login"]);
  expect((await scan({ repo, since: "main" })).units).toMatchObject([{ name: "list", line: 14 }]);
});

test("a clean tree has no change, even if its files were touched", async () => {
  const { root: repo } = shop();
  utimesSync(join(repo, "src/cart.js"), 1, 1);
  expect(await review({ repo })).toMatchObject({
    files: 0,
    percentile: null,
    units: [],
    unread: [],
    notes: [],
  });
});

test.each(["sha1", "sha256"])(
  "before the first commit of a %s repository, everything is new",
  async (format) => {
    const { git } = temporaryRepository();
    const repo = temporaryFolder();
    git("init", "--quiet", `--object-format=${format}`, repo);
    writeFileSync(join(repo, "a.js"), source({ one: 0 }));
    git("-C", repo, "add", "a.js");
    writeFileSync(join(repo, "b.js"), source({ two: 0 }));
    expect(changes(await review({ repo }))).toEqual(["added a.js:one", "added b.js:two"]);
    expect(changes(await review({ repo, staged: true }))).toEqual(["added a.js:one"]);
    git("-C", repo, "commit", "--quiet", "--message=Start");
    expect(await review({ repo, rev: "HEAD" })).toMatchObject({ base: null, units: [{ linesAdded: 5 }] });
  },
);

test.each([true, false])("a renamed file keeps its past (staged: %s)", async (staged) => {
  const { root: repo, git, write } = shop();
  const path = process.platform === "win32" ? "src/né basket.js" : 'src/né "a\tbasket".js';
  write({ "src/cart.js": null, [path]: cart({ pay: 4 })["src/cart.js"] });
  renameSync(join(repo, "src/user.js"), join(repo, "src/account.js"));
  if (staged) git("add", "--all");
  const result = await review({ repo, staged });
  expect(result.units).toMatchObject([{ path, name: "pay", change: "changed", line: 8, linesAdded: 1 }]);
  expect(result.units[0].fixes).toHaveLength(2);
  expect(reasons(result)).toEqual({ "src/account.js": "only renamed" });
});

test("a rename that is staged and then edited, and a new file beside a deleted one, are read from disk", async () => {
  const { root: repo, git, write } = shop();
  git("mv", "src/cart.js", "src/basket.js");
  write({ "src/user.js": null, "src/new.js": source({ ship: 0 }) });
  git("add", "--all");
  write({ "src/basket.js": cart({ pay: 4 })["src/cart.js"], "src/new.js": source({ send: 0 }) });
  const expected = ["added src/new.js:send", "changed src/basket.js:pay", "deleted src/user.js:login"];
  expect(changes(await review({ repo }))).toEqual(expected);
});

test("a deleted file's units are listed, last", async () => {
  const { root: repo, write } = shop();
  write({ "src/user.js": null, ...cart({ add: 1 }) });
  expect((await review({ repo })).units).toMatchObject([
    { name: "add", rank: 1 },
    {
      name: "login",
      change: "deleted",
      linesDeleted: 5,
      linesAdded: 0,
      complexityBefore: 2,
      complexity: null,
    },
  ]);
});

test("a file that is only intended to be added is not staged, and one that left the index is still on disk", async () => {
  const { root: repo, git, write } = shop();
  write({ "src/new.js": source({ ship: 0 }) });
  git("add", "--intent-to-add", "src/new.js");
  git("rm", "--quiet", "--cached", "src/user.js");
  expect(changes(await review({ repo }))).toEqual(["added src/new.js:ship"]);
  expect(changes(await review({ repo, staged: true }))).toEqual(["deleted src/user.js:login"]);
});

test("autocrlf and a -diff attribute change no line", async () => {
  const { root: repo, git, write, commit } = shop();
  git("config", "core.autocrlf", "true");
  const crlf = (text) => text.replaceAll("\n", "\r\n");
  write({ "src/user.js": crlf(source({ login: 0 })), "src/cart.js": crlf(cart({ pay: 4 })["src/cart.js"]) });
  const expected = {
    files: 1,
    units: [{ name: "pay", line: 8, linesAdded: 1, linesDeleted: 1 }],
    unread: [],
  };
  expect(await review({ repo })).toMatchObject(expected);
  write({ ".git/info/attributes": "cart.js -diff\n" });
  expect(await review({ repo })).toMatchObject(expected);
  expect(await review({ repo, rev: commit("Tune") })).toMatchObject(expected);
});

test("in the middle of a merge, a conflicted file is read from disk, and named when staged", async () => {
  const { root: repo, git, commit } = shop();
  git("switch", "--quiet", "--create", "work");
  commit("One way", { ...cart({ pay: 4 }), "src/user.js": source({ login: 1 }) });
  git("switch", "--quiet", "main");
  commit("Another way", cart({ pay: 5 }));
  expect(() => git("merge", "work")).toThrow();

  const onDisk = await review({ repo });
  expect(changes(onDisk)).toEqual(["changed src/cart.js:pay", "changed src/user.js:login"]);
  expect(onDisk.notes.join()).toContain("unresolved conflicts in src/cart.js");
  const staged = await review({ repo, staged: true });
  expect(changes(staged)).toEqual(["changed src/user.js:login"]);
  expect(reasons(staged)).toEqual({ "src/cart.js": "unresolved conflict" });
});

test("conflict markers break no function", async () => {
  const { root: repo, git, commit } = temporaryRepository();
  const cart = (limit) => ({
    "cart.py": `class Cart:\n    def pay(self, a):\n        if a > ${limit}:\n            return a\n\n    def add(self):\n        return 1\n`,
  });
  commit("Start", cart(0));
  git("switch", "--quiet", "--create", "work");
  commit("One way", cart(1));
  git("switch", "--quiet", "main");
  commit("Another way", cart(2));
  expect(() => git("merge", "work")).toThrow();
  expect((await review({ repo })).units).toMatchObject([{ name: "Cart.pay", line: 6, complexity: 2 }]);
});

test("a worktree has its own work, and a subfolder names what lies outside it", async () => {
  const { git } = shop();
  const repo = join(temporaryFolder(), "second");
  git("worktree", "add", "--quiet", "--detach", repo);
  writeFileSync(join(repo, "src/user.js"), source({ login: 1 }));
  writeFileSync(join(repo, "top.js"), source({ start: 0 }));
  expect(changes(await review({ repo }))).toEqual(["added top.js:start", "changed src/user.js:login"]);
  const inside = await review({ repo: join(repo, "src") });
  expect(changes(inside)).toEqual(["changed src/user.js:login"]);
  expect(reasons(inside)).toEqual({ "top.js": "outside this folder" });
});

test("a shallow clone says what it lacks, and never takes its oldest commit for all new", async () => {
  const repo = shop().clone("--depth=1");
  writeFileSync(join(repo, "src/user.js"), source({ login: 1 }));
  const result = await review({ repo });
  expect(result).toMatchObject({ percentile: null, units: [{ name: "login" }] });
  expect(result.notes.join()).toContain("shallow clone");
  await expect(review({ repo, rev: "HEAD" })).rejects.toThrow(/shallow clone lacks the parent/);
});

onPosix("submodules and links are named", async () => {
  const { root: repo, git } = shop();
  git("-c", "protocol.file.allow=always", "submodule", "--quiet", "add", shop().url, "parts");
  symlinkSync("cart.js", join(repo, "src/link.js"));
  expect(reasons(await review({ repo }))).toEqual({ parts: "submodule", "src/link.js": "symbolic link" });
});

onPosix("a pre-commit hook sees what is about to be committed", () => {
  const { root, git, write } = shop();
  const out = join(temporaryFolder(), "review.json");
  write({
    ".git/hooks/pre-commit": `#!/bin/sh\n"${process.execPath}" "${CLI}" review --staged --format json > "${out}"\n`,
  });
  chmodSync(join(root, ".git/hooks/pre-commit"), 0o755);
  write({ ...cart({ pay: 4 }), "src/user.js": source({ login: 1 }) });
  git("commit", "--message=One", "src/user.js");
  expect(changes(JSON.parse(readFileSync(out, "utf8")))).toEqual(["changed src/user.js:login"]);
  git("commit", "--message=All", "--all");
  expect(changes(JSON.parse(readFileSync(out, "utf8")))).toEqual(["changed src/cart.js:pay"]);
});

test("another repository's index is not taken for this one's", async () => {
  const [one, other] = [shop(), shop("lib/other.js")];
  vi.stubEnv("GIT_INDEX_FILE", join(other.root, ".git/index"));
  expect((await review({ repo: one.root, staged: true })).files).toBe(0);
});

onPosix("nothing is written, and no program of the repository's runs", async () => {
  const { root: repo, git, write } = shop();
  const mark = join(temporaryFolder(), "ran");
  write({ ...cart({ pay: 4 }), "new.js": source({ ship: 0 }) });
  git("add", "new.js");
  renameSync(join(repo, "src/user.js"), join(repo, "src/account.js"));
  write({ ".gitattributes": "* filter=own diff=own\n", "src/account.js": source({ login: 1 }) });
  const programs = [
    "filter.own.clean",
    "filter.own.process",
    "diff.own.textconv",
    "diff.own.command",
    "diff.external",
    "core.fsmonitor",
  ];
  for (const key of programs) git("config", key, `touch "${mark}"; cat`);
  git("config", "filter.own.required", "true");
  const state = () =>
    readdirSync(repo, { recursive: true })
      .filter((path) => statSync(join(repo, path)).isFile())
      .map((path) => [
        path,
        createHash("sha1")
          .update(readFileSync(join(repo, path)))
          .digest("hex"),
      ]);
  const before = state();
  for (const options of [{}, { staged: true }, { since: "HEAD~2" }, { rev: "HEAD" }])
    expect((await review({ repo, ...options })).units).not.toEqual([]);
  expect(state()).toEqual(before);
  expect(existsSync(mark)).toBe(false);
});

test("wrong calls name their cause", async () => {
  const { root: repo, clone } = shop();
  const refusals = [
    [{ repo: temporaryFolder() }, /not a git repository/],
    [{ repo: clone("--bare") }, /no working tree/],
    [{ repo, staged: true, rev: "HEAD" }, /not both/],
    [{ repo, since: "nowhere" }, /no commit "nowhere"/],
    [{ repo, commits: "HEAD" }, /takes a range/],
    [{ repo, commits: "HEAD~1..", failAbove: 5 }, /for one change/],
    [{ repo, failOn: "untested" }, /needs .*coverage/],
    [{ repo, failOn: "style" }, /must be/],
  ];
  for (const [options, message] of refusals) await expect(review(options)).rejects.toThrow(message);
});

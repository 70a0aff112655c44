import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, describe, expect, test } from "vitest";
import { backtest, mine, scan } from "../../src/index.js";
import { OPERATIONS } from "../../src/operations/index.js";
import { globMatcher } from "../../src/repository/globs.js";
import { idMatcher } from "../../src/repository/history/bug-ids.js";
import { readBugIds } from "../../src/tables/read-bug-ids.js";
import { faultcast, temporaryFolder } from "../support/command.js";
import { busyRepository, historyOf, isolate, shop, source } from "../support/repository.js";
import { xlsxOf } from "../support/table-files.js";

beforeEach(() => void isolate());

const namesOf = ({ units }) => units.map(({ name }) => name).sort((a, b) => a.localeCompare(b));

function configured(config, repository = shop()) {
  repository.write({ "faultcast.json": typeof config === "string" ? config : JSON.stringify(config) });
  return repository;
}

describe("leaving out", () => {
  test.each([
    ["legacy", "src/legacy/a.js", true],
    ["legacy/", "legacy", false],
    ["/legacy", "src/legacy/a.js", false],
    ["./src/legacy/", "src/legacy/deep/a.js", true],
    ["src/*.js", "src/deep/a.js", false],
    ["src/**", "lib/src/a.js", false],
    ["**/old/**", "old/a.js", true],
    ["*.{c,h}", "src/ü.h", true],
    ["leg", "legacy/a.js", false],
    [`${"*a".repeat(200)}b`, `${"a".repeat(250)}/b`, false],
  ])("the glob %s on %s is %s", (glob, path, matches) => expect(globMatcher(glob)(path)).toBe(matches));

  test("exclude, include and dismiss choose the units, and the rest is listed", async () => {
    const { root: repo, commit } = shop();
    commit("More", { "vendor/ours.js": source({ ours: 0 }), "vendor/theirs.js": source({ theirs: 0 }) });
    const result = await scan({
      repo,
      exclude: ["src", "nothing"],
      include: ["cart.js", "vendor/ours.js"],
      dismiss: ["src/cart.js:add", "src/cart.js:gone"],
    });
    expect(namesOf(result)).toEqual(["list", "ours", "pay"]);
    expect(result.excluded).toEqual([
      { path: "src/cart.js", name: "add", reason: "dismissed" },
      { path: "src/user.js", reason: "excluded" },
      { path: "vendor/theirs.js", reason: "vendored" },
    ]);
    expect(historyOf(result).pay).toBe("3/2");
    for (const text of [
      "src/user.js",
      "src/cart.js:add",
      '"nothing" matches no',
      '"src/cart.js:gone" names no',
    ])
      expect(result.notes.join()).toContain(text);
    expect(result.notes.join()).not.toContain("Not read");
  });

  test("an included test has its history, and a dismissed unit is not called deleted", async () => {
    const { root: repo, commit } = shop("src/cart.test.js");
    expect(historyOf(await scan({ repo, include: "*.test.js" })).pay).toBe("3/2");
    commit("Tune", { "src/user.js": source({ login: 1, logout: 0 }) });
    const result = await scan({ repo, since: "HEAD~1", dismiss: "src/user.js:login" });
    expect(namesOf(result)).toEqual(["logout"]);
    expect(result.notes.join()).not.toContain("deleted");
  });

  test("backtest and mine leave the same out, and list it", async () => {
    const { root: repo } = configured({ dismiss: ["a.js:f0"] }, busyRepository());
    const excluded = [{ path: "a.js", name: "f0", reason: "dismissed" }];
    expect(await backtest({ repo })).toMatchObject({ measured: { functions: 29 }, excluded });
    const { tables } = await mine({ repos: [repo], dir: temporaryFolder() });
    expect(tables).toMatchObject([{ functions: 29, defective: 2, excluded }]);
  });
});

describe("faultcast.json", () => {
  test("the working tree's copy counts, also from a subfolder; a flag wins, and --no-config skips it", () => {
    const { root } = configured(`\uFEFF${JSON.stringify({ $schema: "x", exclude: ["user.js"], top: 2 })}`);
    const run = (...flags) =>
      JSON.parse(faultcast(["scan", join(root, "src"), "--format", "json", ...flags]).stdout);
    expect(run()).toMatchObject({ units: { length: 2 }, excluded: [{ path: "src/user.js" }] });
    expect(namesOf(run("--exclude", "cart.js", "--exclude", "old"))).toEqual(["login"]);
    expect(run("--no-config")).toMatchObject({ units: { length: 4 }, excluded: [] });
  });

  test.each([
    [{ exlude: ["a"] }, 'There is no option "exlude". Did you mean `exclude`?'],
    [{ out: "a.html" }, 'There is no option "out".'],
    [{ method: "./a.json" }, 'There is no option "method".'],
    ['{"__proto__": {"out": "a"}}', 'There is no option "__proto__".'],
    [{ top: "5" }, '"top" must be a whole number'],
    [{ fixIds: "../ids.txt" }, "lies outside the repository"],
    [{ coverage: "src" }, "is no file in the repository"],
    ["[]", "must be an object"],
    ["{", "not JSON"],
  ])("%j is refused", async (config, message) => {
    const { message: said } = await scan({ repo: configured(config).root }).catch((error) => error);
    expect(said).toContain("faultcast.json");
    expect(said).toContain(message);
  });

  test.skipIf(process.platform === "win32")(
    "no link or absolute path leads out of the repository",
    async () => {
      const outside = temporaryFolder();
      writeFileSync(join(outside, "ids.txt"), "SHOP-1");
      for (const fixIds of ["link/ids.txt", join(outside, "ids.txt")]) {
        const { root } = configured({ fixIds });
        symlinkSync(outside, join(root, "link"));
        await expect(scan({ repo: root })).rejects.toThrow("lies outside");
      }
      const { root } = shop();
      symlinkSync(join(outside, "ids.txt"), join(root, "faultcast.json"));
      await expect(scan({ repo: root })).rejects.toThrow("lies outside");
    },
  );

  test("a file that it names is never written over", async () => {
    const { root, write } = configured({ fixIds: "ids.csv" });
    write({ "ids.csv": "SHOP-1\n" });
    await expect(scan({ repo: root, out: join(root, "ids.csv") })).rejects.toThrow("would replace the input");
  });

  test("a pattern that would never end is refused", async () => {
    const { root, commit } = configured({ fixPattern: "^(\\w+\\s?)+$" });
    commit(`${"a".repeat(60)}!`, { "src/user.js": source({ login: 1 }) });
    await expect(scan({ repo: root })).rejects.toThrow("too slow");
  });

  test("the shipped schema has the key of every option that a config may set, and none of them writes", async () => {
    const { properties } = JSON.parse(readFileSync("dist/faultcast.schema.json", "utf8"));
    const loaded = await Promise.all(Object.values(OPERATIONS).map(({ load }) => load()));
    const settable = loaded
      .flatMap(({ operation }) => Object.entries(operation.options))
      .filter(([, { config }]) => config);
    expect(new Set(Object.keys(properties))).toEqual(new Set(["$schema", ...settable.map(([key]) => key)]));
    expect(settable.filter(([, { writes }]) => writes)).toEqual([]);
  });
});

describe("bug ids", () => {
  test.each([
    ["shop-12: round the total", true],
    ["Merge branch 'feature/SHOP-12_total'", true],
    ["Round the total (#341)", true],
    ["Bug 341 - Round the total", true],
    ["See https://example.com/a/b/issues/341", true],
    ["[341] Round the total", true],
    ["Closes 341.", true],
    ["SHOP-123, WORKSHOP-12, #3410, #341a and SHOP-341", false],
    ["Wait 341 ms in 1.341, and call retry(341)", false],
  ])("%s names one: %s", (message, named) => expect(idMatcher(["SHOP-12", "341"])(message)).toBe(named));

  const KEYS = ["SHOP-1", "SHOP-22"];
  test.each([
    ["ids.txt", "# Bugs of 2024\r\nSHOP-1\r\n\r\nSHOP-22 # the cart\r\n", KEYS],
    ["ids.txt", "#7, #22", ["7", "22"]],
    ["ids.txt", "SHOP-1 Crash on 2 carts\nSHOP-22 Wrong total\n", KEYS],
    ["ids.csv", "SHOP-1,3\nSHOP-22,4\n", KEYS],
    [
      "ids.txt",
      "https://example.com/browse/SHOP-1\nhttps://example.com/show_bug.cgi?id=22\n",
      ["SHOP-1", "22"],
    ],
    ["ids.csv", "id\n7\n22\n", ["7", "22"]],
    ["ids.txt", "7.0\n22.0\n", ["7", "22"]],
    [
      "ids.xlsx",
      xlsxOf({
        Bugs: [
          ["ID", "Title"],
          [7, "Crash"],
          [22, "Sum"],
        ],
      }),
      ["7", "22"],
    ],
    ["ids.xlsx", xlsxOf({ Bugs: KEYS.map((key) => [key]) }), KEYS],
    ["ids.json", '[\n"SHOP-1",\n"SHOP-22"\n]', KEYS],
    [
      "jira.csv",
      'Summary,Issue id,Issue key,Issue Type,Labels,Labels\n"Crash,\nbad",10001,SHOP-1,Bug,a,b\nMore,10002,SHOP-5,Story,,\nSum,10003,SHOP-22,Bug,,\n',
      KEYS,
    ],
    ["redmine.csv", "#;Tracker;Subject\n7;Bug;Crash\n8;Feature;More\n22;Bug;Sum\n", ["7", "22"]],
    [
      "jira.json",
      JSON.stringify({
        total: 2,
        issues: KEYS.map((key, id) => ({ id, key, fields: { issuetype: { name: "Bug" } } })),
      }),
      KEYS,
    ],
    [
      "github.json",
      JSON.stringify(
        [7, 22].map((number) => ({ id: 9000 + number, number, labels: [{ name: "bug" }] })),
        null,
        2,
      ),
      ["7", "22"],
    ],
  ])("%s is read: %#", async (name, text, ids) => {
    const path = join(temporaryFolder(), name);
    writeFileSync(path, text);
    expect((await readBugIds(path)).ids).toEqual(ids);
  });

  test.each([
    ["", "holds no bug id"],
    ["title,votes\nCrash,3\nSum,4\n", "no column of bug ids"],
  ])("%j is refused", async (text, message) => {
    const path = join(temporaryFolder(), "ids.csv");
    writeFileSync(path, text);
    await expect(readBugIds(path)).rejects.toThrow(message);
  });

  test("a commit that names one is a fix, beside the built-in rule", async () => {
    const { root, commit, write } = shop();
    commit("SHOP-12 Trim the name", { "src/user.js": source({ login: 1 }) });
    commit("SHOP-123 Greet the user", { "src/user.js": source({ login: 2 }) });
    write({ "ids.txt": "SHOP-12\n", "other.txt": "CART-1\n" });
    expect(historyOf(await scan({ repo: root })).login).toBe("2/0");
    expect(historyOf(await scan({ repo: root, fixIds: join(root, "ids.txt") }))).toMatchObject({
      login: "2/1",
      pay: "3/2",
    });
    expect((await scan({ repo: root, fixIds: join(root, "other.txt") })).notes.join()).toContain("No commit");
  });
});

import { join } from "node:path";
import { beforeEach, describe, expect, test } from "vitest";
import { explain, InputError, scan } from "../../src/index.js";
import { isPeripheral } from "../../src/mining/peripheral.js";
import { judgeTrust } from "../../src/ranking/verdict.js";
import { faultcast } from "../support/command.js";
import { isolate, shop, source, temporaryRepository } from "../support/repository.js";

beforeEach(() => void isolate());

const long = (name, value) =>
  `function ${name}(a) {\n${Array.from({ length: 60 }, () => "  if (a > 1) a = step(a);\n").join("")}  return ${value};\n}\n`;

/** A long function that keeps being fixed, a one-line delegate that keeps being edited, and quiet code around them. */
function longAndShort() {
  const { root, commit } = temporaryRepository();
  const files = (fixes, edits) => ({
    "core/pay.js": long("pay", fixes),
    "api/send.js": `const send = (a) => post(a, ${edits});\n`,
  });
  const quiet = source(Object.fromEntries(Array.from({ length: 20 }, (_, i) => [`f${i}`, 0])));
  commit("Start", { ...files(0, 0), "core/deep/quiet.js": quiet, "main.js": source({ main: 0 }) }, 0);
  for (let n = 1; n <= 4; n++) commit("Fix a crash", files(n, 0), 800 + n);
  for (let n = 1; n <= 8; n++) commit("Pass one more flag", files(4, n));
  return root;
}

test("the default order leads with the long function, and a budget with the most risk per line", async () => {
  const repo = longAndShort();
  const [usual, budgeted] = [await scan({ repo }), await scan({ repo, budget: 0.2 })];
  expect(usual).toMatchObject({
    budget: null,
    units: expect.arrayContaining([expect.objectContaining({ name: "pay", rank: 1 })]),
  });
  expect(usual.units[0]).not.toHaveProperty("flagged");
  expect(budgeted.units.slice(0, 2)).toMatchObject([
    { name: "send", flagged: true },
    { name: "pay", flagged: false },
  ]);
  const read = budgeted.units.filter(({ flagged }) => flagged).reduce((total, { lines }) => total + lines, 0);
  expect([budgeted.measured.lines, read]).toEqual([169, 31]);
});

test("a folder stands for the files directly in it, in both orders", async () => {
  const repo = longAndShort();
  const { units, folders } = await scan({ repo, unit: "folder" });
  expect(Object.fromEntries(units.map(({ path, lines }) => [path, lines]))).toEqual({
    core: 63,
    api: 1,
    "core/deep": 100,
    ".": 5,
  });
  expect(units[0]).toMatchObject({ name: "core", fixes: { length: 4 } });
  expect(units[3].score).toBeLessThan(units[0].score / 10);
  expect(folders).toEqual(units.slice(0, 3));
  const flagged = (await scan({ repo, unit: "folder", budget: 0.4 })).units.filter((unit) => unit.flagged);
  expect(flagged.map(({ path }) => path)).toEqual(["core", "api"]);
});

test("reasons cite only what the method reads", async () => {
  const { root } = shop();
  const reasonsOf = async (method) =>
    (await scan({ repo: root, method })).units.find(({ name }) => name === "pay").reasons;
  expect((await reasonsOf("static")).join()).not.toMatch(/edit|fix/);
  expect(await reasonsOf("edits-per-line")).toEqual(["3 edits in the last year"]);
  expect(await reasonsOf("bugspots")).toEqual([
    "its file had 2 fixes in the last year",
    'latest fix: "Fix a crash on refunds"',
  ]);
});

test("who wrote a change moves no score", async () => {
  const scores = async (author) => {
    const { root, commit, git } = shop();
    commit("Fix the login", { "src/user.js": source({ login: 1 }) });
    git("commit", "--amend", "--no-edit", `--author=${author} <someone@example.com>`);
    return (await scan({ repo: root })).units.map(({ score }) => score);
  };
  expect(await scores("Test")).toEqual(await scores("Newcomer"));
});

test.each([
  ["scripts/release.js", true],
  ["packages/web/vite.config.ts", true],
  ["shop/migrations/0001_initial.py", true],
  [".github/label.js", true],
  ["src/tools/search.ts", false],
  ["src/main/java/com/example/Cart.java", false],
  ["src/script/interpreter.cpp", false],
])("%s is peripheral: %s", (path, expected) => expect(isPeripheral(path)).toBe(expected));

describe("the verdict", () => {
  const order = (name, fixed, touches) => ({ order: name, top: { fixed }, caught: [{ touches }] });
  const baselines = [
    order("random", 0.05, 0.2),
    order("size", 0.3, 0.15),
    order("edits per line", 0.1, 0.45),
  ];

  test.each([
    [0.35, 0.42, "yes", /^Trust the scan here.*35%.*30% for the best simple one, size/],
    [0.35, 0.3, "partly", /^Trust the top of the list.*--method edits-per-line" did clearly better/],
    [0.1, 0.45, "partly", /^Trust the order under --budget/],
    [0.05, 0.21, "no", /^Do not rely/],
  ])("on a top 20 of %d and touches of %d is %s", (fixed, touches, answer, text) => {
    expect(judgeTrust([order("model", fixed, touches), ...baselines], 200, false)).toEqual({
      answer,
      text: expect.stringMatching(text),
    });
  });
});

describe("explain", () => {
  function shopWithCompanion() {
    const repository = shop();
    for (const n of [4, 5, 6])
      repository.commit("Tune it", {
        "src/cart.js": source({ add: 0, pay: n, list: 1 }),
        "prices.yml": `v: ${n}\n`,
        "src/cart.test.js": "",
      });
    return repository;
  }

  test("gives a function's row of the scan, what drives it, and its history", async () => {
    const { root } = shopWithCompanion();
    const result = await explain({ repo: root, path: "src/cart.js:9" });
    expect(result).toMatchObject({
      ...(await scan({ repo: root })).units[0],
      name: "pay",
      among: 4,
      companions: [{ path: "prices.yml", together: 3, commits: 7 }],
      authors: [{ name: "Test", edits: 6, latest: "2017-03-17" }],
    });
    expect(result.drivers[0].reason).toBe("6 edits and 2 fixes in the last year");
    expect(result.activity).toHaveLength(9);
    expect(result.activity.at(-1)).toEqual({ quarter: "2017-Q1", edits: 6, fixes: 2 });
  });

  test.each([
    ["src/cart.js:pay", "function", "pay"],
    ["cart.js:14:3", "function", "list"],
    ["./src/cart.js", "file", "src/cart.js"],
    ["src/cart.js:6", "file", "src/cart.js"],
    ["src/", "folder", "src"],
  ])("takes %s", async (path, unit, name) => {
    expect(await explain({ repo: shop().root, path })).toMatchObject({ unit, name });
  });

  test("takes a path as it was typed, in a subfolder or outside the repository", () => {
    const { root } = shop();
    for (const [cwd, path] of [
      [join(root, "src"), "user.js:2"],
      [join(root, ".."), "shop/src/user.js:2"],
    ])
      expect(faultcast(["explain", path], { cwd }).stdout).toMatch(
        /^login \(src\/user\.js:1-5\)[^]*number 4 of 4 functions/,
      );
  });

  test.each([
    ["src/crat.js", /Did you mean src\/cart\.js/],
    ["src/cart.js:pya", /no function "pya"/],
    ["src/cart.test.js", /left out as: test/],
  ])("says why it cannot explain %s", async (path, message) => {
    const refusal = expect(explain({ repo: shopWithCompanion().root, path })).rejects;
    await refusal.toThrow(InputError);
    await refusal.toThrow(message);
  });
});

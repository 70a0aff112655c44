import { beforeEach, expect, test } from "vitest";
import { render, review, scan } from "../../src/index.js";
import { busyRepository, isolate, shop, source } from "../support/repository.js";

beforeEach(() => void isolate());

const CART = source({ add: 0, pay: 3, list: 1 });
const changesOf = ({ units }) => units.map(({ name, change, fixes }) => [name, change, fixes.length]);

test("a renamed function is one changed unit, and keeps its fixes", async () => {
  const { root: repo, write } = shop();
  write({ "src/cart.js": CART.replace("function pay", "function charge") });
  const result = await review({ repo });
  expect(changesOf(result)).toEqual([["charge", "changed", 2]]);
  expect(result.units[0]).toMatchObject({ line: 7, linesAdded: 1, linesDeleted: 1 });
  expect(result.units[0].reasons[0]).toBe("renamed from pay");
});

test("a function that was moved to another file and edited keeps its fixes", async () => {
  const { root: repo, write } = shop();
  write({ "src/cart.js": source({ add: 0, list: 1 }), "src/user.js": source({ login: 0, pay: 4 }) });
  const result = await review({ repo });
  expect(changesOf(result)).toEqual([["pay", "changed", 2]]);
  expect(result.units[0]).toMatchObject({ path: "src/user.js", line: 8 });
  expect(result.units[0].reasons[0]).toBe("moved from src/cart.js");
  expect(result.unread).toEqual([{ path: "src/cart.js", reason: "functions were moved" }]);
});

test("renaming a class lists none of its unchanged methods", async () => {
  const { root: repo, commit, write } = shop();
  const text = "class Old:\n    def f(self, x):\n        if x:\n            return 1\n        return 2\n";
  commit("Add a class", { "m.py": text });
  write({ "m.py": text.replace("Old", "New") });
  const unread = [{ path: "m.py", reason: "changed outside any function" }];
  expect(await review({ repo })).toMatchObject({ units: [], unread });
});

test("the library says how to give a budget in per cent", async () => {
  await expect(scan({ budget: "20%" })).rejects.toThrow("give it as the number 0.2");
});

test("another function in a deleted one's place is new", async () => {
  const { root: repo, write } = shop();
  write({ "src/cart.js": source({ add: 0, ship: 9, list: 1 }) });
  expect(changesOf(await review({ repo }))).toEqual([
    ["ship", "added", 0],
    ["pay", "deleted", 2],
  ]);
});

test("a dismissed unit of a changed file is named, and has no finding", async () => {
  const { root: repo, write } = shop();
  write({ "src/cart.js": source({ add: 1, pay: 4, list: 1 }) });
  expect((await review({ repo, dismiss: "src/cart.js:add" })).findings).toHaveLength(1);
  const result = await review({ repo, dismiss: ["src/cart.js:pay", "src/user.js:login"] });
  expect(result).toMatchObject({ units: [{ name: "add" }], findings: [] });
  expect(result.notes.join()).toContain("left out 1 unit: src/cart.js:pay.");
});

test("changed tests are counted, and are no headline", async () => {
  const { root: repo, write } = shop();
  write({ "test/cart.test.js": source({ check: 0 }), "tool.lua": "x = 1\n" });
  const text = await render(await review({ repo }));
  expect(text).toContain("2 files changed (1 test), with no function to list.");
  expect(text).toContain("listed: tool.lua (unsupported: Lua).");
});

test("a subject keeps its ticket and its number wherever it is shown", async () => {
  const { root: repo, commit, write } = shop();
  const subject = "ABC-12 Fix an empty cart (#34)";
  commit(subject, { "src/user.js": source({ login: 1 }) });
  expect((await review({ repo, commits: "HEAD~1.." })).commits).toMatchObject([{ subject }]);
  const login = (await scan({ repo })).units.find(({ name }) => name === "login");
  expect(login.fixes).toMatchObject([{ subject }]);
  expect(login.reasons.at(-1)).toContain(subject);
  write({ "src/user.js": source({ login: 2 }) });
  const { units, findings } = await review({ repo });
  expect(units[0].fixes).toMatchObject([{ subject }]);
  expect(findings[0].text).toContain(subject);
});

test("a change to tests alone stands at 0, and passes any check", async () => {
  const { root: repo, write } = busyRepository();
  write({ "a.test.js": source({ check: 0 }) });
  const result = await review({ repo, failAbove: 0 });
  expect(result).toMatchObject({ score: null, percentile: 0, failures: [] });
  expect(await render(result)).not.toContain("Riskier");
});

test("the page links committed lines and commits to the forge", async () => {
  const { root: repo, git, write } = shop();
  git("remote", "add", "origin", "https://user:secret@github.com/acme/shop.git");
  const [site, head] = ["https://github.com/acme/shop", git("rev-parse", "HEAD")];
  const page = async (options) => render(await review({ repo, ...options }), { format: "html" });
  expect(await page({ rev: "HEAD" })).toContain(`"${site}/blob/${head}/src/cart.js#L8-L8"`);
  expect(await page({ commits: "HEAD~1..HEAD" })).toContain(`"${site}/commit/${head}"`);
  write({ "src/cart.js": source({ add: 1, pay: 3, list: 1 }) });
  expect(await page()).not.toContain(site);
});

test.each(["sarif", "github", "gitlab"])(
  "%s is refused for rows with no line, before any work",
  async (format) => {
    const repo = "no-such-folder";
    await expect(review({ repo, commits: "a..b", format })).rejects.toThrow("points at lines of code");
    await expect(scan({ repo, unit: "folder", format })).rejects.toThrow("points at lines of code");
  },
);

import { readFileSync } from "node:fs";
import { beforeEach, describe, expect, test } from "vitest";
import { backtest, evaluate, inspect, mine, render } from "../../src/index.js";
import { entropyOf } from "../../src/mining/changes/kamei.js";
import { judgeCommits } from "../../src/ranking/judge-commits.js";
import { temporaryFolder } from "../support/command.js";
import { busyRepository, isolate, source, temporaryRepository } from "../support/repository.js";

beforeEach(() => void isolate());

/** Ends the history a year on, and gives the mined rows by their hashes. */
async function rowsOf({ root, commit }, options = {}) {
  commit("Write the manual", { "README.md": "Hello" }, 900);
  const { tables } = await mine({ repos: [root], dir: temporaryFolder(), unit: "commit", ...options });
  const [header, ...lines] = readFileSync(tables[0].path, "utf8")
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(","));
  return new Map(
    lines.map((cells) => [cells[0], Object.fromEntries(header.map((name, j) => [name, Number(cells[j])]))]),
  );
}

const culpritsOf = async (repository) =>
  [...(await rowsOf(repository))].flatMap(([hash, { defective }]) => (defective ? [hash] : []));

function started() {
  const repository = temporaryRepository();
  const start = repository.commit("Start", { "a.js": source({ pay: 0, tax: 0, list: 0 }) });
  const edit = (message, versions, day) =>
    repository.commit(message, { "a.js": source({ pay: 0, tax: 0, list: 0, ...versions }) }, day);
  return { ...repository, start, edit };
}

describe("R-SZZ", () => {
  test("blames the latest writer of the lines that a fix changes", async () => {
    const shop = started();
    shop.edit("Tune the payment", { pay: 1 });
    const latest = shop.edit("Tune the tax", { pay: 1, tax: 1 });
    shop.edit("Sort the list", { pay: 1, tax: 1, list: 1 });
    shop.edit("Fix the total", { pay: 2, tax: 2, list: 1 });
    expect(await culpritsOf(shop)).toEqual([latest]);
  });

  test("sees through layout, comments, a rename and a move to another file", async () => {
    const shop = started();
    const culprit = shop.edit("Tune the tax", { tax: 1 });
    const tabbed = (versions) => `// Money.\n${source(versions).replaceAll("  ", "\t")}`;
    shop.commit("Use tabs", { "a.js": tabbed({ pay: 0, tax: 1, list: 0 }) });
    shop.commit("Rename", { "a.js": null, "b.js": tabbed({ pay: 0, tax: 1, list: 0 }) });
    shop.commit("Split", { "b.js": tabbed({ pay: 0, list: 0 }), "tax.js": tabbed({ tax: 1 }) });
    shop.commit("Fix the tax", { "tax.js": tabbed({ tax: 2 }) });
    expect(await culpritsOf(shop)).toEqual([culprit]);
  });

  test("follows both sides of a merge, which is never to blame", async () => {
    const shop = started();
    shop.git("switch", "-qc", "side");
    const side = shop.edit("Tune the payment", { pay: 1 });
    shop.git("switch", "-q", "main");
    const main = shop.edit("Sort the list", { list: 1 });
    shop.git("merge", "-q", "--no-edit", "side");
    shop.edit("Fix the payment", { pay: 2, list: 1 });
    shop.edit("Fix the list", { pay: 2, list: 2 });
    expect(await culpritsOf(shop)).toEqual([side, main]);
  });

  test("a file that returns to earlier contents keeps the writers of its own branch", async () => {
    const shop = started();
    const first = shop.edit("Tune the payment", { pay: 1 });
    shop.edit("Tune it back", { pay: 0 });
    const again = shop.edit("Tune the payment again", { pay: 1 });
    shop.git("switch", "-qc", "side", first);
    shop.edit("Fix the payment", { pay: 2 });
    shop.git("switch", "-q", "main");
    shop.edit("Fix the payment too", { pay: 3 });
    shop.git("merge", "-q", "--no-edit", "-s", "ours", "side");
    expect(await culpritsOf(shop)).toEqual([first, again]);
  });

  test("believes a message that names the culprit, unless it names none of this history", async () => {
    const shop = started();
    const named = shop.edit("Sort the list", { list: 1 });
    shop.edit("Tune the payment", { list: 1, pay: 1 });
    const tax = shop.edit("Tune the tax", { list: 1, pay: 1, tax: 1 });
    shop.edit(`Round the total\n\nFixes: ${named.slice(0, 12)}`, { list: 1, pay: 2, tax: 1 });
    shop.edit("Round the tax\n\nFixes: abcdef0123456", { list: 1, pay: 2, tax: 2 });
    expect(await culpritsOf(shop)).toEqual([named, tax]);
  });

  test.each([
    ["Fix the total", true],
    ["Add discounts", false],
  ])("a pull request called %j is judged by its title, and never blames itself", async (title, isFix) => {
    const shop = started();
    const culprit = shop.edit("Tune the payment", { pay: 1 });
    shop.git("switch", "-qc", "work");
    shop.edit("First try", { pay: 2 });
    shop.edit("Fix my mistake", { pay: 3 });
    shop.git("switch", "-q", "main");
    shop.git("merge", "-q", "--no-ff", "-m", `Merge pull request #1 from ann/work\n\n${title}`, "work");
    expect(await culpritsOf(shop)).toEqual(isFix ? [culprit] : []);
  });

  test("a fix of tests, or one that only adds lines, blames nothing", async () => {
    const shop = started();
    shop.commit("Cover it", { "test/a.test.js": source({ check: 0 }) });
    shop.commit("Fix a crash", { "test/a.test.js": source({ check: 1 }) });
    shop.edit("Fix refunds", { refund: 0 });
    expect(await culpritsOf(shop)).toEqual([]);
  });
});

describe("a table of commits", () => {
  test("has Kamei's columns, counts no tests, and leaves the last days out", async () => {
    const shop = started();
    const small = shop.edit("Fix the tax", { tax: 1 }, 11);
    const files = { "a.js": source({ pay: 0, tax: 2, list: 0 }), "lib/b.js": source({ b: 0 }) };
    const hash = shop.commit("Add refunds", { ...files, "test/b.test.js": source({ check: 0 }) }, 14);
    shop.edit("Sort the list", { tax: 2, list: 1 }, 880);
    const rows = await rowsOf(shop, { days: 30 });
    expect([...rows.keys()]).toEqual([shop.start, small, hash]);
    expect(rows.get(shop.start)).toMatchObject({ la: 15, ld: 0, branches_added: 3, exp: 0, defective: 1 });
    expect(rows.get(hash)).toMatchObject({
      ns: 2,
      nd: 2,
      nf: 2,
      entropy: 0.86,
      la: 6,
      ld: 1,
      lt: 7.5,
      fix: 0,
      ndev: 1,
      age: 3,
      nuc: 2,
      exp: 2,
      rexp: 2,
      sexp: 2,
      recent_fixes_rewritten: 1,
      file_recent_fixes: 1,
      defective: 0,
    });
    expect(entropyOf([30, 20, 10])).toBeCloseTo(1.46);
  });

  test("is read with the right roles, and serves evaluate and backtest", async () => {
    const dir = temporaryFolder();
    const repos = ["one", "two"].map((name, i) => {
      const { root, commit } = busyRepository(name, i);
      for (let day = 1; day <= 3; day++)
        commit("Add more", { [`${name}${day}.js`]: source({ [`g${day}`]: i }) });
      commit("Write the manual", { "README.md": "Hello" }, 1600);
      return root;
    });
    const { tables } = await mine({ repos, dir, unit: "commit", jobs: 1 });
    expect(tables.map(({ commits }) => commits)).toEqual([40, 40]);
    const report = await render(await inspect({ paths: [dir] }), { format: "json" });
    expect(report).not.toContain('"outcome"');
    const study = await evaluate({ paths: [dir], method: ["size"], jobs: 1 });
    expect(study.kind).toBe("evaluate");

    const result = await backtest({ repo: repos[0], unit: "commit", source: tables[1].path });
    expect(result).toMatchObject({ conclusive: false, model: "The change model learned from two-commits." });
    expect(result.orders.map(({ order }) => order)).toEqual(["model", "lines added"]);
    expect(await render(result)).toContain("too early to say");
  });

  test("refuses what it cannot do", async () => {
    const { root } = started();
    const options = { repos: [root], dir: temporaryFolder(), unit: "commit" };
    await expect(mine(options)).rejects.toThrow("too few to go back 365");
    await expect(mine({ ...options, snapshots: 2 })).rejects.toThrow("without `snapshots`");
    await expect(backtest({ repo: root, unit: "commit", method: "size" })).rejects.toThrow("need a `source`");
  });
});

test("the verdict on a score sets it beside chance and lines added", () => {
  const y = Uint8Array.from({ length: 200 }, (_, i) => i % 2);
  const noisy = (weight) => Float64Array.from(y, (label, i) => weight * label + ((i >> 1) % 10));
  const answer = (model, lines) => judgeCommits(y, noisy(model), noisy(lines)).verdict.answer;
  expect([answer(8, 3), answer(5, 5), answer(3, 8), answer(0, 0)]).toEqual(["yes", "partly", "no", "no"]);
});

import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import Papa from "papaparse";
import { beforeEach, describe, expect, test } from "vitest";
import { InputError } from "../../src/base/errors.js";
import { readProject } from "../../src/tables/read-project.js";
import { backtest, mine, scan } from "../../src/index.js";
import { judgeOrder } from "../../src/measures/effort.js";
import { mineTask } from "../../src/mining/mine-task.js";
import { faultcast, temporaryFolder } from "../support/command.js";
import { busyRepository, isolate, shop, source } from "../support/repository.js";

beforeEach(() => void isolate());

async function minedRows(repo, options) {
  const { tables } = await mine({ repos: [repo], dir: temporaryFolder(), cache: false, ...options });
  const { data } = Papa.parse(readFileSync(tables[0].path, "utf8"), {
    header: true,
    dynamicTyping: true,
    skipEmptyLines: true,
  });
  return Object.fromEntries(data.map((row) => [row.id.split(" ").at(-1), row]));
}

const defective = (rows) => Object.keys(rows).filter((name) => rows[name].defective === 1);
const features = (rows) => Object.values(rows).map((row) => ({ ...row, defective: null }));

describe("labels", () => {
  test("come from fixes within the days, followed through renames and moved lines", async () => {
    const { root, commit, git } = shop();
    const rev = git("rev-parse", "HEAD");
    commit("Move the cart", {
      "src/cart.js": null,
      "lib/basket.js": source({ first: 0, add: 0, pay: 3, list: 1 }),
    });
    commit("Fix the list", { "lib/basket.js": source({ first: 1, add: 0, pay: 3, list: "1;\n  check(a)" }) });
    commit("Tune the payment", {
      "lib/basket.js": source({ first: 1, add: 0, pay: 4, list: "1;\n  check(a)" }),
    });
    commit("Fix the login, late", { "src/user.js": source({ login: 1 }) }, 900);
    expect(defective(await minedRows(root, { rev, days: 30 }))).toEqual(["list"]);
    expect(defective(await minedRows(root, { rev, days: 200 }))).toEqual(["list", "login"]);
    expect(defective(await minedRows(root, { rev, fixPattern: "^tune" }))).toEqual(["pay"]);
  });

  test("can follow a revision that was merged from a side branch", async () => {
    const { root, commit, git } = shop();
    git("switch", "--create", "release");
    const rev = commit("Prepare", { "src/user.js": source({ login: 1 }) });
    git("switch", "main");
    commit("Shift", { "src/cart.js": source({ first: 0, add: 0, pay: 3, list: 1 }) });
    git("merge", "--no-edit", "release");
    commit("Fix add", { "src/cart.js": source({ first: 0, add: 1, pay: 3, list: 1 }) });
    expect(defective(await minedRows(root, { rev }))).toEqual(["add"]);
  });
});

test("commits after the revision change no feature and no score", async () => {
  const { root, commit, git } = shop();
  const rev = git("rev-parse", "HEAD");
  const scanned = await scan({ repo: root, cache: false });
  commit("Nothing yet");
  const before = await minedRows(root, { rev });
  commit("Fix the login", {
    "src/user.js": source({ login: 5 }),
    ".gitattributes": "src/cart.js linguist-generated\n",
  });
  commit(
    "Fix and move, dated before the revision",
    { "src/cart.js": null, "b.js": source({ add: 9, pay: 3, list: 1 }) },
    790,
  );
  commit("Much later", {}, 2000);
  const after = await minedRows(root, { rev });
  expect(defective(after)).toEqual(["add", "login"]);
  expect(features(after)).toEqual(features(before));
  expect(await scan({ repo: root, rev, cache: false })).toEqual(scanned);
});

test("history decays from the revision's date, by half each year", async () => {
  const { root, commit } = shop();
  commit("Fix the login", { "src/user.js": source({ login: 1 }) }, 2000);
  commit("Tune the login", { "src/user.js": source({ login: 2 }) }, 2365);
  const rev = commit("A year on", {}, 2730);
  commit("Later");
  const { login, pay } = await minedRows(root, { rev });
  expect(login).toMatchObject({
    recent_edits: 0.25 + 0.5,
    recent_fixes: 0.25,
    recent_edit_density: (100 * 0.75) / (5 + 10),
  });
  expect(pay.recent_edits).toBe(0);
  // function ( { const = if ( > return return  and  login a loginLimit 2 a loginLimit a loginLimit
  expect(login).toMatchObject({
    operators: 10,
    distinct_operators: 8,
    operands: 8,
    distinct_operands: 4,
    difficulty: (8 / 2) * (8 / 4),
  });
  expect(login.volume).toBeCloseTo(18 * Math.log2(12), 2);
});

test("mined tables serve predict, evaluate, train and scan as they are", async () => {
  const [one, two, dir] = [busyRepository("one"), busyRepository("two", 4), temporaryFolder()];
  const json = (...args) => JSON.parse(faultcast([...args, "--format", "json"]).stdout);
  const { tables } = json("mine", one.root, two.url, "--snapshots", "2", "--dir", dir, "--jobs", "2");
  expect(readdirSync(dir)).toEqual([
    ".faultcast-files.json",
    "one-2016-01-08.csv",
    "one-2017-01-14.csv",
    "two-2016-01-08.csv",
    "two-2017-01-14.csv",
  ]);
  expect(tables[0]).toMatchObject({ repository: "one", functions: 30, defective: 3, fixes: 11 });
  const header = readFileSync(tables[0].path, "utf8").split("\n")[0].split(",");
  expect(await readProject(tables[0].path)).toMatchObject({
    metrics: header.slice(1, -1),
    size: { name: "lines" },
  });

  const evaluated = json("evaluate", dir, "--method", "rank-logistic");
  expect(evaluated.results.filter(({ method }) => method !== "size").map(({ auc }) => auc)).toEqual([
    1, 1, 1, 1,
  ]);
  expect(json("predict", "--source", tables[2].path, "--target", tables[0].path).modules[0].id).toMatch(
    / f[012]$/,
  );
  const model = join(temporaryFolder(), "model.json");
  faultcast(["train", "--source", dir, "--method", "rank-logistic", "--out", model]);
  const { root } = shop();
  for (const flags of [
    ["--source", dir],
    ["--model", model],
  ]) {
    expect(json("scan", root, ...flags).units.at(0).name).toMatch(/pay|list/);
  }
});

describe("mine", () => {
  test("carries on past a bad repository, and tells apart two of one name", async () => {
    const repos = [shop().root, shop().url, `${shop().url}-absent`, temporaryFolder()];
    const { tables, skipped } = await mine({ repos, dir: temporaryFolder(), jobs: 1 });
    expect(new Set(tables.map(({ path }) => path)).size).toBe(2);
    expect(skipped.map(({ reason }) => reason)).toEqual([
      expect.stringMatching(/^Cannot clone/),
      expect.stringMatching(/not a git repository/),
    ]);
  });

  test("refuses what it cannot do", async () => {
    const { root, clone } = shop();
    const refusal = (options) => expect(mine({ repos: [root], dir: temporaryFolder(), ...options })).rejects;
    await refusal({ repos: ["ext::true"] }).toThrow(/Will not clone/);
    await refusal({ repos: [root, root] }).toThrow(/given twice/);
    await refusal({ rev: "HEAD" }).toThrow(/no later fixes/);
    await refusal({ days: 5000 }).toThrow(/803 days of history/);
    await refusal({ days: 0 }).toThrow(InputError);
    await refusal({ repos: [clone("--depth=1")] }).toThrow(/shallow/);
  });

  test("takes from another machine only a URL and plain settings", async () => {
    const task = { location: "file:///shop", name: "shop", days: 365, snapshots: 1 };
    expect(await mineTask.validate(task)).toEqual(task);
    for (const change of [
      { location: "/shop" },
      { location: "--upload-pack=x" },
      { location: "ext::true" },
      { days: -1 },
      { extra: 1 },
    ]) {
      await expect(mineTask.validate({ ...task, ...change })).rejects.toThrow(InputError);
    }
  });
});

describe("backtest", () => {
  test("counts fixes and touches down an order", () => {
    // Fix 1 touches the first and third functions, and fix 2 the last.
    const [lines, laterFixes] = [
      [10, 20, 30, 40],
      [[1], [], [1], [2]],
    ];
    const { caught, curve } = judgeOrder("any", [4, 3, 2, 1], lines, laterFixes);
    expect(caught).toEqual([
      { share: 0.05, fixes: 0.5 / 2, touches: 0.5 / 3 },
      { share: 0.1, fixes: 1 / 2, touches: 1 / 3 },
      { share: 0.2, fixes: 1 / 2, touches: 1 / 3 },
    ]);
    expect(curve.at(-1)).toEqual({ share: 1, fixes: 1, touches: 1 });
    const random = judgeOrder("random", [0, 0, 0, 0], lines, laterFixes).caught[2];
    expect(random.touches).toBeCloseTo(0.2);
    expect(random.fixes).toBeCloseTo((1 - 0.8 ** 2 + 0.2) / 2);
  });

  test("sets the model beside the baselines, and says when fixes are too few", async () => {
    const { root } = busyRepository();
    const result = await backtest({ repo: root });
    expect(result).toMatchObject({ date: "2017-01-14", fixes: 11, touches: 11, conclusive: false });
    expect(result.verdict).toEqual({
      answer: "unknown",
      text: expect.stringContaining("there were 11 fixes"),
    });
    expect(result.notes.join()).not.toMatch(/corpus/);
    const inTenth = Object.fromEntries(
      result.orders.map(({ order, caught }) => [order, +caught[1].fixes.toFixed(6)]),
    );
    expect(inTenth).toEqual({
      model: 1,
      random: 0.1,
      size: 0.1,
      hotspot: 0.1,
      bugspots: 0.1,
      "recent edits": 1,
      "edits per line": 1,
    });
    expect(await backtest({ repo: root, days: 1000 })).toMatchObject({ fixes: 32, conclusive: true });
    expect(faultcast(["backtest", root]).stdout).toMatch(
      /hotspot[^]*Verdict: It is too early[^]*--days\.\n$/,
    );
  });

  test("says when the repository is among its own sources", async () => {
    const [{ root }, dir] = [busyRepository(), temporaryFolder()];
    await mine({ repos: [root], dir, days: 800 });
    expect((await backtest({ repo: root, source: dir })).notes.join()).toMatch(
      /among the sources \(busy-2015/,
    );
  });
});

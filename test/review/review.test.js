import { join } from "node:path";
import { beforeEach, expect, test } from "vitest";
import { render, review } from "../../src/index.js";
import { companionsIn } from "../../src/repository/companions.js";
import { faultcast } from "../support/command.js";
import { busyRepository, isolate, shop, source, temporaryRepository } from "../support/repository.js";

beforeEach(() => void isolate());

const CART = source({ add: 0, pay: 3, list: 1 });
const branches = (amount) =>
  Array.from({ length: amount }, (_, i) => `  if (a === ${i}) return ${i + 1};\n`).join("");
const withBranches = (text, name, amount) =>
  text.replace(`  return ${name}Limit;`, (end) => branches(amount) + end);
const ofKind = ({ findings }, kind) => findings.filter((finding) => finding.kind === kind);

test("new branches raise a unit's score, above a small edit of one that is often fixed", async () => {
  const { root: repo, write } = shop();
  const edited = source({ add: 1, pay: 4, list: 1 });
  write({ "src/cart.js": edited });
  const small = await review({ repo });
  expect(small.units.map(({ name }) => name)).toEqual(["pay", "add"]);
  write({ "src/cart.js": withBranches(edited, "add", 60) });
  const large = await review({ repo });
  expect(large.units[0]).toMatchObject({
    name: "add",
    line: 2,
    startLine: 1,
    endLine: 65,
    linesAdded: 61,
    linesDeleted: 1,
    complexityBefore: 2,
    complexity: 62,
    reasons: ["1 line rewritten, 60 lines added", "gains 60 branches"],
  });
  expect(large.units[0].score).toBeGreaterThan(small.units[1].score);
  expect(large.score).toBeGreaterThan(small.score);
  expect(ofKind(large, "grew")).toMatchObject([
    { line: 2, text: expect.stringContaining("from complexity 2 to 62") },
  ]);
  expect(ofKind(small, "grew")).toEqual([]);
});

test("`line` is new code, not a new comment, and where lines were only deleted it is their place", async () => {
  const { root: repo, write } = shop();
  const text = CART.replace("  const addLimit = 0;", "  // Why.\n  const addLimit = 1;");
  write({ "src/cart.js": text.replace("  if (a > listLimit) return a;\n", "") });
  const lines = Object.fromEntries((await review({ repo })).units.map(({ name, line }) => [name, line]));
  expect(lines).toEqual({ add: 3, list: 16 });
});

test("every changed source file is in a unit or in `unread`", async () => {
  const { root: repo, write, commit } = shop();
  commit("More", {
    "a.js": `const A = 1;\n${source({ a: 0 })}`,
    "b.js": source({ b: 0, c: 0 }),
    "d.js": source({ d: 0 }),
  });
  write({
    "a.js": `const A = 2;\n${source({ a: 0 })}`,
    "b.js": source({ b: 0 }),
    "d.js": source({ d: 0, c: 0 }),
    "src/user.js": `// Users.\n${source({ login: 0 })}`,
    "src/cart.js": source({ add: 1, pay: 3, list: 1 }),
    "old/x.js": source({ x: 0 }),
    "test/cart.test.js": source({ check: 0 }),
    "tool.lua": "print(1)\n",
    "README.md": "# Shop\n",
    "faultcast.json": '{ "exclude": "old", "dismiss": "src/cart.js:add" }',
  });
  const result = await review({ repo });
  expect(result.units).toEqual([]);
  expect(Object.fromEntries(result.unread.map(({ path, reason }) => [path, reason]))).toEqual({
    "a.js": "changed outside any function",
    "b.js": "functions were moved",
    "d.js": "functions were moved",
    "old/x.js": "excluded",
    "src/cart.js": "dismissed",
    "src/user.js": "only comments or layout",
    "test/cart.test.js": "test",
    "tool.lua": "unsupported: Lua",
  });
  expect(await render(result)).not.toMatch(/nothing/i);
});

test("rewriting a fix's line names that fix, and a line beside it does not", async () => {
  const { root: repo, write, git } = shop();
  write({ "src/cart.js": CART.replace("a > payLimit", "a >= payLimit") });
  expect(ofKind(await review({ repo }), "rewrites-fix")).toEqual([]);
  write({ "src/cart.js": `\n${source({ add: 0, pay: 4, list: 1 })}` });
  const [finding, ...others] = ofKind(await review({ repo }), "rewrites-fix");
  expect([finding, others]).toMatchObject([{ path: "src/cart.js", line: 9 }, []]);
  expect(finding.text).toContain(git("rev-parse", "--short=10", "HEAD"));
  expect(finding.text).toContain("Fix a crash on refunds");
});

test("a companion of any kind is missed under its present name, and never once it is gone", async () => {
  const { root: repo, write, commit, git } = temporaryRepository();
  for (let i = 0; i <= 5; i++)
    commit(`Step ${i}`, { "model.js": source({ save: i }), "old.sql": `-- ${i}\n` });
  git("mv", "old.sql", "schema.sql");
  commit("Rename");
  const missing = async (files) => (write(files), ofKind(await review({ repo }), "missing-companion"));
  expect(await missing({ "model.js": source({ save: 9 }) })).toMatchObject([
    { path: "schema.sql", line: null, beside: { path: "model.js", line: 2 } },
  ]);
  expect(await missing({ "schema.sql": "-- 9\n" })).toEqual([]);
  commit("Drop the schema", { "schema.sql": null });
  expect(await missing({ "model.js": source({ save: 10 }) })).toEqual([]);
});

test("closeness is a share of the changed file's own commits", () => {
  const sets = [...Array(9).fill(["a", "b"]), ["a"], ["b"], ["b"]];
  const least = { together: 5, share: 0.9 };
  expect(companionsIn(sets, ["a"], least)).toEqual([{ path: "b", of: "a", commits: 10, together: 9 }]);
  expect(companionsIn(sets, ["b"], least)).toEqual([]);
});

test("coverage names the changed lines that never ran, and a test only lowers a score", async () => {
  const { root: repo, write } = shop();
  write({ "src/cart.js": withBranches(CART, "add", 4), "src/new.js": source({ ship: 0 }) });
  const withHits = (hits) => {
    write({
      "lcov.info": `SF:src/cart.js\n${hits.map((hit, i) => `DA:${i + 2},${hit}\n`).join("")}end_of_record\n`,
    });
    return review({ repo, coverage: join(repo, "lcov.info") });
  };
  const partly = await withHits([1, 1, 1, 0, 0, 0, 0]);
  expect(ofKind(partly, "untested")).toMatchObject([
    { path: "src/cart.js", line: 5, text: "No test ran 3 changed lines of add (5–7)." },
    { path: "src/new.js", line: 1 },
  ]);
  const wholly = await withHits([1, 1, 1, 1, 1, 1, 0]);
  expect(ofKind(wholly, "untested")).toHaveLength(1);
  const scoreOf = ({ units }) => units.find(({ name }) => name === "add").score;
  expect(scoreOf(wholly)).toBeLessThan(scoreOf(partly));
});

test("a change scores the same with a test, once committed by anybody, and after later commits", async () => {
  const { root: repo, write, commit, git } = busyRepository();
  write({ "a.js": withBranches(`${git("show", "HEAD:a.js")}\n`, "f1", 5) });
  const ranking = ({ score, units }) => ({ score, units });
  const bare = await review({ repo });
  expect(bare.percentile).toBeGreaterThan(50);
  write({ "test/a.test.js": source({ check: 0, more: 0 }) });
  expect(await review({ repo })).toMatchObject({ ...ranking(bare), percentile: bare.percentile });
  commit("Handle small amounts");
  git("commit", "--quiet", "--amend", "--no-edit", "--author=Newcomer <new@example.com>");
  const rev = git("rev-parse", "HEAD");
  const then = await review({ repo, rev });
  expect(ranking(then)).toEqual(ranking(bare));
  commit("fix: undo it", { "a.js": source({ f1: 99 }) });
  expect(await review({ repo, rev })).toEqual(then);
  const { commits } = await review({ repo, commits: "HEAD~4..HEAD" });
  expect(commits.map(({ rank }) => rank)).toEqual([1, 2, 3, 4]);
  expect(commits.find(({ hash }) => hash === rev)).toMatchObject({ score: then.score, linesAdded: 5 });
});

test("the command exits with 3 only when it is asked to, and still shows the review", () => {
  const { root, write, git } = busyRepository();
  write({ "a.js": withBranches(git("show", "HEAD:a.js"), "f1", 30) });
  const run = (...flags) => faultcast(["review", root, ...flags]);
  expect(run("--fail-above", "100", "--fail-on", "missing-companion").status).toBe(0);
  const { status, stdout, stderr } = run("--fail-above", "50", "--fail-on", "missing-companion,grew");
  expect(status).toBe(3);
  expect(stdout).toContain("gains 30 branches");
  expect(stderr).toMatch(/1 finding of the kind grew[^]*is above 50/);
});

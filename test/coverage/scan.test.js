import { join } from "node:path";
import { beforeEach, expect, test } from "vitest";
import { scan } from "../../src/index.js";
import { lineRan, placeReports } from "../../src/mining/coverage/coverage.js";
import { readReports } from "../../src/mining/coverage/read-reports.js";
import { faultcast } from "../support/command.js";
import { isolate, source, temporaryRepository } from "../support/repository.js";

beforeEach(() => void isolate());

/** The hits of lines 2 and 3, which lie in the body of `source`'s first function. */
const lcov = (path, second, third) => `SF:${path}\nDA:1,1\nDA:2,${second}\nDA:3,${third}\nend_of_record\n`;
const CODE = source({ f: 0 });

function covered(files, reports) {
  const { root, commit, write } = temporaryRepository();
  const hash = commit("Start", files);
  write(reports);
  const coverage = Object.keys(reports).map((path) => join(root, path));
  return { root, hash, coverage, run: (repo = root) => scan({ repo, coverage }) };
}
const shares = ({ units }, key = "path") =>
  Object.fromEntries(units.map((unit) => [unit[key], unit.coverage]));

test("reports add up, from the library and from the command", async () => {
  const reports = { "a.info": lcov("/ci/src/a.js", 1, 0), "b.info": lcov("D:\\ci\\src\\a.js", 0, 1) };
  const { root, run } = covered({ "src/a.js": CODE }, reports);
  expect(shares(await run())).toEqual({ "src/a.js": 1 });
  const args = ["scan", "--coverage", "a.info", "--coverage", "b.info", "--format", "json"];
  expect(shares(JSON.parse(faultcast(args, { cwd: root }).stdout))).toEqual({ "src/a.js": 1 });
});

test("a line ran, did not, or is unknown", async () => {
  const { root, hash, coverage } = covered({ "a.js": CODE, "b.js": CODE }, { "a.info": lcov("a.js", 1, 0) });
  const placed = await placeReports(await readReports(coverage), { root, commit: hash });
  expect([2, 3, 4].map((line) => lineRan(placed, "a.js", line))).toEqual([true, false, undefined]);
  expect(lineRan(placed, "b.js", 2)).toBe(undefined);
});

test("a record never lands on the namesake of a file that is not measured", async () => {
  const files = { "a.js": CODE, "test/a.js": CODE, "web/a.js": CODE, "web/b.js": CODE };
  const { root, run } = covered(files, { "a.info": lcov("test/a.js", 1, 1) + lcov("web/b.js", 1, 0) });
  expect(shares(await run())).toEqual({ "a.js": null, "web/a.js": null, "web/b.js": 0.5 });
  expect(shares(await run(join(root, "web")))).toEqual({ "web/a.js": null, "web/b.js": 0.5 });
});

test("an ambiguous path is skipped aloud, and a report of nothing else is refused", async () => {
  const files = { "api/a.js": CODE, "web/a.js": CODE, "b.js": CODE };
  const result = await covered(files, { "a.info": lcov("a.js", 1, 1) + lcov("b.js", 1, 1) }).run();
  expect(shares(result)).toEqual({ "api/a.js": null, "web/a.js": null, "b.js": 1 });
  expect(result.notes.join()).toContain("a.js could be api/a.js or web/a.js");
  await expect(covered(files, { "a.info": lcov("a.js", 1, 1) }).run()).rejects.toThrow(/is ambiguous/);
});

test("only a file that a tool would have measured is taken as untested", async () => {
  const paths = ["web/src/a.js", "web/src/new/b.ts", "web/src/bench/c.js", "api/d.js", "gulpfile.js"];
  const files = {
    ...Object.fromEntries(paths.map((path) => [path, CODE])),
    "web/src/e.py": "def f():\n  g()\n",
  };
  const { root, run } = covered(files, { "a.info": lcov("web/src/a.js", 1, 0) });
  const plain = new Map((await scan({ repo: root })).units.map(({ path, score }) => [path, score]));
  const weights = (await run()).units.map(({ path, score }) => [path, (score / plain.get(path)).toFixed(2)]);
  expect(Object.fromEntries(weights)).toEqual({
    "web/src/a.js": "0.50",
    "web/src/new/b.ts": "1.00",
    "web/src/bench/c.js": "0.00",
    "web/src/e.py": "0.50",
    "api/d.js": "0.50",
    "gulpfile.js": "0.00",
  });
});

test("a function that was defined but never called is untested", async () => {
  const files = { "a.js": "const one = (a) => a + 1;\nconst long = (a) => ({\n  x: a + 1,\n});\n" };
  const report = "SF:a.js\nFN:1,one\nFN:2,long\nFNDA:0,one\nFNDA:0,long\nDA:1,1\nDA:2,1\nDA:3,0\nDA:4,1\n";
  expect(shares(await covered(files, { "a.info": report }).run(), "name")).toEqual({ one: 0, long: 0 });
});

test("Python's decorators and def line, which run on import, test nothing", async () => {
  const files = { "a.py": "@cache\n@logged\ndef never(a):\n    return a\n" };
  const report = "SF:a.py\nDA:1,1\nDA:2,1\nDA:3,1\nDA:4,0\n";
  expect(shares(await covered(files, { "a.info": report }).run(), "name")).toEqual({ never: 0 });
});

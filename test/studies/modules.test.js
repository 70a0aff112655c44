import { appendFileSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { checkMethod, defineParts, evaluate, flagAbove, learner } from "../../src/index.js";
import { validateStudyTask, NO_CODE } from "../../src/studies/study-task.js";
import { CLI, faultcast } from "../support/command.js";
import { startNode } from "../support/processes.js";
import { describeRedis, startRedis } from "../support/redis.js";
import { projects, studyFolder } from "./support.js";

const MODULE = `
import { writeFileSync } from "node:fs";
import { defineParts, flagAbove, learner, real, steps } from "faultcast";
import { weigh } from "./helper.mjs";
writeFileSync("loaded", "");
const noisy = learner({
  kind: "noisy", summary: "", scale: "order", settings: { noise: real(1, [0, 9], "") },
  fit: (_, { noise }, context) => noise * context.random()(),
  score: (weight, { x }) => flagAbove(Float64Array.from({ length: x.rows }, (_, i) => weigh(x, i, weight)), 0),
});
export default { steps: [steps.rank()], learner: defineParts({ noisy }).noisy() };`;
const HELPER =
  "export const weigh = ({ data, columns }, i, weight) => data[i * columns] + weight * data[i * columns + 1];\n";

function setUp(files) {
  const cwd = studyFolder({ "mine.mjs": MODULE, "helper.mjs": HELPER, ...files });
  const run = (line, ...more) => faultcast([...line.split(" "), ...more], { cwd });
  const json = (line, ...more) => {
    const { status, stdout, stderr } = run(`${line} --format json`, ...more);
    expect(status, stderr).toBe(0);
    return JSON.parse(stdout);
  };
  return { cwd, run, json, at: (name) => join(cwd, name) };
}

const STUDY = "evaluate data --method ./mine.mjs --set noise=1,5 --repeats 2";

test("a module gives the same results on one thread and on two, and is rerun once a file of its changes", () => {
  const { run, json, at } = setUp();
  const result = json(`${STUDY} --jobs 2 --dir study`);
  expect(result.summary.map(({ method }) => method)).toEqual(["mine noise=1", "mine noise=5", "size"]);
  expect(json(`${STUDY} --jobs 1`)).toEqual(result);
  expect(run(`${STUDY} --dir study`).stderr).toContain("holds 18 of 18 trials");
  appendFileSync(at("helper.mjs"), "// Edited.\n");
  expect(run(`${STUDY} --dir study`).stderr).toContain("holds 6 of 18 trials");
});

test("a saved model or a recipe names its module by hash, and never loads it", () => {
  const { run, json, at } = setUp();
  const predict = "predict --target data/gamma.csv";
  const fresh = json(`${predict} --source data/beta.csv --method mine.mjs`);
  expect(run("train --source data/beta.csv --method mine.mjs --out model.json").status).toBe(0);
  expect(json(`${predict} --model model.json --method mine.mjs`).modules).toEqual(fresh.modules);

  rmSync(at("loaded"));
  writeFileSync(at("recipe.json"), JSON.stringify(fresh.recipe));
  for (const line of [`${predict} --model model.json`, "evaluate data --method recipe.json"])
    expect(run(line)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('needs the module "mine.mjs"'),
    });
  expect(existsSync(at("loaded"))).toBe(false);

  appendFileSync(at("mine.mjs"), "\n// Edited.");
  expect(run(`${predict} --model model.json --method mine.mjs`).stderr).toContain("as it was when");
});

test("faultcast.json cannot name a module", () => {
  const { run, at } = setUp({ "faultcast.json": '{ "method": "./mine.mjs" }' });
  expect(run("scan")).toMatchObject({ status: 2, stderr: expect.stringContaining('no option "method"') });
  expect(existsSync(at("loaded"))).toBe(false);
});

test("a task from another machine cannot bring code", async () => {
  const target = { name: "a", hash: "0".repeat(64) };
  const task = { seed: 1, decision: {}, sources: [], targets: [target], arms: [], trials: [] };
  expect((await validateStudyTask(task, NO_CODE)).code).toEqual(NO_CODE);
  const program = { name: "mine", sha256: target.hash, command: "true" };
  for (const extra of [
    { code: { modules: [], programs: [program] } },
    { arms: [{ recipe: program, design: "whole" }] },
  ])
    await expect(validateStudyTask({ ...task, ...extra }, NO_CODE)).rejects.toThrow(/"code"|"command"/);
});

test.each([
  [
    "helper.mjs",
    "export const weigh = (x) => x.no.such;",
    /mine\.mjs failed in "score" of noisy\. TypeError.*\(helper\.mjs, line 1\)/,
  ],
  ["mine.mjs", "export const mine = 1;", /export default/],
  ["mine.mjs", "export default {", /Cannot load the module .*SyntaxError/],
])("a fault in %s is told as the module's (%#)", (file, text, message) => {
  expect(setUp({ [file]: text }).run("evaluate data --method ./mine.mjs --jobs 1")).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(message),
  });
});

describeRedis("through Redis", () => {
  test("a worker runs the module and the program that it was started with, and no others", async () => {
    const { cwd, run, json, at } = setUp({ "mine.sh": 'sed "1d; s/,.*//" "$2"' });
    const elsewhere = setUp({ "mine.sh": readFileSync(at("mine.sh")) });
    const { url } = await startRedis();
    const program = ["--program", "first=sh mine.sh"];
    const startWorker = async (...args) => {
      const worker = startNode([CLI, "worker", "--redis", url, "--jobs", "1", ...args], {
        cwd: elsewhere.cwd,
      });
      await worker.says("serves Redis");
      return worker;
    };

    const bare = await startWorker();
    expect(run(`${STUDY} --redis ${url}`).stderr).toContain("not started with the module mine.mjs");
    expect(run(`evaluate data --redis ${url}`, ...program).stderr).toContain(
      "not started with the program first",
    );
    expect(existsSync(elsewhere.at("loaded"))).toBe(false);
    bare.child.kill();
    await bare.ended;

    await startWorker("--method", "mine.mjs", ...program);
    expect(json(`${STUDY} --redis ${url} --scores far.csv`, ...program)).toEqual(
      json(`${STUDY} --jobs 1 --scores near.csv`, ...program),
    );
    expect(readFileSync(join(cwd, "far.csv"), "utf8")).toBe(readFileSync(join(cwd, "near.csv"), "utf8"));
  });
});

const firstColumn = ({ x }) =>
  flagAbove(
    Float64Array.from({ length: x.rows }, (_, i) => x.data[i * x.columns]),
    9,
  );

function inMemory(changes) {
  const own = learner({
    kind: "own",
    summary: "",
    scale: "order",
    settings: {},
    fit: () => 0,
    score: (_, target) => firstColumn(target),
    ...changes,
  });
  return { name: "own", steps: [], learner: defineParts({ own }).own() };
}

const vandal = {
  fit: ({ train, target }) => (train.y.fill(1), target.x.data.fill(0), target.size.fill(1), 0),
};

test("parts in memory run in a study, spoil no other method's data, and are never reused", async () => {
  const dir = join(studyFolder(), "study");
  const study = (method, more) => evaluate({ paths: projects(), method, jobs: 2, ...more });
  const { summary } = await study([inMemory(vandal), "naive-bayes"], { dir });
  expect(summary.slice(1)).toEqual((await study("naive-bayes")).summary);
  expect((await study(inMemory(), { dir })).summary[0].auc).toBe(summary[2].auc);
});

test.each([
  [{}, undefined],
  [
    { fit: () => Math.random(), score: (add, { x }) => flagAbove(new Float64Array(x.rows).fill(add), 0) },
    "context.random()",
  ],
  [{ fit: () => Float64Array.of(1) }, "holds a Float64Array"],
  [{ fit: () => [NaN] }, "holds NaN"],
  [vandal, "writes to the tables"],
  [
    { scale: "unit", score: (_, { x }) => flagAbove(new Float64Array(x.rows).fill(1 / x.rows), 0) },
    "relative: true",
  ],
])("the contract finds what a method does wrong (%#)", async (changes, problem) => {
  const { passed, checks } = await checkMethod({ method: inMemory(changes) });
  expect(passed).toBe(problem === undefined);
  expect(checks.map((check) => check.problem ?? "").join("")).toContain(problem ?? "");
});

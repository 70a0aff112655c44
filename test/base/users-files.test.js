// No writer replaces an input, or a file that is the user's.
import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { beforeEach, describe, expect, test } from "vitest";
import { LEDGER_FILE } from "../../src/base/ledger.js";
import { evaluate, mine, predict, reproduce, saveModel, saveReport, train } from "../../src/index.js";
import { isReportFile } from "../../src/studies/report-files.js";
import { projects, writeProject } from "../studies/support.js";
import { faultcast, temporaryFolder } from "../support/command.js";
import { generatedProject } from "../support/projects.js";
import { busyRepository, isolate, shop } from "../support/repository.js";

beforeEach(() => void isolate());

const read = (path) => fs.readFileSync(path, "utf8");

function put(path, text = "mine\n") {
  fs.mkdirSync(dirname(path), { recursive: true });
  fs.writeFileSync(path, text);
  return path;
}

function tablesFolder() {
  const folder = temporaryFolder();
  return { folder, paths: projects().map((project) => writeProject(folder, project)) };
}

const study = (options) => evaluate({ paths: projects(), method: "rank-logistic", jobs: 1, ...options });
const noWork = { onProgress: expect.unreachable };

function expectRefusal(args, path, options) {
  const before = fs.existsSync(path) && read(path);
  const { status, stderr } = faultcast([...args, "--out", path], options);
  expect([status, stderr]).toEqual([2, expect.stringContaining("Will not write")]);
  expect(fs.existsSync(path) && read(path)).toBe(before);
}

describe.skipIf(process.platform === "win32")("--out", () => {
  test("spares a scanned file under each of its names, and git's own files", () => {
    const [{ root }, outside] = [shop(), temporaryFolder()];
    const [cart, user] = ["cart", "user"].map((name) => join(root, "src", `${name}.js`));
    fs.symlinkSync(cart, join(outside, "soft.txt"));
    fs.linkSync(user, join(outside, "hard.txt"));
    fs.symlinkSync(join(root, ".git"), join(outside, "store"));
    for (const name of ["soft.txt", "hard.txt", "store/config", "store/hooks/pre-commit"]) {
      expectRefusal(["scan", root], join(outside, name));
    }
    expectRefusal(["scan"], cart, { cwd: root });
    expectRefusal(["backtest", root], cart);
    expectRefusal(["mine", root, "--dir", join(outside, "tables")], cart);
    expectRefusal(["scan", join(root, "src")], put(join(root, "faultcast.json"), "{}"));
    expect(faultcast(["scan", root, "--out", put(join(root, "risk.html"))]).status).toBe(0);
    expect(read(join(root, "risk.html"))).toContain("<html");
  });

  test("spares a bare repository", () => {
    const bare = join(temporaryFolder(), "store");
    execFileSync("git", ["init", "--quiet", "--bare", bare]);
    expectRefusal(["methods"], join(bare, "HEAD"));
  });

  test("may name a file of the report, run after run, but not the folder's record", () => {
    const [{ folder }, dir] = [tablesFolder(), join(temporaryFolder(), "study")];
    const run = (name) =>
      faultcast(["evaluate", folder, "--method", "size", "--dir", dir, "--out", join(dir, name)]).status;
    expect(["results.csv", "results.csv", "study.json"].map(run)).toEqual([0, 0, 2]);
  });
});

test("a model is never saved over what it was trained from", async () => {
  const { folder, paths } = tablesFolder();
  const recipe = put(
    join(temporaryFolder(), "r.json"),
    '{"name":"r","steps":[],"learner":{"kind":"logistic"}}',
  );
  const options = { source: folder, method: recipe };
  const { model } = await train(options);
  for (const out of [paths[1], recipe]) {
    const before = read(out);
    await expect(train({ ...options, out })).rejects.toThrow("replace the input");
    await expect(saveModel(model, out)).rejects.toThrow("replace the input");
    expect(read(out)).toBe(before);
  }
  await saveModel(model, put(join(folder, "model.json")));
  expect(read(join(folder, "model.json"))).toContain("faultcast-model");
});

describe("a study folder", () => {
  test.each(["results.csv", "report.html", "summary.tex", "effort.svg"])(
    "that holds the user's %s is refused before any work",
    async (name) => {
      const dir = dirname(put(join(temporaryFolder(), name)));
      await expect(study({ dir, ...noWork })).rejects.toThrow(`${name}: faultcast has no record`);
      expect([fs.readdirSync(dir), read(join(dir, name))]).toEqual([[name], "mine\n"]);
    },
  );

  test.each(["summary.tex", "study.json"])(
    "whose %s was edited is refused until that is moved",
    async (name) => {
      const dir = temporaryFolder();
      const result = await study({ dir });
      fs.appendFileSync(join(dir, name), "\n");
      await expect(study({ dir, ...noWork })).rejects.toThrow("has been changed since");
      fs.renameSync(join(dir, name), join(dir, `my-${name}`));
      expect(await study({ dir })).toEqual(result);
    },
  );

  test("without checksums, as 0.1.0 left it, has its report copied aside", async () => {
    const dir = temporaryFolder();
    await study({ dir });
    fs.rmSync(join(dir, LEDGER_FILE));
    const edited = put(join(dir, "summary.tex"));
    const { mtime } = fs.statSync(join(dir, "study.json"));
    fs.utimesSync(edited, mtime, new Date(+mtime + 60_000));
    await expect(study({ dir, ...noWork })).rejects.toThrow("summary.tex: it has been changed since");

    fs.utimesSync(edited, mtime, mtime); // Copying the folder hides the edit like this.
    for (const seed of [1, 2]) await study({ dir, seed });
    const copies = fs.readdirSync(dir).filter((name) => name.startsWith("earlier-report-"));
    expect(copies.map((name) => read(join(dir, name, "summary.tex")))).toEqual(["mine\n"]);
  });

  test("has a ledger that cannot reach outside it", async () => {
    const root = temporaryFolder();
    const [dir, other] = [join(root, "study"), join(root, "other")];
    await study({ dir });
    fs.cpSync(dir, other, { recursive: true });
    put(
      join(dir, LEDGER_FILE),
      read(join(dir, LEDGER_FILE)).replace('"summary.tex"', '"../other/summary.tex"'),
    );
    fs.rmSync(join(dir, "summary.tex"));
    await study({ dir });
    expect(fs.readdirSync(other)).toContain("summary.tex");
  });

  const inFolder = (names) => {
    const data = temporaryFolder();
    for (const name of names.split(" ")) writeProject(data, generatedProject(name, { rows: 40 }));
    return data;
  };
  const everything = {
    protocol: "pairs",
    method: ["rank-logistic", "naive-bayes"],
    costRatio: 5,
    confidence: 0.9,
  };
  const JURECZKO =
    "ant-1.3 arc camel-1.0 e-learning jedit-3.2 log4j-1.0 lucene-2.0 poi-1.5 prop-6 redaktor synapse-1.0 systemdata tomcat xalan-2.4 xerces-init";

  test.each([
    ["evaluate", (dir) => study({ dir, ...everything })],
    ["tca-hybrid", (dir) => reproduce({ paper: "tca-hybrid", data: inFolder("cm1 kc1 pc1 jm1 kc2"), dir })],
    ["tcsboost-hs", (dir) => reproduce({ paper: "tcsboost-hs", data: inFolder(JURECZKO), repeats: 1, dir })],
  ])("of %s gets only files whose names were checked beforehand", async (kind, run) => {
    const dir = temporaryFolder();
    await run(dir);
    const { report } = JSON.parse(read(join(dir, "study.json")));
    expect(report).toContain("report.html");
    expect(report.filter((name) => !isReportFile(kind, name))).toEqual([]);
  });
});

test("a saved report replaces its own earlier files, and no others", async () => {
  const [[target, ...source], dir] = [projects(), temporaryFolder()];
  await saveReport(await predict({ source, target }), dir);
  const result = await predict({ source: source.slice(1), target });
  const paths = await saveReport(result, dir);
  await expect(saveReport(await study(), dir)).rejects.toThrow("another job (predict report)");
  fs.rmSync(paths[0]);
  await expect(saveReport(result, dirname(put(paths.at(-1))))).rejects.toThrow("has been changed since");
  expect([fs.existsSync(paths[0]), read(paths.at(-1))]).toEqual([false, "mine\n"]);
});

describe("a mined folder", () => {
  async function mined() {
    const [{ root }, dir] = [busyRepository("api"), temporaryFolder()];
    const again = (options) => mine({ repos: [root], dir, jobs: 1, ...options });
    const [{ path }] = (await again()).tables;
    return { root, dir, path, table: read(path), again };
  }

  test("takes the same repository again, and no namesake", async () => {
    const { root, path, table, again } = await mined();
    await expect(again({ repos: [busyRepository("API", 4).root], ...noWork })).rejects.toThrow("another job");
    expect(read(path)).toBe(table);
    await again({ fixPattern: "never" });
    expect(read(path)).not.toBe(table);
    await expect(again({ dir: join(root, ".git", "tables") })).rejects.toThrow("belongs to git");
  });

  test("keeps a table that was edited", async () => {
    const { path, table, again } = await mined();
    put(path, `${table}\n`);
    await expect(again(noWork)).rejects.toThrow("has been changed since");
  });

  test("without a record, as 0.1.0 left it, keeps its tables and gains the others", async () => {
    const { dir, path, table, again } = await mined();
    fs.rmSync(join(dir, LEDGER_FILE));
    const older = table.replace(/[^\n]*\n$/, "");
    put(path, older);
    const { tables, notes } = await again({ snapshots: 2 });
    expect([tables.length, read(path)]).toEqual([1, older]);
    expect(notes.join()).toContain(`${path} was left as it is`);
  });
});

// Tables in the layouts that well-known tools and data sets have.
import { mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { toRows } from "../../src/math/matrix.js";
import { groupProjects } from "../../src/tables/group-projects.js";
import { readProblem, readProjects } from "../../src/tables/read-project.js";
import { temporaryFolder } from "../support/command.js";
import { readText, saved } from "../support/table-files.js";

describe("the label", () => {
  test("is never a column of fractions", async () => {
    const { labels, metrics, notes } = await readText("loc,bugs,label\n9,0.07,0\n5,0,1\n");
    expect([labels, metrics]).toEqual([[false, true], ["loc"]]);
    expect(notes).toEqual([expect.stringContaining("left out bugs: it holds fractions")]);
    expect((await readText("loc,bugs\n9,0.07\n5,1\n")).labels).toBe(null);
    await expect(readText("loc,bugs\n9,0.07\n", { label: "bugs" })).rejects.toThrow(/line 2.*fraction/);
  });

  test.each([
    "bugs,post_release_defects",
    "HeuBug,RealBug",
    "defective,bugs",
    "bugs,customer_defects",
    "bug,label",
  ])("is asked for when %s disagree both ways", async (names) => {
    const content = `loc,${names}\n1,1,0\n2,0,1\n3,1,1\n`;
    await expect(readText(content)).rejects.toThrow(/could each be the label.*--label/);
    expect((await readText(content, { label: names.split(",")[1] })).labels).toEqual([false, true, true]);
    expect((await readText(`loc,${names}\n1,0,0\n2,1,0\n3,1,1\n`)).metrics).toEqual(["loc"]);
  });

  test("is not SonarQube's count of findings, unless --label says so", async () => {
    const content = "path,ncloc,code_smells,bugs\na,9,2,1\nb,5,0,0\n";
    expect(await readText(content)).toMatchObject({
      labels: null,
      notes: [expect.stringContaining("SonarQube")],
    });
    expect((await readText(content, { label: "bugs" })).labels).toEqual([true, false]);
  });

  test("of a target is the column that --label names, or none", async () => {
    const [named, other] = [saved("a.csv", "loc,broke\n1,1\n"), saved("b.csv", "loc,bugs\n1,1\n")];
    const { target, known } = await readProblem(
      { sources: [named], target: other, known: other },
      { label: "broke" },
    );
    expect([target.labels, known.labels, target.metrics]).toEqual([null, null, ["loc"]]);
    expect(target.notes.join()).toContain("has no column broke, so it has no labels");
    await expect(readProjects([named, other], { label: "broke" })).rejects.toThrow(
      /no column of .*b\.csv.*label_column/,
    );
    const manifest = saved("manifest.csv", "file,project,label_column\na.csv,a,broke\nb.csv,b,\n");
    expect((await readProjects([named, other], { manifest })).map(({ labels }) => labels)).toEqual([
      [true],
      [true],
    ]);
  });
});

const metricsBeside = async (name, cell = (i) => i % 5) => {
  const rows = Array.from({ length: 30 }, (_, i) => `${i},${cell(i)}\n`);
  return (await readText(`loc,${name}\n${rows.join("")}`)).metrics.slice(1);
};

describe("roles", () => {
  test.each(
    `transactionid commit_hash pr_number authorid year release_year commitdate created_at start end line_start
    BeginLine EndColumn Column lineno IVY-435_major_2007-03-18 issue_1204`.split(/\s+/),
  )("%s is no metric", async (name) => {
    expect(await metricsBeside(name)).toEqual([]);
  });

  test.each("years commits_per_year age time lines_added AvgLine valid method_number CWE-79".split(" "))(
    "%s is a metric",
    async (name) => {
      expect(await metricsBeside(name)).toEqual([name]);
    },
  );

  test("a name that could be an id's is one when its numbers never repeat", async () => {
    expect(await metricsBeside("reviewid", (i) => 7 * i + 100)).toEqual([]);
  });

  test.each([
    ["commit_id,la,ld,nf,fix,buggy", "la"],
    ["sha,additions,deletions,files_changed,is_fix,buggy", "additions"],
  ])("in the commits %s a fix is a metric and the added lines are the size", async (header, size) => {
    const project = await readText(`${header}\nab,7,1,2,True,False\ncd,9,0,1,False,True\n`);
    expect(project).toMatchObject({ size: { name: size }, labels: [false, true], notes: [] });
    expect(toRows(project.x)).toEqual([
      [7, 1, 2, 1],
      [9, 0, 1, 0],
    ]);
    expect((await readText(`${header}\nab,7,1,2,1,0\n`, { keep: [size] })).size.name).toBe(size);
    const named = await readText(`${header}\nab,7,1,2,1,0\n`, { size: header.split(",")[2] });
    expect([named.size.values[0], named.metrics.length]).toEqual([1, 4]);
  });

  test("a release from SmartSHARK has its label, size and history, and no column of one issue", async () => {
    const header =
      "file;ISSUE_major_bug;MOSER_bugfix;SM_file_loc;BUGFIX_count;APP-7_major_2020-01-02 10:00:00";
    expect(await readText(`${header}\na;1;2;30;0;0\nb;0;1;40;1;1\n`)).toMatchObject({
      metrics: ["ISSUE_major_bug", "MOSER_bugfix", "SM_file_loc"],
      size: { name: "SM_file_loc" },
      labels: [false, true],
    });
  });
});

test.each([
  ["shop/class till/class till/other", "shop/class till/class other", "shop till other"],
  ["shop/out/class till/out/class", "shop/out/class till/out/class", "shop till"],
  ["shop-1.0/class shop-1.1/class till/class", "shop-1.0/class shop-1.1/class till/class", "shop shop till"],
  ["shop/1.0/class shop/1.1/class till/2.0/class", "1.0/class 1.1/class 2.0/class", "shop shop till"],
  ["v1/ant v2/ant v1/ivy v2/ivy", "v1/ant v2/ant v1/ivy v2/ivy", "ant ant ivy ivy"],
  ["mine/ant-1.3 theirs/ant-1.3", "mine/ant-1.3 theirs/ant-1.3", "ant ant"],
])("the files %s are named and grouped by their folders", async (files, names, groups) => {
  const top = temporaryFolder();
  const paths = files.split(" ").map((file) => {
    mkdirSync(join(top, dirname(file)), { recursive: true });
    return saved(`${file}.csv`, "loc,bug\n1,0\n", top);
  });
  const projects = await readProjects(paths);
  expect(projects.map(({ name }) => name).join(" ")).toBe(names);
  expect((await groupProjects(projects)).groups.join(" ")).toBe(groups);
});

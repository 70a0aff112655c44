import { expect, test } from "vitest";
import { widestGap } from "../../src/statistics/kolmogorov.js";
import { inspect } from "../../src/index.js";
import { faultcast } from "../support/command.js";
import { projectOf } from "../support/projects.js";
import { saved } from "../support/table-files.js";

const CSV = `name,loc,v(g),ev(g),noc,majorBugs,owner,bug
a,10,2,1,0,0,x,0
b,10,2,1,0,0,x,0
c,10,2,1,0,1,y,1
d,-4,1,3,0,0,y,1
e,50,?,9,0,0,y,
`;

test("describes a file's rows, columns and faults", async () => {
  const { files, sharedMetrics, nearest } = await inspect({ paths: [saved("shop-1.2.csv", CSV)] });
  expect([sharedMetrics, nearest]).toEqual([null, null]);
  expect(files[0]).toMatchObject({
    project: "shop",
    rows: 5,
    metrics: 4,
    labelled: 4,
    defectRate: 0.5,
    missingCells: 1,
    duplicateRows: 1,
    conflictingRows: 3,
    impossible: [
      { problem: "loc is negative", rows: 1, firstRow: 4 },
      { problem: "ev(g) exceeds v(g)", rows: 1, firstRow: 4 },
    ],
  });
  const { columns } = files[0];
  expect(columns.map(({ role }) => role).join(" ")).toBe("id size metric metric metric outcome text label");
  expect(columns.filter(({ constant }) => constant).map(({ name }) => name)).toEqual(["noc"]);
});

test("the widest gap is the Kolmogorov-Smirnov statistic", () => {
  expect(widestGap([1, 2, 3, 4], [3, 4, 5, 6])).toBe(0.5);
  expect(widestGap([1, 1, 1, 2], [1, 2])).toBe(0.25);
  expect(widestGap([7], [1, 2])).toBe(1);
});

test("ranks sources by distance, and one that shares no metric comes last", async () => {
  const from = (name, start, metrics) =>
    projectOf(
      name,
      [0, 1, 2, 3].map((i) => [start + i]),
      null,
      metrics,
    );
  const target = from("target", 1);
  const paths = [from("other", 1, ["wmc"]), from("far", 9), target, from("near", 2)];
  const { nearest, sharedMetrics } = await inspect({ paths, target });
  expect(nearest.sources.map(({ name, distance }) => [name, distance])).toEqual([
    ["near", 0.25],
    ["far", 1],
    ["other", null],
  ]);
  expect(sharedMetrics).toEqual([]);
});

test("the command reads standard input, and exits with 2 on bad input", () => {
  const other = saved("other.csv", "LOC_TOTAL,wmc\n1,2\n");
  const { stdout, stderr } = faultcast(["inspect", "-", other, "--format", "json"], { input: CSV });
  expect(JSON.parse(stdout)).toMatchObject({
    files: [{ rows: 5 }, { rows: 1 }],
    sharedMetrics: ["LOC_TOTAL"],
  });
  expect(stderr).toContain("loc = LOC_TOTAL");
  const refused = faultcast(["inspect", "-"], { input: "loc,bug\n1,0\n2\n" });
  expect([refused.status, refused.stderr]).toEqual([2, expect.stringContaining("standard input, line 3")]);
});

import { expect, test } from "vitest";
import { csvTable } from "../../src/reports/formats/csv.js";
import { meanGap, paperTable } from "../../src/papers/paper-view.js";

const table = {
  title: "Gains",
  columns: ["source", "n", "no_tca_auc", "k10"],
  keys: 1,
  rows: [
    { source: "A", n: 1200, no_tca_auc: 0.75, k10: null },
    { source: "B", n: 40, no_tca_auc: 0.5, k10: 0.25 },
  ],
  published: [
    { source: "A", n: 1100, no_tca_auc: 0.5 },
    { source: "B", n: 40, no_tca_auc: 0.625 },
  ],
  difference: [
    { n: 100, no_tca_auc: 0.25 },
    { n: 0, no_tca_auc: -0.125 },
  ],
};
const shown = paperTable("table2a", table);

test("a paper's table is saved with the paper's columns and our own figures", () => {
  expect(csvTable(shown)).toBe("source,n,no_tca_auc,k10\nA,1200,0.75,\nB,40,0.5,0.25\n");
  expect([shown.title, ...shown.columns.map(({ title }) => title)]).toEqual([
    "Table 2a. Gains",
    "Source",
    "Rows",
    "No TCA AUC",
    "k = 10",
  ]);
});

test("the published figure and the difference stand under ours, where the paper has one", () => {
  expect(shown.remarks.texts).toEqual([
    ["", "1,100 (+100)", "0.500 (+0.250)", ""],
    ["", "40 (0)", "0.625 (-0.125)", ""],
  ]);
  expect(csvTable(shown.remarks.table).split("\n").slice(0, 4)).toEqual([
    "source,column,ours,published,difference",
    "A,n,1200,1100,100",
    "A,no_tca_auc,0.75,0.5,0.25",
    "A,k10,,,",
  ]);
});

test("gaps of opposite signs do not cancel", () => {
  expect([meanGap(table, "no_tca_auc"), meanGap(table, "k10")]).toEqual([0.1875, null]);
});

import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import { matchMetrics } from "../../src/tables/match-metrics.js";
import { predict } from "../../src/index.js";
import { toRows } from "../../src/math/matrix.js";
import { permutation, seededRandom } from "../../src/math/random.js";
import { generatedProject } from "../support/projects.js";
import { readText, saved } from "../support/table-files.js";

describe("labels", () => {
  test.each([
    ["bug", "3", "0"],
    ["Defective", "Y", "N"],
    ["problems", "yes", "no"],
    ["class", "buggy", "clean"],
    ["is_buggy", "TRUE", "False"],
    ["label", "1", "-1"],
    ["defects", "b'true'", "b'false'"],
    ["num_faults", "defective", "non-defective"],
  ])("%s holds %s and %s", async (name, yes, no) => {
    const { labels, metrics } = await readText(`loc,${name}\n1,${no}\n2,${yes}\n3,\n`);
    expect([labels, metrics]).toEqual([[false, true, null], ["loc"]]);
  });

  test("an unknown word or a negative count is an error", async () => {
    await expect(readText("loc,bug\n1,yes\n2,maybe\n")).rejects.toThrow(
      /line 3, column "bug": "maybe".*--label/,
    );
    await expect(readText(`loc,class\n${"1,a\n2,b\n".repeat(5)}`)).rejects.toThrow(
      /"a" is not a known label/,
    );
    await expect(readText("loc,bug\n1,0\n2,-1\n")).rejects.toThrow(/-1 is no count/);
  });

  test("a class column of names is the id", async () => {
    const { ids, labels } = await readText("class,loc\nParser,1\nLexer,2\nBug,3\n");
    expect([ids, labels]).toEqual([["Parser", "Lexer", "Bug"], null]);
  });

  test("a flag wins over a count in any order, and --label over both", async () => {
    for (const content of ["loc,bugs,isDefective\n1,0,true\n", "isDefective,bugs,loc\ntrue,0,1\n"]) {
      expect((await readText(content)).labels).toEqual([true]);
      expect(await readText(content, { label: "BUGS" })).toMatchObject({ labels: [false], metrics: ["loc"] });
    }
  });
});

const metricsBeside = async (name, options) =>
  (await readText(`loc,${name}\n5,1\n6,7\n7,0\n`, options)).metrics;

describe("a name alone", () => {
  test.each(
    `defect_num nonTrivialBugs majorBugs BUGCOUNT defect_density post_release_failures n_faults fixes
    future_edits bugs_since_release errors vulnerabilities id version MODULE_ID start_line commit_date`.split(
      /\s+/,
    ),
  )("keeps %s out of the metrics, unless --keep names it", async (name) => {
    expect(await metricsBeside(name)).toEqual(["loc"]);
    expect(await metricsBeside(name, { keep: [name] })).toEqual(["loc", name]);
  });

  test.each(
    `numberOfBugsFoundUntil: numberOfFixesUntil: recent_fixes file_recent_fixes past_fixes prior_defects b
    bugs_to_date HALSTEAD_ERROR_EST halstead_bugs default_cases debug_calls error_handlers prefixes`.split(
      /\s+/,
    ),
  )("leaves %s a metric", async (name) => {
    expect(await metricsBeside(name)).toEqual(["loc", name]);
  });
});

test("the id is the text column with the most distinct values, or else the row number", async () => {
  const named = await readText("name,version,name,loc\nant,1.3,A,1\nant,1.3,B,2\nant,1.3,C,2\n");
  expect([named.ids, named.metrics]).toEqual([["A", "B", "C"], ["loc"]]);
  const content = "seen,shipped,ticket,loc\n2024-01-01,yes,07,1\n2024-01-02,no,08,2\n2024-01-03,no,09,3\n";
  expect((await readText(content)).ids).toEqual(["1", "2", "3"]);
  expect(await readText(content, { id: "Ticket" })).toMatchObject({
    ids: ["07", "08", "09"],
    metrics: ["loc"],
  });
});

test("the size is a known name or --size, and its absence is noted", async () => {
  expect((await readText("NUMBER_OF_LINES,LOC_TOTAL\n9,0\n")).size).toEqual({
    name: "LOC_TOTAL",
    values: Float64Array.of(0),
  });
  expect(await readText("loc,stmts\n1,2\n", { size: "stmts", ignore: ["stmts"] })).toMatchObject({
    metrics: ["loc"],
    size: { name: "stmts" },
  });
  expect((await readText("wmc\n1\n")).notes).toEqual([expect.stringMatching(/no size column.*--size/)]);
});

test("a repeated column counts once, and two that differ are an error", async () => {
  expect((await readText("loc,LOC\n1,1\n")).metrics).toEqual(["loc"]);
  await expect(readText("loc,LOC\n1,2\n")).rejects.toThrow(/two different columns named "LOC"/);
});

describe("matching", () => {
  const table = (name, metrics) => ({ name, path: null, metrics: metrics.split(" ") });

  test("goes by name and synonym, and lists both the matches and the rest", () => {
    const { metrics, columns, notes } = matchMetrics([
      table("a", "v.g. WMC dit loc"),
      table("b", "LOC_TOTAL noc wmc CYCLOMATIC_COMPLEXITY"),
    ]);
    expect(metrics).toEqual(["LOC_TOTAL", "CYCLOMATIC_COMPLEXITY", "wmc"]);
    expect(columns).toEqual([
      [3, 0, 1],
      [0, 3, 2],
    ]);
    expect(notes).toEqual([
      "Matched as one metric: loc = LOC_TOTAL; v.g. = CYCLOMATIC_COMPLEXITY.",
      "Left out dit: not among the metrics of b.",
      "Left out noc: not among the metrics of a.",
    ]);
  });

  test("keeps two synonyms apart when one table has both", () => {
    expect(matchMetrics([table("a", "loc total_loc"), table("b", "total_loc loc")]).columns).toEqual([
      [0, 1],
      [1, 0],
    ]);
  });

  test("fails when nothing is shared", () => {
    expect(() => matchMetrics([table("a", "wmc"), table("b", "dit")])).toThrow(/a and b share no metric/);
  });
});

describe("an outcome under a name that says nothing", () => {
  /** A generated project as a file, with a column that `extra` makes from the true label. */
  function fileWith(name, extra, { column = "q7", relabel = (labels) => labels } = {}) {
    const { metrics, x, labels } = generatedProject(name, { rows: 300 });
    const shown = relabel(labels);
    const rows = toRows(x).map((row, i) => [...row, extra(labels[i], i), shown[i]]);
    return saved(`${name}.csv`, Papa.unparse([[...metrics, column, "defective"], ...rows]));
  }
  const defects = (label, i) => (label ? 1 + (i % 3) : 0);

  test.each(
    Object.entries({
      "a count": defects,
      "the opposite flag": (label) => Number(!label),
      "a count of some defects": (label, i) => (label && i % 2 ? i : 0),
      "a second label with a few errors": (label, i) => Number(label !== (i % 50 === 0)),
      "a score made from the label": (label, i) => Number(label) + i / 1000,
    }),
  )("is left out when it is %s", async (_, extra) => {
    const inputs = { source: [fileWith("a", extra)], target: fileWith("b", extra) };
    const { metrics, notes } = await predict(inputs);
    expect(metrics).not.toContain("q7");
    expect(notes.join("\n")).toMatch(/a\.csv: left out q7 as an outcome/);
    expect((await predict({ ...inputs, keep: ["q7"] })).metrics).toContain("q7");
  });

  test("past fixes stay a metric, also when only defective rows have any", async () => {
    const fixes = (label, i) => (label && i % 2 ? 1 : 0);
    const [source, target] = ["a", "b"].map((name) => fileWith(name, fixes, { column: "recent_fixes" }));
    expect((await predict({ source: [source], target })).metrics).toContain("recent_fixes");
  });

  test("a target's scores do not depend on its labels, even where a column copies them", async () => {
    const source = [fileWith("a", (_, i) => i % 4)];
    const relabellings = [
      (labels) => labels,
      (labels) => labels.map((label) => !label),
      (labels) => Array.from(permutation(labels.length, seededRandom("shuffle")), (i) => labels[i]),
      (labels) => labels.map(() => ""),
    ];
    const results = await Promise.all(
      relabellings.map((relabel) => predict({ source, target: fileWith("b", defects, { relabel }) })),
    );
    const [first, ...rest] = results.map(({ modules }) => modules.map(({ row, score }) => [row, score]));
    for (const scores of rest) expect(scores).toEqual(first);
  });
});

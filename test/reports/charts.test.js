import { parseHTML } from "linkedom";
import { expect, test } from "vitest";
import { cliques } from "../../src/reports/charts/critical-difference.js";
import { drawFigure, NARROW, WIDE } from "../../src/reports/charts/draw.js";
import { latexTable } from "../../src/reports/formats/latex.js";
import { describeBrowser } from "../support/browser.js";

const draw = (chart, width = WIDE) => drawFigure({ title: "Title", chart }, width);
const select = (chart, selector) => [
  ...parseHTML(`<html>${draw(chart)}</html>`).document.querySelectorAll(selector),
];

/** One chart of each kind, over `size` things whose names come from `named`. */
function charts(size, named) {
  const names = Array.from({ length: size }, (_, i) => named(i));
  const values = (shift) => names.map((_, i) => 0.5 + ((i * 7 + shift) % 11) / 25);
  const series = names.map((name, i) => ({ name, values: values(i), baseline: i === size - 1 }));
  const traces = series
    .slice(-7)
    .map((each) => ({ ...each, points: each.values.map((value, i) => [i / size, value]) }));
  const axis = { label: "AUC" };
  return [
    { kind: "bars", axis, categories: names, series: series.slice(-3) },
    { kind: "boxes", axis, groups: series },
    {
      kind: "heatmap",
      x: { label: "x", names },
      y: { label: "y", names },
      cells: series.map((each) => each.values),
    },
    { kind: "lines", shape: "marked", x: axis, y: axis, traces },
    { kind: "scatter", x: axis, y: axis, traces, diagonal: true },
    {
      kind: "critical-difference",
      difference: size / 3,
      ranks: names.map((name, i) => ({ name, rank: 1 + i * 0.8 })),
    },
  ];
}

test("bars join the longest runs of ranks within the critical difference", () => {
  expect(cliques([1.929, 2, 2.893, 3.143], 1.12)).toEqual([
    [1.929, 2.893],
    [2.893, 3.143],
  ]);
  expect(cliques([1, 2, 3], 0.5)).toEqual([]);
});

test("bars start at zero, and an undefined value draws none", () => {
  const series = [{ name: "a", values: [0.8, null, 0.4] }];
  const bars = select({ kind: "bars", axis: { label: "AUC" }, categories: ["x", "y", "z"], series }, "rect");
  expect(bars).toHaveLength(2);
  expect(bars[0].getAttribute("width") / bars[1].getAttribute("width")).toBeCloseTo(2, 3);
});

test("a heatmap shows an undefined cell as a dash, and keeps rows of one name apart", () => {
  const chart = {
    kind: "heatmap",
    x: { label: "x", names: ["a"] },
    y: { label: "y", names: ["b", "b", "c"] },
    cells: [[0.7], [0.6], [null]],
  };
  expect(select(chart, '[aria-label="text"] text').map((text) => text.textContent)).toEqual([
    "0.700",
    "0.600",
    "–",
  ]);
  expect(new Set(select(chart, "rect").map((cell) => cell.getAttribute("y"))).size).toBe(2);
});

test("LaTeX spells out every special character, and sets a minus as one", () => {
  const columns = [{ title: "Name" }, { title: "Δ AUC", style: "difference" }];
  const rows = [
    ["[x] \\input{a_b} 5% & $#^~<", -0.25],
    ["*", null],
  ];
  const latex = latexTable({ name: "t", title: "Table 2a. Gains", columns, rows });
  expect(latex).toContain("\\caption{Gains}\\label{tab:t}");
  expect(latex.split("\n").slice(4, -5)).toEqual([
    "\\begin{tabular}{lr}",
    "\\toprule",
    "Name & $\\Delta$ AUC \\\\",
    "\\midrule",
    String.raw`{[}x] \textbackslash{}input\{a\_b\} 5\% \& \$\#\textasciicircum{}\textasciitilde{}\textless{} & $-$0.250 \\`,
    "{*} & -- \\\\",
  ]);
});

test("a long LaTeX table keeps every row, on pages that each shrink and share one number", () => {
  const rows = Array.from({ length: 81 }, (_, i) => [`row ${i}`]);
  const pages = latexTable({ name: "t", title: "Gains", columns: [{ title: "Name" }], rows }).split(
    "\\clearpage",
  );
  expect(pages.map((page) => page.match(/^row \d+/gm).length)).toEqual([40, 40, 1]);
  expect(pages.every((page) => page.includes("\\resizebox"))).toBe(true);
  expect(pages.map((page) => page.includes("\\label"))).toEqual([true, false, false]);
  expect(pages[2]).toContain(String.raw`\addtocounter{table}{-1}\caption[]{Gains (continued)}`);
});

describeBrowser("a figure as a file of its own", (open) => {
  test.each([
    ["one short name", 1, () => "a"],
    [
      "awkward names",
      4,
      (i) => ["</title><script>alert(1)</script>", "a&b \u00a0\"'", "__proto__", "\u001b[31m\uffff"][i],
    ],
    ["wide letters", 3, (i) => ["ODG_COMMON_WORD_HQ_DOG", "mwm_hmm_www_mom_summa", "100%=@#&+<>~^"][i]],
    ["25 long names", 25, (i) => `tca-hybrid k=${i} learner=bagging resample=none`],
  ])("is valid SVG with no text cut off, for %s", async (_, size, named) => {
    const figures = charts(size, named).flatMap((chart) =>
      [WIDE, NARROW].map((width) => [chart.kind, width, draw(chart, width)]),
    );
    const { page, faults } = await open("<!doctype html><body>");
    const problems = await page.evaluate(
      (all) =>
        all.flatMap(([kind, width, text]) => {
          const file = new DOMParser().parseFromString(text, "image/svg+xml");
          if (file.querySelector("parsererror, script") || text.includes("NaN"))
            return [`${kind} is not valid`];
          const svg = document.body.appendChild(file.documentElement);
          const frame = svg.getBoundingClientRect();
          const outside = (box) =>
            box.left < frame.left - 1 ||
            box.right > frame.right + 1 ||
            box.top < frame.top - 2 ||
            box.bottom > frame.bottom + 2;
          const cut = [...svg.querySelectorAll("text")].filter((label) =>
            outside(label.getBoundingClientRect()),
          );
          return cut.slice(0, 1).map((label) => `${kind} at ${width} cuts off ${label.textContent}`);
        }),
      figures,
    );
    expect([...problems, ...faults]).toEqual([]);
  });
});

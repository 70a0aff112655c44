import { beforeAll, describe, expect, test } from "vitest";
import { evaluate, predict, render } from "../../src/index.js";
import { aucInterval } from "../../src/measures/auc-interval.js";
import { MEASURES } from "../../src/measures/catalogue.js";
import { foundCurve } from "../../src/measures/found.js";
import { figuresInStep } from "../../src/reports/charts/tones.js";
import { termsIn } from "../../src/reports/glossary.js";
import { describeBrowser } from "../support/browser.js";
import { generatedProject } from "../support/projects.js";

const [source, target, other] = ["a", "b", "c"].map((name) => generatedProject(name, { rows: 200 }));
const said = async (result) => (await render(result)).replaceAll("\n  ", " ");

let labelled;
beforeAll(async () => (labelled = await predict({ source, target })));

test("a tie is found at an even rate", () => {
  expect(foundCurve([1, 1, 0, 0], [3, 2, 2, 1])[50]).toEqual({ modules: 0.5, defects: 0.75 });
});

test("at chance, the AUC's interval is that of Mann and Whitney's U", () => {
  expect(aucInterval(0.5, 10, 10)[1]).toBeCloseTo(0.5 + 1.96 * Math.sqrt((10 + 10 + 1) / (12 * 10 * 10)), 10);
});

describe("whether to trust a prediction", () => {
  function measuring(measures, counts = { rows: 200, defective: 40 }) {
    const { accuracy } = labelled;
    const method = { ...accuracy.method, measures: { ...accuracy.method.measures, ...measures } };
    return { ...labelled, accuracy: { ...accuracy, ...counts, method } };
  }

  test.each([
    [0.85, "beat chance here ("],
    [0.65, "but only weakly"],
    [0.55, "not clearly better than chance"],
    [0.3, "worse than chance here"],
  ])("an AUC of %s gets a verdict", async (auc, words) =>
    expect(await said(measuring({ auc }))).toContain(words),
  );

  test("a perfect AUC on two defects is not praised", async () => {
    expect(await said(measuring({ auc: 1 }, { rows: 200, defective: 2 }))).toContain("too few labels");
  });

  test("an order that is below chance by lines says so, whatever its AUC", async () => {
    expect(await said(measuring({ auc: 0.85, recallAt20: 0.08 }))).toMatch(
      /worse than chance.* 8% .*--budget 20%/,
    );
    expect(await said(measuring({ auc: 0.85, recallAt20: 0.3 }))).not.toContain("worse than chance");
  });

  test("under a budget, the order per line is judged before the scores", async () => {
    expect(await said(await predict({ source, target, budget: 0.2 }))).toMatch(
      /chance finds 20%[^]*the AUC is .*not the order per line/,
    );
  });

  test("with no labels it is called untested, and with known rows it is tested on those", async () => {
    const unlabelled = { source, target: { ...target, labels: null } };
    expect(await said(await predict(unlabelled))).toMatch(/is untested.*Sorting by size would pick \d+%/);
    const result = await predict({ ...unlabelled, known: other });
    expect(result.knownAccuracy).toMatchObject({ rows: 200, defective: other.labels.filter(Boolean).length });
    expect(await said(result)).toMatch(/On the known rows.*the AUC is 0\.\d+\. Sorting by size/);
  });
});

test("the glossary explains every measure", () => {
  const titles = Object.values(MEASURES).map(({ title }) => title);
  expect(titles.filter((title) => termsIn([title]).length === 0)).toEqual([]);
});

test("a name keeps its tone in every figure, and shares no colour within one", () => {
  const figure = (names) => ({
    type: "figure",
    chart: { kind: "bars", series: [...names].map((name) => ({ name })) },
  });
  const [{ blocks }] = figuresInStep([{ blocks: ["abcdefg", "ah", "hba"].map(figure) }]);
  const [, second, third] = blocks.map(({ chart }) => chart.series.map(({ tone }) => tone % 7));
  expect(second).toEqual([third[2], third[0]]);
  expect(new Set(third).size).toBe(3);
});

describeBrowser("the page of a prediction", (open) => {
  test.each([1280, 390])(
    "says what each depth finds, and explains its terms, %i pixels wide",
    async (width) => {
      const { page, faults } = await open(await render(labelled, { format: "html" }), { width });
      const found = labelled.modules.slice(0, 20).filter(({ row }) => target.labels[row - 1]).length;
      const cells = await page.locator("tr", { hasText: "Top 10%" }).locator("td").allTextContents();
      expect([cells[1], cells.at(-1)]).toEqual(["20", `${found * 5}%`]);
      expect(await page.locator("figure h3").first().textContent()).toBe(
        "Defects found, by modules reviewed",
      );

      await page.locator(".findings .terms summary").click();
      expect(await page.locator(".findings").innerText()).toContain("0.5 is a coin toss");
      expect(faults).toEqual([]);
    },
  );

  test("holds every flagged row, and can be searched", async () => {
    const modules = Array.from({ length: 3000 }, (_, i) => ({
      ...labelled.modules[0],
      id: `module${i + 1}`,
      rank: i + 1,
      flagged: i < 2100 || i === 2999,
    }));
    const counts = { rows: 3000, flagged: 2101, known: 0 };
    const { page } = await open(await render({ ...labelled, modules, counts }, { format: "html" }));
    const table = page.locator(".table", { hasText: "Riskiest first" });
    expect(await table.locator("tbody tr").count()).toBe(2101);
    await table.locator("input").fill("MODULE3000");
    expect(await table.locator("tbody tr:not([hidden]) td:first-child").allTextContents()).toEqual(["3,000"]);
  });

  test("of a study, gives a method the same colour in its box plot as in its curve", async () => {
    const paths = [source, target, other, generatedProject("d", { rows: 200 })];
    const study = await evaluate({ paths, method: ["rank-logistic", "naive-bayes"], jobs: 1 });
    const { page } = await open(await render(study, { format: "html" }));
    const colours = await page
      .locator("figure .wide")
      .evaluateAll((charts) =>
        charts.map((chart) =>
          ["#0072b2", "#e69f00", "#009e73"].filter((colour) => chart.innerHTML.includes(colour)),
        ),
      );
    expect(colours.length).toBeGreaterThan(2);
    for (const used of colours) expect(used).toEqual(["#0072b2", "#e69f00"]);
  });
});

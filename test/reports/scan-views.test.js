import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import { InputError } from "../../src/base/errors.js";
import { render, renderChunks } from "../../src/operations/render.js";
import { generatedBacktest, generatedScan } from "./scan-results.js";

const scan = generatedScan(3000);
const parsed = async (result, format, top) => JSON.parse(await render(result, { format, top }));

describe("top", () => {
  test("the terminal shows 20 unless told, each with its place", async () => {
    const places = async (top) => (await render(scan, { top })).match(/\.ts:\d+/g).length;
    expect([await places(undefined), await places(3), await places(50)]).toEqual([20, 3, 50]);
    expect(await render(scan)).toContain("Excluded 3 files: test (2) and vendored (1).");
  });

  test("JSON is the result itself, in pieces, and is cut only when told", async () => {
    expect([...(await renderChunks(scan, { format: "json" }))].every((chunk) => chunk.length < 400_000)).toBe(
      true,
    );
    expect(await parsed(scan, "json")).toEqual(scan);
    expect(await parsed(scan, "json", 2)).toEqual({ ...scan, units: scan.units.slice(0, 2) });
  });

  test("CSV holds every unit at full precision, unless told", async () => {
    const rows = async (top) =>
      Papa.parse(await render(scan, { format: "csv", top }), { header: true, skipEmptyLines: true }).data;
    expect((await rows()).map(({ score }) => Number(score))).toEqual(scan.units.map(({ score }) => score));
    expect(await rows(7)).toHaveLength(7);
  });

  test.each([0, -1, 1.5, NaN])("%s is refused", (top) =>
    expect(render(scan, { top })).rejects.toThrow(InputError),
  );
});

test("a wrong format or result is refused by name", async () => {
  await expect(render(generatedBacktest(), { format: "sarif" })).rejects.toThrow(
    /no format "sarif".*html or markdown/,
  );
  await expect(render({ kind: "constructor" })).rejects.toThrow(InputError);
});

test.each(["table", "csv", "json", "html", "sarif"])(
  "a scan that found nothing is shown as %s",
  async (format) => {
    expect(await render(generatedScan(0), { format })).not.toMatch(/\bNaN|undefined/);
  },
);

describe("SARIF", () => {
  test("has what GitHub's code scanning requires, and only notes", async () => {
    const { version, $schema, runs } = await parsed(scan, "sarif");
    expect([version, $schema]).toEqual(["2.1.0", expect.stringContaining("sarif-2.1.0")]);
    const [{ tool, results }] = runs;
    const [rule] = tool.driver.rules;
    const text = { text: expect.stringMatching(/\w/) };
    expect(rule).toMatchObject({ shortDescription: text, fullDescription: text, help: text });
    expect(results).toHaveLength(20);
    for (const [i, result] of results.entries()) {
      const { path, startLine, endLine } = scan.units[i];
      const physicalLocation = { artifactLocation: { uri: path }, region: { startLine, endLine } };
      expect(result).toMatchObject({
        ruleId: rule.id,
        level: "note",
        message: text,
        locations: [{ physicalLocation }],
      });
    }
  });

  test("stays within GitHub's limit on results", async () => {
    expect((await parsed(generatedScan(25_010), "sarif", 30_000)).runs[0].results).toHaveLength(25_000);
  });

  test("a path stays a relative URI, and a name makes no link or placeholder", async () => {
    const unit = { ...scan.units[0], path: "c:/a b/é#?%.ts", name: "[x](0){1}" };
    const [{ message, locations }] = (await parsed({ ...scan, units: [unit] }, "sarif")).runs[0].results;
    expect(locations[0].physicalLocation.artifactLocation.uri).toBe("c%3A/a%20b/%C3%A9%23%3F%25.ts");
    expect(message.text).toMatch(/^\[x\] \(0\)\{\{1\}\} ranks 1 /);
  });
});

test("a backtest gives size and random beside the model, and ends with its verdict", async () => {
  const backtest = generatedBacktest();
  const text = (await render(backtest, { width: 1000 })).replace(/\s+/g, " ").trim();
  expect(text).toMatch(/model 22% 32% 45% .*random 5% 10% 20% .*size 7% 13% 23% /);
  expect(text.endsWith(backtest.verdict.text)).toBe(true);
});

describe("a scan's first screen", () => {
  const said = (result) => render(result, { width: 1000 }).then((text) => text.replaceAll("\n  ", " "));
  const rows = async (result) => Papa.parse(await render(result, { format: "csv" }), { header: true }).data;

  test("names the riskiest folders, which CSV gives by rank", async () => {
    expect(await said(scan)).toContain(`Riskiest folders: ${scan.folders[0].path}, ${scan.folders[1].path}`);
    expect((await rows(scan))[0].folderRank).toBe("1");
  });

  test("says what a budget takes in, which CSV marks", async () => {
    const units = scan.units.map((unit) => ({ ...unit, flagged: unit.rank <= 2 }));
    const budgeted = { ...scan, budget: 0.2, units };
    expect(await said(budgeted)).toContain(`takes in 2 functions: ${units[0].lines + units[1].lines} lines`);
    expect((await rows(budgeted)).slice(1, 3).map(({ flagged }) => flagged)).toEqual(["true", "false"]);
  });

  test("does not say that nothing changed when a function was deleted", async () => {
    const notes = ["Since main, 1 function was deleted: pay (cart.js)."];
    const text = await said({ ...scan, since: "main", units: [], folders: [], notes });
    expect(text).toContain("no new or edited function");
    expect(text).not.toMatch(/has changed/);
  });
});

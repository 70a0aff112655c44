import { readFileSync } from "node:fs";
import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import { render } from "../../src/operations/render.js";
import { describeBrowser } from "../support/browser.js";
import { generatedScan } from "./scan-results.js";

const html = (scan) => render(scan, { format: "html" });
const names = (page) => page.locator("#list tbody b").allTextContents();
const tally = (page) => page.locator("#tally").textContent();
const FORGE = { kind: "github", url: "https://github.com/acme/shop" };

async function downloadCsv(page) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.locator("#csv").click()]);
  return readFileSync(await download.path(), "utf8");
}

describeBrowser("the page of a scan", (open) => {
  test("50,000 functions can be sorted, filtered and paged, in a small document", async () => {
    const scan = generatedScan(50_000);
    const { page, faults } = await open(await html(scan));
    expect(await page.locator("*").count()).toBeLessThan(1000);
    expect((await names(page)).slice(0, 2)).toEqual(["run1", "run2"]);

    await page.getByRole("button", { name: "Lines", exact: true }).click();
    const longest = scan.units
      .toSorted((a, b) => b.lines - a.lines)
      .slice(0, 125)
      .map(({ name }) => name);
    await page.getByRole("button", { name: "Show more" }).click();
    expect(await names(page)).toEqual(longest);
    expect(await page.locator("#list tr:focus-within b").textContent()).toBe(longest[25]);

    await page.getByRole("searchbox").fill("RUN49999");
    expect(await names(page)).toEqual(["run49999"]);
    expect(faults).toEqual([]);
  });

  describe.each([1280, 390])("%i pixels wide", (width) => {
    const scan = generatedScan(2000);

    test("shows the folders and the first rows on the first screen, however many notes there are", async () => {
      const notes = Array(6).fill("The evidence is thin: 3 fixes touched these functions in two years.");
      const { page } = await open(await html({ ...scan, notes }), { width });
      expect(await page.locator("#folders b:visible").allTextContents()).toEqual(
        scan.folders.map(({ rank, path }) => `${rank}.\u00a0${path}`),
      );
      const { y, height } = await page.locator("#list tbody tr").nth(1).boundingBox();
      expect(y + height).toBeLessThan(800);
      expect(await page.locator(".findings li").count()).toBe(7);
    });

    test("keeps the folder, search, sort and open row over a reload, and Back undoes each step", async () => {
      const { page, faults } = await open(await html(scan), { width });
      const inside = scan.units.filter(({ path }) => path.startsWith(`${scan.folders[0].path}/`));
      const found = inside.filter(({ name }) => name.includes("run1"));
      await page.locator("#folders a").first().click();
      await page.getByRole("searchbox").pressSequentially("run1");
      await page.locator("#list").getByRole("button", { name: "Rank" }).click();
      await page.locator("#list summary").nth(1).click();

      await page.reload();
      expect(await names(page)).toEqual(found.map(({ name }) => name).reverse());
      expect(await page.getByRole("searchbox").inputValue()).toBe("run1");
      expect(await page.locator("#list tr:has(.opened:visible) b").allTextContents()).toEqual([
        found.at(-2).name,
      ]);

      for (const listed of [found, inside, scan.units]) {
        await page.goBack();
        expect(await names(page)).toEqual(listed.slice(0, 25).map(({ name }) => name));
      }
      expect(faults).toEqual([]);
    });
  });

  test("a search inside a folder tells of the matches elsewhere, and leads to them", async () => {
    const scan = generatedScan(2000);
    const { page } = await open(await html(scan));
    const outside = scan.units.findLast(({ path }) => !path.startsWith(`${scan.folders[0].path}/`));
    await page.locator("#folders a").first().click();
    await page.getByRole("searchbox").fill(outside.name);
    expect(await page.locator("#left-out").textContent()).toContain("No function matches here");
    await page.getByRole("link", { name: "1 match elsewhere" }).click();
    expect(await names(page)).toEqual([outside.name]);
  });

  test("a path leads to its lines on the forge, and an open row to its fix commits", async () => {
    const scan = { ...generatedScan(100), forge: FORGE };
    const { path, startLine, endLine, fixes } = scan.units[0];
    const { page, faults } = await open(await html(scan));
    const row = page.locator("#list tbody tr").first();
    await row.locator("summary").click();
    expect(await row.locator("a").evaluateAll((links) => links.map(({ href }) => href))).toEqual([
      `${FORGE.url}/blob/${scan.revision}/${path}#L${startLine}-L${endLine}`,
      ...fixes.map(({ hash }) => `${FORGE.url}/commit/${hash}`),
    ]);
    expect(await row.locator("li").first().textContent()).toContain(`${fixes[0].date} ${fixes[0].subject}`);
    expect(await page.locator(".subtitle a").getAttribute("href")).toBe(
      `${FORGE.url}/commit/${scan.revision}`,
    );
    expect(faults).toEqual([]);
  });

  test("with no forge on the web, a path and a whole hash are copied", async () => {
    const scan = { ...generatedScan(100), forge: { kind: "github", url: "javascript:void" } };
    const { path, startLine, fixes } = scan.units[0];
    const { page } = await open(await html(scan), { permissions: ["clipboard-read", "clipboard-write"] });
    const row = page.locator("#list tbody tr").first();
    await row.locator("summary").click();
    expect(await row.locator("a").count()).toBe(0);
    for (const [i, text] of [`${path}:${startLine}`, fixes[0].hash].entries()) {
      await row.locator(".copy").nth(i).click();
      await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe(text);
    }
  });

  test("the CSV link gives the command's CSV, of the matching rows, with formulas as text", async () => {
    const scan = generatedScan(300, (plain) => `=${plain}\u202e`);
    const { page, faults } = await open(await html(scan));
    expect(await downloadCsv(page)).toBe(await render(scan, { format: "csv" }));
    await page.getByRole("searchbox").fill("run299");
    const { data } = Papa.parse(await downloadCsv(page), { header: true, skipEmptyLines: true });
    expect(data.map(({ name }) => name)).toEqual(["'=run299\\u202e"]);
    expect(faults).toEqual([]);
  });

  test("a budget marks the rows that fit", async () => {
    const scan = generatedScan(100);
    const units = scan.units.map((unit) => ({ ...unit, flagged: unit.rank <= 2 }));
    const { page } = await open(await html({ ...scan, budget: 0.2, units }));
    expect((await page.locator("#list td:nth-child(3)").allTextContents()).slice(0, 3)).toEqual([
      "yes",
      "yes",
      "no",
    ]);
  });

  test("a list of folders links each to its tree, the root too", async () => {
    const scan = generatedScan(3);
    const units = [".", "src", "src/a"].map((path, i) => ({ ...scan.units[i], path, name: path }));
    const { page, faults } = await open(await html({ ...scan, forge: FORGE, unit: "folder", units }));
    expect(await page.locator("#list a").evaluateAll((links) => links.map(({ href }) => href))).toEqual(
      ["", "src", "src/a"].map((path) => `${FORGE.url}/tree/${scan.revision}/${path}`),
    );
    const [list, map] = await Promise.all(["#list", "#map"].map((part) => page.locator(part).boundingBox()));
    expect(list.x + list.width).toBeLessThan(map.x);
    await page.locator("#stops button").nth(1).press("Enter");
    expect(await tally(page)).toBe("2 of 2 folders");
    expect(faults).toEqual([]);
  });

  test("without scripts, the top 20 are still there", async () => {
    const { page } = await open(await html({ ...generatedScan(100), forge: FORGE }), {
      javaScriptEnabled: false,
    });
    expect(await page.locator(`#fallback a[href^="${FORGE.url}/blob/"]`).count()).toBe(20);
    expect(await page.locator("#fallback tbody tr:visible").count()).toBe(20);
    expect(await page.locator("#fallback").innerText()).toContain("Riskiest folders: src/");
    expect(await page.locator("#explorer").isVisible()).toBe(false);
  });
});

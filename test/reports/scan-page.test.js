import { expect, test } from "vitest";
import { render } from "../../src/operations/render.js";
import { describeBrowser } from "../support/browser.js";
import { generatedScan } from "./scan-results.js";

const html = (scan) => render(scan, { format: "html" });
const names = (page) => page.locator("#list tbody b").allTextContents();

describeBrowser("the page of a scan", (open) => {
  test("50,000 functions can be sorted, filtered and paged, in a small document", async () => {
    const scan = generatedScan(50_000);
    const { page, faults } = await open(await html(scan));
    expect(await page.locator("*").count()).toBeLessThan(1000);
    expect((await names(page)).slice(0, 2)).toEqual(["run1", "run2"]);

    await page.getByRole("button", { name: "Lines" }).click();
    const longest = scan.units
      .toSorted((a, b) => b.lines - a.lines)
      .slice(0, 125)
      .map(({ name }) => name);
    await page.getByRole("button", { name: "Show more" }).click();
    expect(await names(page)).toEqual(longest);

    await page.getByRole("searchbox").fill("RUN49999");
    expect(await names(page)).toEqual(["run49999"]);
    expect(faults).toEqual([]);
  });

  test("a function opens to show its fix commits", async () => {
    const scan = generatedScan(100);
    const { page } = await open(await html(scan));
    const row = page.locator("#list tbody tr").first();
    await row.locator("summary").click();
    const expected = scan.units[0].fixes.map(
      ({ hash, date, subject }) => `${hash.slice(0, 10)} ${date} ${subject}`,
    );
    expect(await row.locator("li").allInnerTexts()).toEqual(expected);
  });

  test("a click on the treemap opens a folder, the list follows, and the trail leads back", async () => {
    const scan = generatedScan(2000);
    const { page, faults } = await open(await html(scan));
    await page.locator("canvas").click({ position: { x: 40, y: 100 } });
    const folder = (await page.locator("#trail button").allTextContents()).slice(1).join("/");
    const inside = scan.units.filter(({ path }) => path.startsWith(`src/${folder}/`));
    expect(await page.locator("#tally").textContent()).toBe(
      `${Math.min(25, inside.length)} of ${inside.length} functions`,
    );
    expect((await names(page))[0]).toBe(inside[0].name);

    await page.locator("#trail button").first().click();
    expect(await page.locator("#tally").textContent()).toBe("25 of 2,000 functions");
    expect(faults).toEqual([]);
  });

  test("the top 5% of lines take about 5% of the treemap's tiles", async () => {
    const { page } = await open(await html(generatedScan(2000)));
    const share = await page.locator("canvas").evaluate((canvas) => {
      const pixels = new Uint32Array(
        canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer,
      );
      const areas = [0, 1, 2, 3, 4].map((tier) => {
        const [r, g, b] = getComputedStyle(canvas).getPropertyValue(`--tier-${tier}`).match(/\w\w/g);
        const colour = Number.parseInt(`ff${b}${g}${r}`, 16);
        return pixels.filter((pixel) => pixel === colour).length;
      });
      return areas[0] / areas.reduce((sum, area) => sum + area);
    });
    expect(share).toBeCloseTo(0.05, 1);
    expect(share).toBeGreaterThan(0.03);
  });

  test("without scripts, the top 20 are still there", async () => {
    const { page } = await open(await html(generatedScan(100)), { javaScriptEnabled: false });
    expect(await page.locator("#fallback tbody tr:visible").count()).toBe(20);
    expect(await page.locator("#explorer").isVisible()).toBe(false);
  });
});

import { expect, test } from "vitest";
import { render } from "../../src/operations/render.js";
import { describeBrowser } from "../support/browser.js";
import { generatedScan } from "./scan-results.js";

const scan = generatedScan(2000);
const html = (result, top) => render(result, { format: "html", top });
const tally = (page) => page.locator("#tally").textContent();
const trail = async (page) => (await page.locator("#trail > *").allTextContents()).slice(1).join("/");

/** The pixels of each colour, from the riskiest to grey. */
const areas = (page) =>
  page.locator("canvas").evaluate((canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return [0, 1, 2, 3, 4].map((tier) => {
      const [r, g, b] = getComputedStyle(canvas).getPropertyValue(`--tier-${tier}`).match(/\w\w/g);
      const colour = Number.parseInt(`ff${b}${g}${r}`, 16);
      return new Uint32Array(data.buffer).filter((pixel) => pixel === colour).length;
    });
  });

/** Does something that draws the map, and gives the texts that were written on it. */
async function writtenBy(page, action) {
  await page.evaluate(() => {
    window.written = [];
    CanvasRenderingContext2D.prototype.fillText = (text) => window.written.push(text);
  });
  await action();
  await page.waitForFunction(() => window.written.length > 0);
  return page.evaluate(() => window.written);
}

describeBrowser("the map of a scan", (open) => {
  test("a click opens a folder, the list follows, and the trail leads back", async () => {
    const { page, faults } = await open(await html(scan));
    await page.locator("canvas").click({ position: { x: 40, y: 100 } });
    const folder = await trail(page);
    const inside = scan.units.filter(({ path }) => path.startsWith(`${folder}/`));
    expect(folder).toMatch(/^src\/part/);
    expect(await tally(page)).toBe(`${Math.min(25, inside.length)} of ${inside.length} functions`);

    await page.locator("#trail a").first().click();
    expect(await tally(page)).toBe("25 of 2,000 functions");
    expect(faults).toEqual([]);
  });

  test("the keyboard alone leads down to the riskiest function's row, and back up", async () => {
    const { page, faults } = await open(await html(scan));
    const press = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    const { path } = scan.units[0];
    await page.locator("#fold > summary").focus();
    await press("Tab", "ArrowRight", "Enter");
    expect(await trail(page)).toMatch(/^src\/part\d$/);
    expect(path).not.toContain(await trail(page));
    await press("Escape");
    expect(await trail(page)).toBe("src");
    await press("Enter", "Enter", "Enter");
    expect(await trail(page)).toBe(path);
    await press("Enter");
    expect(await page.locator("#list tr:focus-within:has(.opened) b").textContent()).toBe("run1");
    expect(faults).toEqual([]);
  });

  test("the top 5% of lines take about 5% of the tiles, and a search fades all that it does not find", async () => {
    const { page } = await open(await html(scan));
    const before = await areas(page);
    const share = before[0] / before.reduce((sum, area) => sum + area);
    expect(share).toBeCloseTo(0.05, 1);
    expect(share).toBeGreaterThan(0.03);

    const { name, path, startLine } = scan.units.slice(0, 50).reduce((a, b) => (b.lines > a.lines ? b : a));
    await page.getByRole("searchbox").fill(`${name} ${path}:${startLine}`);
    expect((await areas(page)).map((area) => area > 0)).toEqual([true, false, false, false, false]);
  });

  test("colours go by the whole repository when only the top 20, or a branch's changes, are listed", async () => {
    const changed = { ...scan, since: "main", units: scan.units.slice(5, 15) };
    for (const text of [await html(scan, 20), await html(changed)]) {
      const { page } = await open(text);
      expect((await areas(page)).map((area) => area > 0)).toEqual([true, false, false, false, false]);
    }
  });

  test("risky tiles are labelled, and grey ones are not", async () => {
    const { page } = await open(await html(generatedScan(100)));
    const written = await writtenBy(page, () => page.setViewportSize({ width: 1400, height: 900 }));
    const ranks = written.flatMap((text) => /^(?:run)?(\d+)$/.exec(text)?.[1] ?? []).map(Number);
    expect(ranks.length).toBeGreaterThan(5);
    expect(Math.max(...ranks)).toBeLessThan(40);
  });

  test("on a phone, every folder is named on the map or under it", async () => {
    const units = scan.units.map((unit, i) => ({
      ...unit,
      path: `f${Math.floor(Math.log2(i + 1))}/${unit.name}.ts`,
    }));
    const { page } = await open(await html({ ...scan, units }), { width: 390 });
    const written = await writtenBy(page, () => page.getByText("Map of the code").click());
    const named = [...written, ...(await page.locator("#unnamed button:visible").allTextContents())];
    for (let folder = 0; folder <= 10; folder++) expect(named.join(" ")).toMatch(new RegExp(`f${folder}\\b`));

    await page.locator("#unnamed").getByRole("button", { name: "f1", exact: true }).click();
    expect(await tally(page)).toBe("2 of 2 functions");
  });
});

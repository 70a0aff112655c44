import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { requireDates } from "../../src/tables/dates.js";
import { groupProjects } from "../../src/tables/group-projects.js";
import { readProjects } from "../../src/tables/read-project.js";
import { contentOf, readText, saved } from "../support/table-files.js";

const dated = (cells, name = "date") => `${name};loc;bugs\n${cells.map((cell) => `${cell};5;0`).join("\n")}`;
const timesOf = async (...table) => [...requireDates(await readText(dated(...table))).values];

describe("dates", () => {
  test.each([
    ["2024-01-31", "2024-01-31T00:00Z"],
    ["2024-01-31T14:05:06.250Z", "2024-01-31T14:05:06.250Z"],
    ["2024-01-31T14:05:06-05:30", "2024-01-31T19:35:06Z"],
    ["2024-01-31 14:05:06 +0100", "2024-01-31T13:05:06Z"],
    ["2024/1/31 14:05", "2024-01-31T14:05Z"],
    ["2024-01", "2024-01-01T00:00Z"],
    ["31.01.2024", "2024-01-31T00:00Z"],
    ["01.02.2024", "2024-02-01T00:00Z"],
    ["1/31/24 12:05 AM", "2024-01-31T00:05Z"],
    ["31/Jan/24 2:05 PM", "2024-01-31T14:05Z"],
    ["31-Jan-24", "2024-01-31T00:00Z"],
    ["January 31, 2024", "2024-01-31T00:00Z"],
    ["Wed Jan 31 14:05:06 2024 +0100", "2024-01-31T13:05:06Z"],
    ["Wed, 31 Jan 2024 14:05:06 GMT", "2024-01-31T14:05:06Z"],
    ["1706709906", "2024-01-31T14:05:06Z"],
    ["1706709906000", "2024-01-31T14:05:06Z"],
    ["45322,5", "2024-01-31T12:00Z"],
    ["20240131", "2024-01-31T00:00Z"],
    ["20240131140506", "2024-01-31T14:05:06Z"],
    ["2024", "2024-01-01T00:00Z"],
  ])("%s is %s", async (cell, time) => {
    expect(await timesOf([cell])).toEqual([Date.parse(time)]);
  });

  test("any time since 1975 reads alike as ISO text, seconds and milliseconds", () =>
    fc.assert(
      fc.asyncProperty(fc.integer({ min: 16e7, max: 4e9 }), async (seconds) => {
        const time = 1000 * seconds;
        expect(await timesOf([new Date(time).toISOString(), seconds, time])).toEqual([time, time, time]);
      }),
      { seed: 1, numRuns: 30 },
    ));

  test("one row settles the order of day and month for its column", async () => {
    expect((await timesOf(["01/02/2024", "13/02/2024"]))[0]).toBe(Date.parse("2024-02-01"));
    expect((await timesOf(["01/02/2024", "02/13/2024"]))[0]).toBe(Date.parse("2024-01-02"));
  });

  test.each([
    [["01/01/2024", "01/02/2024"], /line 3.*may be 2024-02-01 or 2024-01-02/],
    [["13/02/2024", "02/13/2024"], /line 3.*another order/],
    [["2024-02-30"], /"2024-02-30" is not a date/],
    [["2024-02-01", ""], /line 3.*missing/],
    [["7"], /"7" is not a date/],
  ])("%j is refused where it is named or needed, and stops nothing else", async (cells, cause) => {
    await expect(readText(dated(cells), { date: "date" })).rejects.toThrow(cause);
    const project = await readText(dated(cells));
    expect(() => requireDates(project)).toThrow(cause);
  });

  test("a date is preferred to a year, and --date makes no metric of its column", async () => {
    const table = "year,author_date,when,loc\n2020,1706709906,1606709906,5";
    expect((await readText(table)).dates.name).toBe("author_date");
    expect(await readText(table, { date: "WHEN" })).toMatchObject({
      dates: { name: "when" },
      metrics: ["loc"],
    });
  });
});

describe("--project", () => {
  const header = "team,file,loc,wmc,bugs\n";
  const [shop, till] = [
    "t-1,a,10,,0\nt-1,b,20,4,3\nt-1,c,30,6,0\n",
    "t-2,a,5,50,1\nt-2,d,6,60,0\nt-2,e,7,70,0\n",
  ];

  test("reads each project as it would a file of its own", async () => {
    const parts = await readProjects([saved("all.csv", `${header}${shop}${till}Total,,78,190,4`)], {
      project: "team",
    });
    const apart = await Promise.all([shop, till].map((rows) => readText(header + rows)));
    expect(parts.map(contentOf)).toEqual(apart.map(contentOf));
    expect([...parts[0].bugs]).toEqual([0, 3, 0]);
    expect((await groupProjects(parts)).groups).toEqual(["t-1", "t-2"]);
  });

  test("a project in two tables is one project with two releases", async () => {
    const files = ["2023.csv", "2024.csv"].map((name) => saved(name, header + shop + till));
    const parts = await readProjects(files, { project: "team" });
    expect(parts.map(({ name }) => name)).toEqual(["t-1-2023", "t-2-2023", "t-1-2024", "t-2-2024"]);
    expect((await groupProjects(parts)).groups).toEqual(["t-1", "t-2", "t-1", "t-2"]);
  });

  test("refuses a row with no project", async () => {
    const file = saved("all.csv", `${header}${shop},x,1,1,0`);
    await expect(readProjects([file], { project: "team" })).rejects.toThrow(/line 5.*names no project/);
  });
});

import { expect, test } from "vitest";
import { readText } from "../support/table-files.js";

test("thousands of lines are the size where no column counts lines, and a year is no metric", async () => {
  expect(await readText("KLOC,Yr,cc\n0.2,2019,3\n1.5,2020,4")).toMatchObject({
    metrics: ["KLOC", "cc"],
    size: { name: "KLOC" },
  });
  expect((await readText("kloc,loc\n0.2,200\n1.5,1500")).size.name).toBe("loc");
});

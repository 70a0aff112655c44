import { expect, test } from "vitest";
import { predict, readProjects } from "../../src/index.js";
import { readText } from "../support/table-files.js";

const TABLE = "a1,loc,a2,cc\n1,10,,3\n2,20,5,\n3,30,6,9";

test("`ignore` leaves a metric out of a Project as it does out of a file", async () => {
  const [project, ignore] = [await readText(TABLE), ["a?"]];
  const { metrics, x, missing } = await readText(TABLE, { ignore });
  expect(await readProjects([project], { ignore })).toMatchObject([{ metrics, x, missing }]);
  expect((await predict({ target: project, ignore })).metrics).toEqual(["cc", "loc"]);
  await expect(predict({ target: project, ignore: ["*"] })).rejects.toThrow("with no metric");
});

import { spawnSync } from "node:child_process";
import fc from "fast-check";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { expect, test } from "vitest";
import { InputError } from "../../src/base/errors.js";
import { readJsonFile } from "../../src/methods/json-file.js";
import { buildProject } from "../../src/tables/build-project.js";
import { readArff } from "../../src/tables/formats/arff.js";
import { readDelimited } from "../../src/tables/formats/delimited.js";
import { CLI } from "../support/command.js";
import { contentOf, readText, saved, xlsxOf } from "../support/table-files.js";

test("a chart on its own tab is passed over", async () => {
  const parts = unzipSync(xlsxOf({ Chart: [], Data: [["loc"], [7]] }));
  const links = "xl/_rels/workbook.xml.rels";
  parts[links] = strToU8(strFromU8(parts[links]).replace('/worksheet"', '/chartsheet"'));
  expect(contentOf(await readText(zipSync(parts))).columns).toEqual({ loc: [7] });
});

test("an ISO time with no date is text", async () => {
  const header = ["loc", "seen"].map((name, j) => `<c r="${"AB"[j]}1" t="str"><v>${name}</v></c>`).join("");
  const cells = '<c r="A2"><v>7</v></c><c r="B2" t="d"><v>10:30:00</v></c>';
  const workbook = xlsxOf({ Data: `<row r="1">${header}</row><row r="2">${cells}</row>` });
  expect(contentOf(await readText(workbook)).columns).toEqual({ loc: [7] });
});

test("pandas' split layout keeps its index", async () => {
  const idsOf = async (index) =>
    (await readText(JSON.stringify({ columns: ["loc"], index, data: [[9], [5]] }))).ids;
  expect(await idsOf(["big.c", "small.c"])).toEqual(["big.c", "small.c"]);
  expect(
    await idsOf([
      ["a.c", "f"],
      ["a.c", "g"],
    ]),
  ).toEqual(["a.c f", "a.c g"]);
  expect(await idsOf([0, 1])).toEqual(["1", "2"]);
});

test.each([
  "'f(a,b)' 10  N\n  m1      11  Y {2}\n",
  "'f(a,b)'\t\t10\tN  % first\nm1 \t 11 Y \n",
  "'f(a,b)' , 10 , N\nm1,11,Y\n",
])("ARFF may part its values with any blanks: %j", async (data) => {
  const head = "@relation r\n@attribute name string\n@attribute loc numeric\n@attribute bug {N,Y}\n@data\n";
  expect(contentOf(await readText(head + data))).toMatchObject({
    ids: ["f(a,b)", "m1"],
    columns: { loc: [10, 11] },
    labels: [false, true],
  });
});

test("apostrophes in two cells do not quote what lies between them", async () => {
  const { ids, x } = await readText("name,loc,note\n'tis.c,426,users'\n'b,c',20,\n");
  expect([ids, [...x.data]]).toEqual([
    ["'tis.c", "b,c"],
    [426, 20],
  ]);
});

test("a recipe may be UTF-16, as PowerShell saves it", async () => {
  const path = saved("recipe.json", Buffer.from('\ufeff{"name":"größe"}', "utf16le"));
  expect(await readJsonFile(path, "recipe", (json) => json)).toEqual({ name: "größe" });
});

test.each([
  ["records", () => `[${'{"loc":1},'.repeat(1e6)}{}]`],
  ["lists", () => `{"loc":[${"1,".repeat(6e5)}1]}`],
])("JSON %s that would not fit in the heap are refused", (_, make) => {
  const args = ["--max-old-space-size=48", CLI, "inspect", saved("large.json", make())];
  const { status, stderr } = spawnSync(process.execPath, args, { encoding: "utf8", timeout: 60_000 });
  expect([status, stderr]).toEqual([2, expect.stringMatching(/too large to read.*as CSV/)]);
});

const PIECES = [
  ...`,;|\t \n\r"'\\%#{}?-.01a`.split(""),
  ..."\r\n|loc|bug|name|la|nf|fix|yes|1,234|1e999|sep=;|Total|{0 1}|{2}|@data\n|@attribute c real\n".split(
    "|",
  ),
];
const ARFF_HEAD = "@relation r\n@attribute loc numeric\n@attribute bug {no,yes}\n";

test.each([
  ["CSV", readDelimited, ["", "loc,bug\n", "name;loc;bug\na;1;0\n"]],
  ["ARFF", readArff, [ARFF_HEAD, `${ARFF_HEAD}@data\n`, `${ARFF_HEAD}@data\n1 no\n`]],
])("any text read as %s gives a sound project or an InputError", (_, read, heads) => {
  let projects = 0;
  const body = fc.array(fc.constantFrom(...PIECES), { maxLength: 40, size: "max" });
  const property = fc.property(fc.constantFrom(...heads), body, (head, pieces) => {
    try {
      const table = read(head + pieces.join(""), { file: "table", options: {} });
      const { x, ids } = buildProject(table, { name: "table", path: null }, {}).project;
      projects++;
      return x.data.every(Number.isFinite) && ids.length === x.rows;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return error.message.startsWith("table");
    }
  });
  fc.assert(property, { seed: 1, numRuns: 5000 });
  expect(projects).toBeGreaterThan(10);
});

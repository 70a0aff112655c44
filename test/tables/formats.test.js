import { truncateSync } from "node:fs";
import { zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { InputError } from "../../src/base/errors.js";
import { readProject } from "../../src/tables/read-project.js";
import { seededRandom } from "../../src/math/random.js";
import { temporaryFolder } from "../support/command.js";
import { arffOf, contentOf, readText, recordsOf, saved, xlsxOf } from "../support/table-files.js";

const TABLE = [
  ["name", "loc", "ratio", "bug"],
  ["Café", 1200, 0.25, 0],
  ["b", 30, 1.5, 2],
  ["c€", 45, 2.125, 1],
];
const CONTENT = {
  columns: { loc: [1200, 30, 45], ratio: [0.25, 1.5, 2.125] },
  ids: ["Café", "b", "c€"],
  labels: [false, true, true],
  size: [1200, 30, 45],
};
const joined = (separator, rows = TABLE) => rows.map((row) => `${row.join(separator)}\n`).join("");
const CSV = joined(",");
const EUROPEAN = joined(";").replaceAll(".", ",");
const RECORDS = recordsOf(TABLE);
const [HEADER, ...ROWS] = TABLE;
const quoted = (row) => row.map((cell) => (typeof cell === "string" ? `"${cell}"` : cell));
const byColumn = (wrap) =>
  Object.fromEntries(HEADER.map((name, j) => [name, wrap(ROWS.map((row) => row[j]))]));

const FORMS = {
  "old Mac line ends": CSV.replaceAll("\n", "\r"),
  "mixed line ends": CSV.replace("\n", "\r\n").trimEnd(),
  "a byte-order mark": `\ufeff${CSV}`,
  "Windows-1252": Buffer.from(CSV.replace("€", "\x80"), "latin1"),
  "Excel's Unicode text": Buffer.from(`\ufeff${joined("\t")}`, "utf16le"),
  "accents as separate characters": CSV.normalize("NFD"),
  "a sep= line": `sep=;\r\n${joined(";")}`,
  "padded, quoted cells": joined(" , ", TABLE.map(quoted)),
  "a trailing separator": CSV.replaceAll("\n", ",\n"),
  "a trailing separator under the header only": CSV.replace(/(\d)\n/g, "$1,\n"),
  "empty rows": `\n${CSV.replace("\nb", "\n,,,\n  \nb")},,,\n`,
  "a title and export details": `Defects; 2024, Q1,,,\nRows,3\n\n${CSV}`,
  "a row of group names": `Details,Values,,\n${CSV}`,
  comments: `${"# exported\n".repeat(50)}${CSV}# the end\n`,
  "a Markdown fence": `\`\`\`csv\n${CSV}\`\`\`\n`,
  "dashes under the header": CSV.replace("\n", "\n,-,-,-\n"),
  "a row of totals": `${CSV}Total,1275,3.875,3\n`,
  "upper-case names in another order": joined(
    ",",
    [HEADER.map((name) => name.toUpperCase()), ...ROWS].map((row) => row.toReversed()),
  ),
  "decimal commas": EUROPEAN,
  "points between thousands": EUROPEAN.replace("1200", "1.200"),
  "spaces between thousands": EUROPEAN.replace("1200", "1\u00a0200,0"),
  "commas between thousands": CSV.replace("1200", '"1,200"'),
  exponents: CSV.replace("1200", "+1.2E3").replace("0.25", ".25"),
  "pandas' index": joined(
    ",",
    TABLE.map((row, i) => [i === 0 ? "" : i - 1, ...row]),
  ),
  "pandas' index, saved twice": joined(
    ",",
    TABLE.map((row, i) => [i === 0 ? "Unnamed: 0" : i - 1, ...row]),
  ),
  "R's write.csv": joined(
    ",",
    TABLE.map((row, i) => quoted([i === 0 ? "" : String(i), ...row])),
  ),
  "R's write.table": joined(
    " ",
    TABLE.map((row, i) => quoted(i === 0 ? row : [String(i), ...row])),
  ),
  "Weka's CSV": CSV.replace("Café", "'Café'"),
  ARFF: arffOf(TABLE),
  "ARFF with comments and weights": `${arffOf(TABLE)}, {2} % it's the last\n% really\n`,
  "sparse ARFF": arffOf(TABLE, { sparse: true }),
  xlsx: xlsxOf({ Data: [["Defects"], [], ...TABLE.map((row) => [null, ...row])], Empty: [] }),
  "xlsx behind a cover sheet": xlsxOf({ About: [["Rows", 3]], Data: TABLE }),
  "JSON records": JSON.stringify(RECORDS, null, 2),
  "JSON Lines": RECORDS.map((record) => JSON.stringify(record)).join("\r\n\r\n"),
  "JSON rows": JSON.stringify(TABLE),
  "JSON in a wrapper": JSON.stringify({ version: 2, modules: RECORDS }),
  "JSON with nested metrics": JSON.stringify(
    RECORDS.map(({ name, bug, ...metrics }) => ({ name, metrics, bug })),
  ),
  "JSON keyed by name": JSON.stringify(Object.fromEntries(RECORDS.map(({ name, ...rest }) => [name, rest]))),
  "JSON lists by column": JSON.stringify(byColumn((cells) => cells)),
  "pandas' JSON by column": JSON.stringify(byColumn((cells) => Object.assign({}, cells))),
  "pandas' JSON by index": JSON.stringify(Object.assign({}, RECORDS)),
  "pandas' split JSON": JSON.stringify({ columns: HEADER, index: [0, 1, 2], data: ROWS }),
};

test.each(Object.entries(FORMS))("reads the same table from %s", async (_, content) => {
  expect(contentOf(await readText(content))).toEqual(CONTENT);
});

test("a clean file gets no note, and each skipped row gets one", async () => {
  expect((await readText(CSV)).notes).toEqual([]);
  const { notes } = await readText(`Report\n${CSV}Total,1275,3.875,3\n`);
  expect(notes).toEqual([
    expect.stringMatching(/1 row above the header.*"Report"/),
    expect.stringMatching(/line 6, which sums/),
  ]);
});

test("keeps a module that is named Total, and names that look like numbers or gaps", async () => {
  const { ids } = await readText("name,loc,bug\n007,1,0\nNone,2,1\n#x,3,1\nTotal,90,0\n");
  expect(ids).toEqual(["007", "None", "#x", "Total"]);
});

test("a sparse row's omitted label is the first one declared", async () => {
  const { labels } = await readText(
    "@relation r\n@attribute loc real\n@attribute class{buggy,clean}\n@data\n{}\n{1 clean}",
  );
  expect(labels).toEqual([true, false]);
});

test("a missing cell takes the median, and is recorded", async () => {
  const json = '[{"loc":1,"wmc":NaN,"name":"NaN"},{"loc":2,"wmc":4},{"wmc":null,"loc":9},{"wmc":6}]';
  for (const content of ["loc,wmc\n1,?\n2,4\n9,NA\n,6\n", json]) {
    const project = await readText(content);
    expect(contentOf(project).columns).toEqual({ loc: [1, 2, 9, 2], wmc: [5, 4, 5, 6] });
    expect([...project.missing]).toEqual([1, 5, 6]);
    expect(project.notes.join()).toMatch(/3 missing cells .* loc and wmc/);
  }
});

describe("an ambiguous file names the flag that settles it", () => {
  test("the decimal mark", async () => {
    const content = "loc;bug\n12;0\n1,234;1\n";
    await expect(readText(content)).rejects.toThrow(/line 3, column "loc": 1,234 .*--decimal/);
    expect((await readText(content, { decimal: "comma" })).x.data[1]).toBe(1.234);
    expect((await readText(content, { decimal: "point" })).x.data[1]).toBe(1234);
  });

  test("the sheet", async () => {
    const content = xlsxOf({ Old: TABLE, New: TABLE.slice(0, 2) });
    await expect(readText(content)).rejects.toThrow(/"Old" and "New".*--sheet/);
    expect((await readText(content, { sheet: "new" })).x.rows).toBe(1);
  });
});

const WIDE = Array.from({ length: 10_001 }, (_, j) => `m${j}`);
const attributes = (names) =>
  `@relation r\n${names.map((name) => `@attribute ${name} real\n`).join("")}@data\n`;

/** A workbook whose first part claims to unpack to 600 MB. */
function swollenWorkbook() {
  const random = seededRandom("noise"); // Noise does not pack, so the claim is one that could be true.
  const bytes = Buffer.from(zipSync({ "a.xml": Uint8Array.from({ length: 700_000 }, () => 256 * random()) }));
  bytes.writeUInt32LE(600e6, bytes.lastIndexOf("PK\x01\x02") + 24);
  return bytes;
}

test.each(
  [
    ["a bad cell", CSV.replace("30", "3O"), /line 3, column "loc": "3O" is not a finite number/],
    [
      "a bad cell after a quoted line end",
      CSV.replace("Café", '"a\nb"').replace("30", "inf"),
      /line 4, column "loc"/,
    ],
    ["a bad cell in the only row", "loc,wmc\nmany,2\n", /line 2, column "loc"/],
    ["a number past the largest", CSV.replace("30", "1e999"), /not a finite number/],
    [
      "a sheet's error cell",
      xlsxOf({ Data: [...TABLE, ["d", { error: "#DIV/0!" }, 1, 0]] }),
      /row 5, column "loc"/,
    ],
    ["a short row", CSV.slice(0, -3), /line 4: the row has 3 cells, but the header has 4/],
    ["unquoted decimal commas", CSV.replaceAll(".", ","), /line 2: the row has 5 cells/],
    ["no header", joined(",", ROWS), /no header/],
    ["no rows", "loc,bug\n", /no rows/],
    ["no text", " \n", /is empty/],
    ["no numbers", "name,owner\na,b\n", /no column of numbers/],
    ["a binary file", Buffer.from([0xd0, 0xcf, 0x11, 0, 0]), /no text table/],
    ["a cut workbook", xlsxOf({ Data: TABLE }).subarray(0, 300), /damaged workbook/],
    ["cut JSON", JSON.stringify(RECORDS).slice(0, -9), /not valid JSON/],
    ["a bad line of JSON Lines", '{"loc":1}\n{"loc":2}\n{"loc":}', /line 3: this is not valid JSON/],
    ["ARFF with no data", "@relation r\n@attribute loc real\n", /no @data/],
    ["ARFF of an unknown type", "@relation r\n@attribute bag relational\n@data\n", /line 2: expected/],
    ["a long ARFF row", `${attributes(["a", "b"])}1,2\n1,2,3`, /line 6: the row has 3 values/],
    ["a sparse index out of range", `${attributes(["a", "b"])}{2 1}`, /line 5: the index 2/],
    ["too many CSV columns", `${WIDE.join()}\n${WIDE.map(() => 1).join()}`, /limit of 10,000 columns/],
    ["too many ARFF columns", attributes(WIDE), /limit of 10,000 columns/],
    ["too many JSON columns", JSON.stringify(recordsOf([WIDE, WIDE])), /limit of 10,000 columns/],
    [
      "a far cell in a sheet",
      xlsxOf({ Data: '<row r="999999"><c r="ZZ999999"><v>1</v></c></row>' }),
      /500 MB .* unpacked/,
    ],
    ["a huge sparse table", attributes(WIDE.slice(1)) + "{}\n".repeat(10_000), /500 MB .* unpacked/],
    ["a workbook that unpacks past the limit", swollenWorkbook(), /500 MB .* unpacked/],
  ].map(([what, content, message]) => ({ what, content, message })),
)("refuses $what", async ({ content, message }) => {
  const error = await readText(content).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(/table\.csv/);
  expect(error.message).toMatch(message);
});

test("reads 10,000 columns with a trailing separator", async () => {
  const names = WIDE.slice(1);
  expect((await readText(`${names.join()},\n${names.map(() => 1).join()},\n`)).metrics).toEqual(names);
});

test("a large file is refused by its top alone when that is too wide", async () => {
  const record = JSON.stringify(recordsOf([WIDE, WIDE])[0]);
  for (const top of [
    `${WIDE.join()}\n1\n`,
    attributes(WIDE),
    `[${record},{"m0`,
    `${record}\n${record}\n{"m0`,
  ]) {
    const path = saved("wide", top + " ".repeat(2 ** 20));
    truncateSync(path, 60e6); // The rest is zero bytes, which would be refused for another cause.
    await expect(readProject(path)).rejects.toThrow(/limit of 10,000 columns/);
  }
});

test("refuses a file past 500 MB, a missing file and a folder", async () => {
  const path = saved("large.csv", CSV);
  truncateSync(path, 500_000_001);
  await expect(readProject(path)).rejects.toThrow(/large\.csv is over the limit of 500 MB/);
  await expect(readProject(`${path}.absent`)).rejects.toThrow(/does not exist/);
  await expect(readProject(temporaryFolder())).rejects.toThrow(/is a folder/);
});

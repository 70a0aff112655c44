import fc from "fast-check";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { InputError } from "../../src/base/errors.js";
import { readNumber } from "../../src/tables/formats/numbers.js";
import { readProject } from "../../src/tables/read-project.js";
import { csvChunks } from "../../src/tables/write-csv.js";
import { temporaryFolder } from "../support/command.js";
import { arffOf, contentOf, recordsOf, saved, xlsxOf } from "../support/table-files.js";

const SEED = { seed: 1 };

const number = fc
  .oneof(
    fc.integer({ min: -5, max: 5000 }),
    fc.integer({ min: 0, max: 99_999 }).map((value) => value / 1000),
    fc.double({ noNaN: true, noDefaultInfinity: true }),
  )
  .map((value) => value + 0);
const piece = fc.constantFrom(...`ab 1,;\t"'\\%{}<&=#é日\n`.split(""), "__proto__");
const id = fc.array(piece, { maxLength: 6 }).map((pieces) => `m${pieces.join("")}`);
const metricNames = fc.shuffledSubarray(["loc", "v(g)", "fan out", "__proto__", "größe", "a,b;c"], {
  minLength: 1,
});

const table = metricNames.chain((metrics) => {
  const row = fc.tuple(id, fc.boolean(), ...metrics.map(() => number));
  return fc
    .array(row, { minLength: 1, maxLength: 8 })
    .map((rows) => [
      ["name", "defective", ...metrics],
      ...rows.map(([name, ...cells], i) => [`${name}_${i}`, ...cells]),
    ]);
});

const withCommas = (rows) =>
  rows.map((row) => row.map((cell) => (typeof cell === "number" ? String(cell).replace(".", ",") : cell)));

const WRITERS = {
  csv: (rows) => [Papa.unparse(rows)],
  "quoted csv": (rows) => [Papa.unparse(rows, { quotes: true, newline: "\r" })],
  "utf-16 tsv": (rows) => [Buffer.from(`\ufeff${Papa.unparse(rows, { delimiter: "\t" })}`, "utf16le")],
  "decimal commas": (rows) => [Papa.unparse(withCommas(rows), { delimiter: ";" }), { decimal: "comma" }],
  arff: (rows) => [arffOf(rows)],
  "sparse arff": (rows) => [arffOf(rows, { sparse: true })],
  json: (rows) => [JSON.stringify(recordsOf(rows))],
  "json lines": (rows) => [
    recordsOf(rows)
      .map((record) => JSON.stringify(record))
      .join("\n"),
  ],
  xlsx: (rows) => [xlsxOf({ Data: rows })],
};

test.each(Object.keys(WRITERS))("any table written as %s reads back the same", async (form) => {
  const folder = temporaryFolder();
  const property = fc.asyncProperty(table, async ([header, ...rows]) => {
    const [content, options] = WRITERS[form]([header, ...rows]);
    const { columns, ids, labels } = contentOf(await readProject(saved("table", content, folder), options));
    expect(ids).toEqual(rows.map((row) => row[0]));
    expect(labels).toEqual(rows.map((row) => row[1]));
    expect(Object.entries(columns)).toEqual(
      header.slice(2).map((name, j) => [name, rows.map((row) => row[j + 2])]),
    );
  });
  await fc.assert(property, { ...SEED, numRuns: 60 });
});

const SAMPLE = [
  ["name", "bug", "loc", "ratio"],
  ["a, b", true, 1200, 0.25],
  ["it's", false, 0, 1.125],
  ["c", false, 45, 3],
];
const insertion = fc.oneof(
  fc
    .constantFrom(...`,;\t\r\n"'\\%{}[]?-.e0 `.split(""), "", "@data\n", "9e999", "null")
    .map((text) => Buffer.from(text)),
  fc.uint8Array({ maxLength: 2 }),
);
const edits = fc.array(fc.tuple(fc.nat(9999), fc.nat(4), insertion), { minLength: 1, maxLength: 4 });

function mutate(bytes, [place, removed, inserted]) {
  const at = place % (bytes.length + 1);
  return Buffer.concat([bytes.subarray(0, at), inserted, bytes.subarray(at + removed)]);
}

test.each(Object.keys(WRITERS))("a mutated %s file gives a sound project or an InputError", async (form) => {
  const folder = temporaryFolder();
  const [content] = WRITERS[form](SAMPLE);
  const property = fc.asyncProperty(edits, async (changes) => {
    const path = saved("table", changes.reduce(mutate, Buffer.from(content)), folder);
    const result = await readProject(path).catch((error) => error);
    if (result instanceof InputError) return result.message.includes(path);
    if (result instanceof Error) throw result;
    const { x, ids, labels, metrics } = result;
    expect(x.data.every(Number.isFinite)).toBe(true);
    expect([ids.length, labels?.length ?? x.rows, metrics.length]).toEqual([x.rows, x.rows, x.columns]);
  });
  await fc.assert(property, { ...SEED, numRuns: 200 });
});

test("a decimal is read exactly as Number reads it", () => {
  const decimal = fc.stringMatching(/^-?(0|\d{1,18})(\.0{0,8}\d{1,18})?$/, { size: "max" });
  fc.assert(
    fc.property(decimal, (text) => readNumber(text) === Number(text)),
    { ...SEED, numRuns: 3000 },
  );
});

test("written CSV keeps its cells, and no text starts a formula or holds a control code", () => {
  const text = fc
    .array(fc.constantFrom(...`=+-@ \t\r\n\x1b,;"'a1`.split("")), { maxLength: 4 })
    .map((pieces) => pieces.join(""));
  const property = fc.property(fc.array(fc.tuple(text, number)), (rows) => {
    const [header, ...read] = Papa.parse([...csvChunks(["=a", "b"], rows)].join(""), {
      delimiter: ",",
      skipEmptyLines: true,
    }).data;
    expect(header).toEqual(["'=a", "b"]);
    expect(read.map(([, value]) => Number(value))).toEqual(rows.map(([, value]) => value));
    read.forEach(([cell], i) => {
      expect(cell).not.toMatch(/^\s*[=+\-@]|\p{Cc}/u);
      if (!/\p{Cc}/u.test(rows[i][0])) expect([rows[i][0], `'${rows[i][0]}`]).toContain(cell);
    });
  });
  fc.assert(property, SEED);
});

// Writes small tables in each format, with code that the readers do not share.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { strToU8, zipSync } from "fflate";
import { readProject } from "../../src/tables/read-project.js";
import { toRows } from "../../src/math/matrix.js";
import { temporaryFolder } from "./command.js";

/** Writes a file, by default into a new temporary folder, and gives its path. */
export function saved(name, content, folder = temporaryFolder()) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

export const readText = (content, options, name = "table.csv") => readProject(saved(name, content), options);

/** What a project says about its modules, whatever the order and the case of its columns. */
export function contentOf({ metrics, x, ids, labels, size }) {
  const rows = toRows(x);
  const columns = metrics.map((name, j) => [name.toLowerCase(), rows.map((row) => row[j])]);
  return { columns: Object.fromEntries(columns), ids, labels, size: size && [...size.values] };
}

export const recordsOf = ([header, ...rows]) =>
  rows.map((row) => Object.fromEntries(row.map((cell, j) => [header[j], cell])));

export const wekaQuoted = (text) => `'${text.replace(/[\\'%]/g, "\\$&").replaceAll("\n", "\\n")}'`;

export function arffOf([header, ...rows], { sparse = false } = {}) {
  const types = { number: "NUMERIC", string: "string", boolean: "{ false , true }" };
  const attributes = header.map((name, j) => `@Attribute ${wekaQuoted(name)} ${types[typeof rows[0][j]]}`);
  const spell = (cell) => (typeof cell === "string" ? wekaQuoted(cell) : String(cell));
  const entries = (row) => row.flatMap((cell, j) => (cell ? `${j} ${spell(cell)}` : []));
  const lines = rows.map((row) => (sparse ? `{ ${entries(row).join(", ")} }` : row.map(spell).join(",")));
  return ["% A comment", "@RELATION sample", ...attributes, "", "@Data", ...lines].join("\n");
}

function cellXml(cell, address) {
  if (cell === null) return "";
  if (cell.error) return `<c r="${address}" t="e"><v>${cell.error}</v></c>`;
  if (typeof cell === "number") return `<c r="${address}"><v>${cell}</v></c>`;
  if (typeof cell === "boolean") return `<c r="${address}" t="b"><v>${Number(cell)}</v></c>`;
  const text = cell.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
  return `<c r="${address}" t="inlineStr"><is><t>${text}</t></is></c>`;
}

function rowsXml(rows) {
  const cells = (row, i) =>
    row.map((cell, j) => cellXml(cell, String.fromCharCode(65 + j) + (i + 1))).join("");
  return rows.map((row, i) => `<row r="${i + 1}">${cells(row, i)}</row>`).join("");
}

/** A workbook from `{ name: rows }`. The rows may be given as XML. */
export function xlsxOf(sheets) {
  const relation = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
  const names = Object.keys(sheets);
  const listed = names.map((name, s) => `<sheet name="${name}" sheetId="${s + 1}" r:id="r${s}"/>`);
  const links = names.map(
    (_, s) => `<Relationship Id="r${s}" Type="${relation}/worksheet" Target="worksheets/sheet${s}.xml"/>`,
  );
  const parts = [
    ["xl/workbook.xml", `<workbook xmlns:r="${relation}"><sheets>${listed.join("")}</sheets></workbook>`],
    ["xl/_rels/workbook.xml.rels", `<Relationships>${links.join("")}</Relationships>`],
    ...Object.values(sheets).map((rows, s) => [
      `xl/worksheets/sheet${s}.xml`,
      `<worksheet><sheetData>${typeof rows === "string" ? rows : rowsXml(rows)}</sheetData></worksheet>`,
    ]),
  ];
  return Buffer.from(zipSync(Object.fromEntries(parts.map(([name, xml]) => [name, strToU8(xml)]))));
}

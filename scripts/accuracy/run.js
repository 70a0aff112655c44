// Measures the figures of docs/accuracy.md. It rewrites the tables that have markers there, and prints the others.
//
//   npm run accuracy [-- TABLE...]
import { readFileSync, writeFileSync } from "node:fs";
import { checkoutPath } from "../../bench/harness.js";
import { knownRowsByFamilyTable, knownRowsTable, uncertaintyTable } from "./known-rows.js";
import { choosingKTable, conditionalTable, stepsTable } from "./nasa.js";
import { checksTable, methodsTable } from "./no-labels.js";
import { commitsTable, noSourceTable, otherMetricsTable } from "./other-data.js";

/** Each gives its rows, the titles first. */
const TABLES = {
  methods: methodsTable,
  checks: checksTable,
  "no-source": noSourceTable,
  "other-metrics": otherMetricsTable,
  commits: commitsTable,
  "known-rows": knownRowsTable,
  "known-rows-by-family": knownRowsByFamilyTable,
  uncertainty: uncertaintyTable,
  "choosing-k": choosingKTable,
  conditional: conditionalTable,
  steps: stepsTable,
};

const PAGE = checkoutPath("docs", "accuracy.md");

function markdown([titles, ...rows]) {
  const cellOf = (cell) => (typeof cell === "number" ? cell.toFixed(3).replace("0.", ".") : cell);
  const rule = rows[0].map((cell) => (typeof cell === "number" ? "--:" : "---"));
  return [titles, rule, ...rows].map((cells) => `| ${cells.map(cellOf).join(" | ")} |`).join("\n");
}

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(TABLES);
const unknown = names.find((name) => !Object.hasOwn(TABLES, name));
if (unknown !== undefined) {
  console.error(`There is no table ${unknown}. The tables are ${Object.keys(TABLES).join(", ")}.`);
  process.exit(2);
}

for (const name of names) {
  const start = performance.now();
  const table = markdown(await TABLES[name]());
  const place = new RegExp(`(?<=<!-- table: ${name} -->)[^]*?(?=<!-- end -->)`);
  const page = readFileSync(PAGE, "utf8");
  if (place.test(page)) writeFileSync(PAGE, page.replace(place, `\n\n${table}\n\n`));
  else console.log(`## ${name}\n\n${table}\n`);
  console.error(`${name}: ${Math.round((performance.now() - start) / 1000)} s`);
}

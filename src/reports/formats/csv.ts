import { csvChunks } from "../../tables/write-csv.js";
import type { Table } from "../report.js";

export function csvTable({ columns, rows }: Table): string {
  const header = columns.map(({ key }) => key);
  return [...csvChunks(header, rows)].join("");
}

import { csvChunks } from "../../tables/write-csv.js";
import type { ReportTable } from "../report.js";

export function csvTable({ columns, rows }: ReportTable): string {
  const header = columns.map(({ key }) => key);
  return [...csvChunks(header, rows)].join("");
}

import { mark, recordOf, withSlashes, type FileRecord, type Records } from "./report.js";
import { visitXml } from "./xml.js";

export const isCobertura = (text: string): boolean => /^\s*</.test(text) && /<coverage[\s>]/.test(text);

/** Reads Cobertura's XML, which coverage.py, Istanbul, gcovr, Coverlet and PHPUnit write too. */
export function readCobertura(xml: string, path: string): { records: Records; sources: string[] } {
  const records: Records = new Map();
  const sources = new Set<string>();
  let record: FileRecord | undefined;
  // Istanbul counts a method's calls, and gives its first line as its only one.
  let isCall = false;
  visitXml(xml, path, {
    open(name, parent, attributes) {
      if (parent === "class") isCall = false;
      if (name === "class") record = recordOf(records, attributes().filename ?? "");
      else if (name === "method") isCall = attributes().hits !== undefined;
      else if (name === "line" && parent === "lines" && record) {
        const { number, hits } = attributes();
        mark(isCall ? record.calls : record.lines, Number(number), Number(hits) > 0);
      }
    },
    text(name, text) {
      if (name === "source" && text.trim() !== "") sources.add(withSlashes(text));
    },
  });
  return { records, sources: [...sources] };
}

import { mark, recordOf, type FileRecord, type Records } from "./report.js";
import { visitXml } from "./xml.js";

export const isJacoco = (text: string): boolean => /^\s*</.test(text) && /<report[\s>]/.test(text);

/** Reads JaCoCo's XML, which Kover writes too. It names a file by its package, and `ci` counts covered instructions. */
export function readJacoco(xml: string, path: string): Records {
  const records: Records = new Map();
  let folder = "";
  let record: FileRecord | undefined;
  visitXml(xml, path, {
    open(name, parent, attributes) {
      if (name === "package") folder = attributes().name ?? "";
      else if (name === "sourcefile")
        record = recordOf(records, [folder, attributes().name].filter(Boolean).join("/"));
      else if (name === "line" && parent === "sourcefile" && record) {
        const { nr, ci } = attributes();
        mark(record.lines, Number(nr), Number(ci) > 0);
      }
    },
  });
  return records;
}

import { mark, recordOf, type FileRecord, type Records } from "./report.js";

const ENTRY = /^[ \t]*(SF|DA|FN|FNDA|FNL|FNA):(.*)/gm;

export const isLcov = (text: string): boolean => /^[ \t]*SF:/m.test(text);

/** Reads a tracefile, as geninfo(1) defines it. */
export function readLcov(text: string): Records {
  const records: Records = new Map();
  let record: FileRecord | undefined;
  // A function is declared before it is counted, by its name or, since LCOV 2.2, by an index. Names can repeat.
  const starts = new Map<string, { lines: number[]; counted: number }>();
  const declare = (key: string, line: string): void => {
    const known = starts.get(key) ?? { lines: [], counted: 0 };
    known.lines.push(Number(line));
    starts.set(key, known);
  };
  const countCalls = ({ calls }: FileRecord, key: string, hits: string): void => {
    const known = starts.get(key);
    if (known) mark(calls, known.lines[known.counted++] ?? known.lines.at(-1)!, Number(hits) > 0);
  };

  for (const [, kind, value = ""] of text.matchAll(ENTRY)) {
    if (kind === "SF") {
      record = recordOf(records, value);
      starts.clear();
    } else if (record) {
      const [first = "", second = ""] = value.split(",", 2);
      const rest = value.slice(first.length + 1);
      if (kind === "DA" && second !== "") mark(record.lines, Number(first), Number(second) > 0);
      else if (kind === "FN") declare(rest.replace(/^\d+,/, ""), first);
      else if (kind === "FNDA") countCalls(record, rest, first);
      else if (kind === "FNL") declare(first, second);
      else if (kind === "FNA") countCalls(record, first, second);
    }
  }
  return records;
}

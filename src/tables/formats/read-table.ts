import { isAscii } from "node:buffer";
import { createReadStream, readFileSync, statSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { extname } from "node:path";
import { decode } from "../../base/decode.js";
import { FaultcastError, InputError } from "../../base/errors.js";
import { assertHeap } from "../../base/heap.js";
import { checkBytes, LimitError } from "../limits.js";
import type { ReadOptions } from "../table-options.js";
import { isArff, readArff } from "./arff.js";
import { readDelimited } from "./delimited.js";
import { readJson } from "./json.js";
import type { Origin, Table } from "./table.js";
import { readXlsx } from "./xlsx.js";

export const STANDARD_INPUT = "-";

const LARGE_FILE = 50_000_000;
const TOP_BYTES = 2 ** 20;

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: "does not exist",
  ENOTDIR: "does not exist",
  EISDIR: "is a folder, but one file is needed here",
  EACCES: "cannot be read: permission denied",
};

export function unreadable(path: string, cause: unknown): FaultcastError {
  if (cause instanceof FaultcastError) return cause;
  const { code = "", message } = cause as NodeJS.ErrnoException;
  return new InputError(`${path} ${CAUSES[code] ?? `cannot be read: ${message}`}.`, { cause });
}

async function readStream(stream: AsyncIterable<Buffer>, file: string): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream) {
    checkBytes(file, (size += chunk.length));
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** The top of JSON parses only once it ends with a whole record, and closes its list. */
function closeRecords(top: Buffer): Buffer {
  const opening = /^\s*([[{])/.exec(top.toString("utf8", 0, 100))?.[1];
  if (opening === undefined) return top;
  return Buffer.concat([top.subarray(0, top.lastIndexOf("}") + 1), Buffer.from(opening === "[" ? "]" : "")]);
}

async function readWhole(path: string, origin: Origin): Promise<Buffer> {
  const { file } = origin;
  if (path === STANDARD_INPUT) return readStream(process.stdin, file);
  const stats = statSync(path);
  if (!stats.isFile()) return readStream(createReadStream(path), file);
  checkBytes(file, stats.size);
  if (stats.size > LARGE_FILE) {
    // The top is tried alone, so that a table that is too wide is refused before it fills the memory.
    const top = await readStream(createReadStream(path, { end: TOP_BYTES - 1 }), file);
    await parseTable(closeRecords(top), origin).catch(
      (error: unknown) => error instanceof LimitError && Promise.reject(error),
    );
  }
  // One turn of the event loop lets signals through. Reading by promises takes five, and as long as parsing a small table.
  await setImmediate();
  return readFileSync(path);
}

export const readBytes = (path: string, origin: Origin): Promise<Buffer> =>
  readWhole(path, origin).catch((cause: unknown) => Promise.reject(unreadable(origin.file, cause)));

/** The content tells the format, so a pipe or a misnamed file reads too. */
export async function parseTable(bytes: Buffer, origin: Origin): Promise<Table> {
  const { file } = origin;
  if (bytes.toString("latin1", 0, 4) === "PK\x03\x04") return readXlsx(bytes, origin);
  assertHeap(isAscii(bytes) ? bytes.length : 2 * bytes.length, file, "Use fewer rows or metrics");
  const text = await decode(bytes);
  if (text.includes("\0")) {
    throw new InputError(
      `${file} holds zero bytes, so it is no text table. Save it as CSV in UTF-8, or as xlsx.`,
    );
  }
  if (!/\S/.test(text)) throw new InputError(`${file} is empty.`);
  if (isArff(text)) return readArff(text, origin);
  const json = extname(file).toLowerCase().includes("json") || /^\s*(?:\{\s*"|\[\s*[[{])/.test(text);
  return json ? readJson(text, origin) : readDelimited(text, origin);
}

export async function readTable(path: string, options: ReadOptions = {}): Promise<Table> {
  const origin = { file: path === STANDARD_INPUT ? "standard input" : path, options };
  return parseTable(await readBytes(path, origin), origin);
}

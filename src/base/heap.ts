import { getHeapStatistics } from "node:v8";
import { InputError } from "./errors.js";

/** The heap that V8 takes for each part of a parsed document, with room for the table that is made from it. */
const BYTES = { character: 1, container: 100, value: 24, numberedKey: 40 };
/** The part of the heap's limit that is set aside for new objects, and holds no document. */
const YOUNG_HEAP = 48 * 2 ** 20;

const megabytes = (bytes: number): string => `${Math.ceil(bytes / 2 ** 20)} MB`;

const enum Code {
  Lf = 10,
  Quote = 34,
  Comma = 44,
  Zero = 48,
  Nine = 57,
  Colon = 58,
  Bracket = 91,
  Brace = 123,
}

function freeHeap(): number {
  const { heap_size_limit: limit, used_heap_size: used } = getHeapStatistics();
  return Math.max(0, limit - YOUNG_HEAP - used);
}

/** Refuses a file that needs more heap than Node has left. Running out of it ends the process, and cannot be caught. */
export function assertHeap(bytes: number, file: string, advice: string): void {
  if (bytes <= freeHeap()) return;
  const limit = megabytes(getHeapStatistics().heap_size_limit - YOUNG_HEAP);
  throw new InputError(
    `${file} is too large to read in the ${limit} of memory that Node allows. ` +
      `${advice}, or raise the limit with NODE_OPTIONS=--max-old-space-size=MEGABYTES.`,
  );
}

/** The heap that JSON takes once parsed, by a count of its parts. The count stops when the answer is plain. */
export function parsedBytes(text: string): number {
  const free = freeHeap();
  const most = text.length * (BYTES.container + BYTES.character);
  if (most <= free / 2) return most;
  let bytes = text.length * BYTES.character;
  for (let at = 0; at < text.length && bytes <= free; at++) {
    const code = text.charCodeAt(at);
    if (code === Code.Comma || code === Code.Lf) bytes += BYTES.value;
    else if (code === Code.Brace || code === Code.Bracket) bytes += BYTES.container;
    else if (code === Code.Colon && text.charCodeAt(at - 1) === Code.Quote) {
      const last = text.charCodeAt(at - 2);
      if (last >= Code.Zero && last <= Code.Nine) bytes += BYTES.numberedKey;
    }
  }
  return bytes;
}

/** The heap for objects that are made from a parsed document. */
export function recordBytes(records: number, fields: number): number {
  return records * (2 * BYTES.container + fields * BYTES.value);
}

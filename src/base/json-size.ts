import { getHeapStatistics } from "node:v8";
import { InputError } from "./errors.js";

/** The heap that V8 takes for each part of a parsed document, with room for the table that is made from it. */
const BYTES = { character: 1, container: 100, value: 24, numberedKey: 40 };
/** The part of the heap's limit that is set aside for new objects, and holds no document. */
const YOUNG_HEAP = 48 * 2 ** 20;

const megabytes = (bytes: number): string => `${Math.ceil(bytes / 2 ** 20)} MB`;

const enum Code {
  Quote = 34,
  Comma = 44,
  Zero = 48,
  Nine = 57,
  Colon = 58,
  Bracket = 91,
  Brace = 123,
}

/** The heap that Node has left. Running out of it ends the process, and cannot be caught. */
export function freeHeap(): number {
  const { heap_size_limit: limit, used_heap_size: used } = getHeapStatistics();
  return Math.max(0, limit - YOUNG_HEAP - used);
}

/** Refuses JSON that would not fit in the heap once parsed, by counting its parts. */
export function assertJsonFits(text: string, file: string, advice: string): void {
  const free = freeHeap();
  if (text.length * BYTES.container <= free) return;
  let bytes = text.length * BYTES.character;
  for (let at = 0; at < text.length && bytes <= free; at++) {
    const code = text.charCodeAt(at);
    if (code === Code.Comma) bytes += BYTES.value;
    else if (code === Code.Brace || code === Code.Bracket) bytes += BYTES.container;
    else if (code === Code.Colon && text.charCodeAt(at - 1) === Code.Quote) {
      const last = text.charCodeAt(at - 2);
      if (last >= Code.Zero && last <= Code.Nine) bytes += BYTES.numberedKey;
    }
  }
  if (bytes <= free) return;
  throw new InputError(
    `${file} is too large to parse as JSON in the ${megabytes(free)} of memory that Node has left. ` +
      `${advice}, or raise the limit with NODE_OPTIONS=--max-old-space-size=MEGABYTES.`,
  );
}

import { LOG_COMMAND, spellOut } from "../../base/printable.js";

const ITEMS_PER_CHUNK = 1000;

// JSON.stringify escapes the control codes below 32, and leaves these.
const LEFT_RAW = /[\u007f-\u009f\u2028\u2029\u202a-\u202e\u2066-\u2069]/;

const UNPRINTABLE = new RegExp(`${LEFT_RAW.source}|${LOG_COMMAND.source}`, "gi");

const isList = (value: unknown): value is readonly unknown[] =>
  Array.isArray(value) && typeof value[0] === "object";

function* listChunks(items: readonly unknown[]): Generator<string> {
  for (let start = 0; start < items.length; start += ITEMS_PER_CHUNK) {
    const lines = items.slice(start, start + ITEMS_PER_CHUNK).map((item) => JSON.stringify(item));
    yield `${start === 0 ? "[" : ","}\n    ${lines.join(",\n    ")}`;
  }
  yield "\n  ]";
}

function* objectChunks(value: object): Generator<string> {
  let separator = "";
  yield "{";
  for (const [key, field] of Object.entries(value)) {
    if (field === undefined) continue;
    yield `${separator}\n  ${JSON.stringify(key)}: `;
    yield* isList(field) ? listChunks(field) : [JSON.stringify(field)];
    separator = ",";
  }
  yield "\n}\n";
}

/** JSON with a line for each field, and for each record of a list. */
export function* jsonChunks(value: object): Generator<string> {
  const chunks = isList(value)
    ? [...listChunks(value), "\n"]
    : Array.isArray(value)
      ? ["[]\n"]
      : objectChunks(value);
  for (const chunk of chunks) yield chunk.replace(UNPRINTABLE, spellOut);
}

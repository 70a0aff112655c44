import { readFile } from "node:fs/promises";
import { decode } from "../base/decode.js";
import { InputError } from "../base/errors.js";
import { assertHeap, parsedBytes } from "../base/heap.js";

/** Reads a recipe or a model. Whatever is wrong with it, the message names the file. */
export async function readJsonFile<T>(
  path: string,
  what: string,
  validate: (json: unknown) => T | Promise<T>,
): Promise<T> {
  try {
    const text = await decode(await readFile(path));
    assertHeap(parsedBytes(text), "It", `Check that it is a ${what}`);
    return await validate(JSON.parse(text));
  } catch (cause) {
    const { message, code } = cause as NodeJS.ErrnoException;
    const reason =
      cause instanceof SyntaxError
        ? `It is damaged, or not JSON. ${message}.`
        : code === "ENOENT"
          ? "There is no such file."
          : message;
    throw new InputError(`Cannot read the ${what} ${path}. ${reason}`, { cause });
  }
}

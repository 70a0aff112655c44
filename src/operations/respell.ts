import { readdirSync } from "node:fs";
import { FaultcastError } from "../base/errors.js";
import { isRecord } from "../base/json.js";
import { flagOf, type Options, type Values } from "../base/options/option.js";

/** Quoted text is the user's or a command, and so is what follows "faultcast". The rest finds a flag and its next word. */
const QUOTED_OR_FLAG =
  /"(?:\\.|[^"\\])*"|`[^`]*`|: faultcast .*|(?<=^|[ (])(--[a-z-]+)(?![\w/=-]|\.\w)(?: ([\w-]+))?/;

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

/**
 * Engines name an option by its flag, on whichever thread or machine they run. This gives the library's name
 * instead: "--cost-ratio" becomes "`costRatio`". The caller's own words and file names stay as they are.
 */
export function respell(message: string, options: Options, values: Values): string {
  if (!message.includes("--")) return message;
  const own = Object.values(values)
    .flat()
    .flatMap((value) =>
      isRecord(value) ? [value.name, value.path, value.metrics, value.notes].flat() : [value],
    )
    .flatMap((value) => (typeof value === "string" ? [value, ...namesIn(value)] : []))
    .filter((value) => value.includes("--"))
    .map((value) => value.replace(/[^\w ]/g, "\\$&"));
  return message.replace(
    new RegExp([...own, QUOTED_OR_FLAG.source].join("|"), "g"),
    (found, flag?: string, next?: string) => {
      const [key, option] = Object.entries(options).find((entry) => flagOf(...entry) === flag) ?? [];
      if (!option) return found;
      if (option.type.schema?.enum && option.type.holds(next, "")) return `\`${key}: "${next}"\``;
      return found.replace(flag!, option.default === true ? `\`${key}: false\`` : `\`${key}\``);
    },
  );
}

/** Does a library call's work, with its error or its notes in the library's words. */
export async function inLibraryWords<R>(
  options: Options,
  values: Values,
  work: () => Promise<R>,
): Promise<R> {
  const reword = (message: string): string => respell(message, options, values);
  try {
    const result = await work();
    for (const one of [result as unknown].flat().filter(isRecord)) {
      if (!Array.isArray(one.notes) || one.notes.every((note) => reword(note) === note)) continue;
      Object.assign(one, { notes: one.notes.map(reword) });
    }
    return result;
  } catch (error) {
    if (error instanceof FaultcastError) {
      const message = reword(error.message);
      Object.assign(error, { message, stack: error.stack?.replace(error.message, () => message) });
    }
    throw error;
  }
}

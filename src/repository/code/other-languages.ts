import { readFileSync } from "node:fs";
import { packageFile } from "../../base/package.js";
import { EXTENSIONS } from "./languages.js";

const UNSUPPORTED = "unsupported: ";

/** The reason given for source code in a language that faultcast does not read. */
export const unsupported = (language: string): string => UNSUPPORTED + language;

/** The language that such a reason names. */
export const unsupportedLanguageIn = (reason: string): string | undefined =>
  reason.startsWith(UNSUPPORTED) ? reason.slice(UNSUPPORTED.length) : undefined;

let names: ReadonlyMap<string, string> | undefined;

/** An ending that is not read stands for itself where its language is, so that nobody is told that PHP is unsupported. */
function loadNames(): Map<string, string> {
  const text = readFileSync(packageFile("dist", "grammars", "endings.json"), "utf8");
  const all = new Map(Object.entries(JSON.parse(text) as Record<string, string>));
  const read = new Set(EXTENSIONS.map((ending) => all.get(ending)));
  for (const [ending, name] of all) if (read.has(name)) all.set(ending, "");
  for (const ending of EXTENSIONS) all.set(ending, "");
  return all;
}

/** For a file that no grammar reads: its language, or else its ending. Undefined for prose, data and settings. */
export function otherLanguageOf(path: string): string | undefined {
  const ending = /[^/]\.([^./]+)$/.exec(path)?.[1];
  const name = ending && (names ??= loadNames()).get(ending.toLowerCase());
  return name === "" ? `.${ending}` : name;
}

/** What a file with no ending is, by its `#!` line: "bash script". */
export function interpreterOf(text: string): string | undefined {
  const program = /^#! ?(?:\S*\/)?(?:env +(?:-\S+ +)*)?([a-z]+)/.exec(text.slice(0, 200))?.[1];
  return program && `${program} script`;
}

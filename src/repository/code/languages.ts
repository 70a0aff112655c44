import type { Language } from "./language.js";
import { c, header } from "./languages/c.js";
import { cpp } from "./languages/cpp.js";
import { csharp } from "./languages/csharp.js";
import { go } from "./languages/go.js";
import { java } from "./languages/java.js";
import { javascript } from "./languages/javascript.js";
import { python } from "./languages/python.js";
import { rust } from "./languages/rust.js";
import { svelte } from "./languages/svelte.js";
import { tsx, typescript } from "./languages/typescript.js";
import { vue } from "./languages/vue.js";

export const LANGUAGES: readonly Language[] = [
  typescript,
  tsx,
  javascript,
  vue,
  svelte,
  python,
  java,
  go,
  c,
  header,
  cpp,
  csharp,
  rust,
];

export const LANGUAGE_NAMES: readonly string[] = [...new Set(LANGUAGES.map(({ name }) => name))];

const BY_EXTENSION = new Map(
  LANGUAGES.flatMap((language) => language.extensions.split(" ").map((ending) => [ending, language])),
);

export const EXTENSIONS: readonly string[] = [...BY_EXTENSION.keys()];

export function languageOf(path: string): Language | undefined {
  const dot = path.lastIndexOf(".");
  return dot < 0 ? undefined : BY_EXTENSION.get(path.slice(dot + 1));
}

export const isSourcePath = (path: string): boolean => languageOf(path) !== undefined;

import type { Language } from "./language.js";
import { c, header } from "./languages/c.js";
import { cpp } from "./languages/cpp.js";
import { csharp } from "./languages/csharp.js";
import { go } from "./languages/go.js";
import { java } from "./languages/java.js";
import { javascript } from "./languages/javascript.js";
import { kotlin } from "./languages/kotlin.js";
import { php } from "./languages/php.js";
import { python } from "./languages/python.js";
import { ruby } from "./languages/ruby.js";
import { rust } from "./languages/rust.js";
import { scala } from "./languages/scala.js";
import { svelte } from "./languages/svelte.js";
import { swift } from "./languages/swift.js";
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
  kotlin,
  php,
  ruby,
  swift,
  scala,
];

export const LANGUAGE_NAMES: readonly string[] = [...new Set(LANGUAGES.map(({ name }) => name))];

const BY_EXTENSION = new Map(
  LANGUAGES.flatMap((language) => language.extensions.split(" ").map((ending) => [ending, language])),
);

export const EXTENSIONS: readonly string[] = [...BY_EXTENSION.keys()];

export function languageOf(path: string): Language | undefined {
  const dot = path.lastIndexOf(".");
  const ending = dot < 0 ? "" : path.slice(dot + 1);
  // A capital `.C` is C++ on Unix and C in code from DOS, so its text decides, as a header's does.
  return BY_EXTENSION.get(ending === "C" ? "h" : ending.toLowerCase());
}

export const isSourcePath = (path: string): boolean => languageOf(path) !== undefined;

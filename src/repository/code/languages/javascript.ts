import type { Language } from "../language.js";
import { scriptFamily } from "./script-family.js";
import { tsx } from "./typescript.js";

export const javascript: Language = {
  ...scriptFamily,
  name: "JavaScript",
  grammar: "javascript",
  extensions: "js jsx mjs cjs",
  minifiedPaths: /[-.]min\.[cm]?js$/,
  // Flow's types are close to TypeScript's.
  fallback: tsx,
};

import { blank, type Language } from "../language.js";
import { javascript } from "./javascript.js";

/** `import("./kit").Row<number>` becomes a plain name of the same length. */
const nameImportTypes = (text: string): string =>
  text.replace(/\bimport\(["'][^"'\n]*["']\)(?=\.(?!then\b|catch\b))/g, (found) => "_".repeat(found.length));

/** Variance marks, and `export type *`. */
const dropNewModifiers = (text: string): string =>
  text.replace(/(?<=[<,] ?)(in out|in|out)(?= [A-Z])|(?<=export )type(?= \*)/g, blank);

export const typescript: Language = {
  ...javascript,
  name: "TypeScript",
  grammar: "typescript",
  extensions: "ts mts cts",
  testNames: ["*.test.ts", "*.spec.ts"],

  scopes: `${javascript.scopes} abstract_class_declaration`,
  containers: `${javascript.containers} internal_module module`,
  declarations:
    "import_statement import_alias interface_declaration type_alias_declaration enum_declaration ambient_declaration " +
    "type_annotation",
  carriers: `${javascript.carriers} as_expression satisfies_expression non_null_expression`,
  typeArguments: "type_arguments",

  assignments: { ...javascript.assignments, public_field_definition: "name" },
  repairs: [nameImportTypes, dropNewModifiers],
};

export const tsx: Language = { ...typescript, grammar: "tsx", extensions: "tsx", testNames: ["*.test.tsx"] };

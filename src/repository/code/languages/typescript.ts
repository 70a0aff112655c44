import { blank, type Language } from "../language.js";
import { scriptFamily } from "./script-family.js";

/** `import("./kit").Row<number>` becomes a plain name of the same length. */
const nameImportTypes = (text: string): string =>
  text.replace(/\bimport\(["'][^"'\n]*["']\)(?=\.(?!then\b|catch\b))/g, (found) => "_".repeat(found.length));

/** Variance marks, `export type *`, `static accessor` and `using` in a loop. */
const dropNewModifiers = (text: string): string =>
  text.replace(
    /(?<=[<,] ?)(in out|in|out)(?= [A-Z])|(?<=export )type(?= \*)|(?<=static )accessor(?= \w)|(?<=for \()(await )?using(?= \w+ of )/g,
    blank,
  );

/** Without a semicolon, a call signature that starts with `<` is taken for part of the type before it. */
const separateSignatures = (text: string): string =>
  text.replace(/([\w>\])}]\r?\n(?:[ \t]*(?:\/[/*]|\*).*\r?\n|\r?\n)*[ \t]*)[ \t](?=<)/g, "$1;");

export const typescript: Language = {
  ...scriptFamily,
  name: "TypeScript",
  grammar: "typescript",
  extensions: "ts mts cts",

  scopes: `${scriptFamily.scopes} abstract_class_declaration`,
  containers: `${scriptFamily.containers} internal_module module`,
  declarations:
    "import_statement import_alias interface_declaration type_alias_declaration enum_declaration ambient_declaration " +
    "type_annotation",
  carriers: `${scriptFamily.carriers} as_expression satisfies_expression non_null_expression`,
  typeArguments: "type_arguments",

  assignments: { ...scriptFamily.assignments, public_field_definition: "name" },
  repairs: [nameImportTypes, separateSignatures, dropNewModifiers],
};

export const tsx: Language = { ...typescript, grammar: "tsx", extensions: "tsx" };

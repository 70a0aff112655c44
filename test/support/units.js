import { findUnits } from "../../src/repository/code/find-functions.js";
import { languageOf } from "../../src/repository/code/languages.js";

export const read = (path, text) => findUnits(text, languageOf(path));
export const measure = async (path, text) => (await read(path, text)).units;
export const names = async (path, text) => (await measure(path, text)).map(({ name }) => name);

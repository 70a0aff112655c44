import { listNames } from "../text.js";
import type { Schema, ValueType } from "./option.js";

export function text(placeholder: string, accepts = "text", shape = /^/): ValueType<string> {
  const holds = (value: unknown): value is string => typeof value === "string" && shape.test(value);
  return { accepts, holds, schema: { type: "string" }, placeholder };
}

export const path = (placeholder: "file" | "folder" | "path"): ValueType<string> =>
  text(placeholder, placeholder === "path" ? "a path" : `the name of a ${placeholder}`, /^[^\0]+$/);

export function choice<const T extends string>(placeholder: string, choices: readonly T[]): ValueType<T> {
  const holds = (value: unknown): value is T => choices.includes(value as T);
  return { accepts: listNames(choices, Infinity, "or"), holds, schema: { enum: choices }, placeholder };
}

/** On the command line, "20%" is 0.2. */
export function number(
  placeholder: string,
  accepts: string,
  fits: (value: number) => boolean,
  schema?: Schema,
): ValueType<number> {
  const parse = (word: string): unknown => {
    const [, digits, percent] = /^\s*(-?\d*\.?\d+(?:e[-+]?\d+)?)\s*(%?)\s*$/i.exec(word) ?? [];
    if (digits === undefined || (percent && placeholder !== "share")) return word;
    return percent ? Number(digits) / 100 : Number(digits);
  };
  const holds = (value: unknown): value is number => Number.isFinite(value) && fits(value as number);
  return { accepts, holds, schema: schema ?? { type: "number" }, placeholder, parse };
}

export function whole(minimum: number, maximum?: number): ValueType<number> {
  const fits = (value: number): boolean =>
    Number.isSafeInteger(value) && minimum <= value && value <= (maximum ?? value);
  const accepts = `a whole number from ${minimum} ${maximum === undefined ? "up" : `to ${maximum}`}`;
  return number("n", accepts, fits, { type: "integer", minimum, maximum });
}

export const toggle: ValueType<boolean> = {
  accepts: "true or false",
  holds: (value) => typeof value === "boolean",
  schema: { type: "boolean" },
};

export function callback<F extends (...values: never[]) => void>(): ValueType<F> {
  return { accepts: "a function", holds: (value): value is F => typeof value === "function" };
}

/** Lets the library pass an object where the other doors name its file. */
export function orObject<T>(
  type: ValueType<string>,
  what: string,
  check?: (value: object, name: string) => void,
): ValueType<string | T> {
  const holds = (value: unknown, name: string): value is string | T => {
    if (typeof value !== "object" || value === null || Array.isArray(value)) return type.holds(value, name);
    check?.(value, name);
    return true;
  };
  return { ...type, accepts: `${type.accepts} or ${what}`, holds };
}

/** A list, whose flag can be repeated. `placeholder` "x..." also takes several words after one flag. */
export function list<T>(item: ValueType<T>, placeholder = item.placeholder): ValueType<readonly T[]> {
  return {
    accepts: `a list in which each is ${item.accepts}`,
    holds: (value, name): value is T[] =>
      Array.isArray(value) && Array.from(value).every((one) => item.holds(one, name)),
    schema: { type: "array", items: item.schema },
    placeholder,
    parse: (word) => [word],
    repeat: (earlier, later) => [earlier, later].flat(),
  };
}

export function oneOrMore<T>(item: ValueType<T>, placeholder?: string): ValueType<T | readonly T[]> {
  const several = list(item, placeholder);
  return {
    ...several,
    accepts: `${item.accepts}, or a list of such`,
    holds: (value, name): value is T | T[] => several.holds(value, name) || item.holds(value, name),
    schema: { anyOf: [item.schema!, several.schema!] },
  };
}

export const splitAtCommas = (word: string): string[] =>
  word
    .split(",")
    .map((item) => item.trim())
    .filter(Boolean);

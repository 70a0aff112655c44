import { InputError } from "../base/errors.js";
import { nearestName } from "../base/nearest.js";
import type { Project } from "./project.js";

type Rule = readonly [accepts: string, holds: (project: Project) => unknown];

const isText = (value: unknown): boolean => typeof value === "string";

function isList(value: unknown, length: number | null, holds: (item: unknown) => boolean): boolean {
  if (!Array.isArray(value) || value.length !== (length ?? value.length)) return false;
  return value.findIndex((item) => !holds(item)) === -1;
}

const isNumbers = (value: unknown, length: number): value is Float64Array =>
  value instanceof Float64Array && value.length === length && value.every(Number.isFinite);

/** In order: a rule may rely on those before it. */
const RULES: Readonly<Record<string, Rule>> = {
  name: ["text", ({ name }) => isText(name)],
  path: ["text or null", ({ path }) => path === null || isText(path)],
  x: [
    "{ rows, columns, data }, with at least one row, and rows × columns finite numbers in a Float64Array",
    ({ x }) =>
      [x?.rows, x?.columns].every(Number.isInteger) && x.rows > 0 && isNumbers(x.data, x.rows * x.columns),
  ],
  metrics: [
    "a different name for each column of x",
    ({ metrics, x }) => isList(metrics, x.columns, isText) && new Set(metrics).size === x.columns,
  ],
  ids: ["a text for each row of x", ({ ids, x }) => isList(ids, x.rows, isText)],
  labels: [
    "null, or true, false or null for each row of x",
    ({ labels, x }) =>
      labels === null || isList(labels, x.rows, (label) => label === null || label === Boolean(label)),
  ],
  size: [
    "null, or { name, values } with a finite number for each row of x in a Float64Array",
    ({ size, x }) => size === null || (isText(size?.name) && isNumbers(size.values, x.rows)),
  ],
  bugs: [
    "a count for each row of x in a Float64Array, above 0 just where the label is true",
    ({ bugs, labels, x }) =>
      bugs === undefined ||
      (isNumbers(bugs, x.rows) && bugs.every((one, i) => (labels?.[i] ? one > 0 : one === 0))),
  ],
  dates: [
    "{ name, values } with milliseconds since 1970 for each row of x in a Float64Array",
    ({ dates, x }) => dates === undefined || (isText(dates?.name) && isNumbers(dates.values, x.rows)),
  ],
  group: ["text", ({ group = "" }) => isText(group)],
  weights: [
    "a number from 0 up for each row of x, in a Float64Array",
    ({ weights, x }) =>
      weights === undefined || (isNumbers(weights, x.rows) && weights.every((one) => one >= 0)),
  ],
  missing: ["an Int32Array", ({ missing }) => missing === undefined || missing instanceof Int32Array],
  kept: ["a list of names", ({ kept = [] }) => isList(kept, null, isText)],
  notes: ["a list of texts", ({ notes }) => isList(notes, null, isText)],
};

/** Refuses a project that a caller made wrongly. It may carry fields of the caller's own. */
export function checkProject(project: object, option: string): void {
  const { name } = project as Project;
  const refuse = (problem: string): never => {
    throw new InputError(
      `The project ${isText(name) ? `${JSON.stringify(name)} ` : ""}in ${option} ${problem}`,
    );
  };
  const absent = Object.keys(RULES).filter((field) => !(field in project));
  for (const field of Object.keys(project)) {
    const meant = !Object.hasOwn(RULES, field) && nearestName(field, absent);
    if (meant) refuse(`has the unknown field ${JSON.stringify(field)}. Did you mean \`${meant}\`?`);
  }
  for (const [field, [accepts, holds]] of Object.entries(RULES)) {
    if (!holds(project as Project)) refuse(`is malformed: \`${field}\` must be ${accepts}.`);
  }
}

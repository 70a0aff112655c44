import { createHash } from "node:crypto";
import { InputError } from "../base/errors.js";
import { concat } from "../math/vector.js";
import { describeProject, type Project } from "../tables/project.js";
import type { StudyFile } from "./evaluate-result.js";

/** A project as a study holds it: described, and packed for the workers. */
export type StudyProject = StudyFile & { readonly data: Project; readonly bytes: Uint8Array };

type Header = {
  readonly metrics: readonly string[];
  readonly kept: readonly string[];
  readonly size: string | null;
  readonly weighted: boolean;
  readonly rows: number;
  readonly counted?: true | undefined;
  readonly dates?: string | undefined;
  /** Only with dates, where a missing cell must not take its value from later rows. */
  readonly missing?: number | undefined;
};

const UNLABELLED = 2;
const DOUBLE = Float64Array.BYTES_PER_ELEMENT;

const bytesOf = ({ buffer, byteOffset, byteLength }: Float64Array): Uint8Array =>
  new Uint8Array(buffer, byteOffset, byteLength);

/** Doubles must start on a multiple of eight bytes, so others are copied. */
function doublesOf(bytes: Uint8Array): Float64Array {
  const { buffer, byteOffset, length } = bytes.byteOffset % DOUBLE === 0 ? bytes : new Uint8Array(bytes);
  return new Float64Array(buffer, byteOffset, length / DOUBLE);
}

/** A line of JSON, a byte for each label, then the metrics, sizes, weights, bugs, dates and missing cells as doubles. No names or paths. */
function pack({
  metrics,
  x,
  labels,
  size,
  weights,
  bugs,
  dates,
  missing: cells,
  kept = [],
}: Project): Uint8Array {
  const missing = dates && cells && Float64Array.from(cells);
  const header: Header = {
    metrics,
    kept,
    size: size?.name ?? null,
    weighted: !!weights,
    rows: x.rows,
    counted: bugs && true,
    dates: dates?.name,
    missing: missing?.length,
  };
  const top = Buffer.concat([
    Buffer.from(`${JSON.stringify(header)}\n`),
    new Uint8Array(labels!.map((label) => (label === null ? UNLABELLED : Number(label)))),
  ]);
  const doubles = [x.data, size?.values, weights, bugs, dates?.values, missing].filter((values) => !!values);
  // It starts so far into its buffer that `unpack` can read the doubles where they lie.
  const padding = new Uint8Array(-top.length & (DOUBLE - 1));
  return concat(padding, top, ...doubles.map(bytesOf)).subarray(padding.length);
}

export function unpack(name: string, bytes: Uint8Array): Project {
  const start = bytes.indexOf("\n".charCodeAt(0)) + 1;
  const { metrics, kept, size, weighted, rows, counted, dates, missing } = JSON.parse(
    new TextDecoder().decode(bytes.subarray(0, start)),
  ) as Header;
  const numbers = doublesOf(bytes.subarray(start + rows));
  let used = 0;
  const next = (length: number): Float64Array => numbers.subarray(used, (used += length));
  const columns = {
    x: { rows, columns: metrics.length, data: next(rows * metrics.length) },
    size: size === null ? null : { name: size, values: next(rows) },
    ...(weighted && { weights: next(rows) }),
    ...(counted && { bugs: next(rows) }),
    ...(dates !== undefined && { dates: { name: dates, values: next(rows) } }),
    ...(missing !== undefined && { missing: Int32Array.from(next(missing)) }),
  };
  if (used !== numbers.length) throw new RangeError(`The data of ${name} does not match its header.`);
  return {
    name,
    path: null,
    metrics,
    kept,
    ...columns,
    ids: [],
    labels: Array.from(bytes.subarray(start, start + rows), (code) =>
      code === UNLABELLED ? null : code === 1,
    ),
    notes: [],
  };
}

export function studyProject(data: Project, name: string, project: string): StudyProject {
  if (!data.labels?.some((label) => label !== null)) {
    throw new InputError(
      `${describeProject(data)} has no labels, and a study needs them in every file. Name their column with --label.`,
    );
  }
  const bytes = pack(data);
  const hash = createHash("sha256").update(bytes).digest("hex");
  return {
    name,
    project,
    rows: data.x.rows,
    defective: data.labels.filter(Boolean).length,
    hash,
    // The same values, where the bytes hold them, so that a study keeps one copy.
    data: { ...data, x: unpack(name, bytes).x },
    bytes,
  };
}

export const fileOf = ({ name, project, rows, defective, hash }: StudyFile): StudyFile => ({
  name,
  project,
  rows,
  defective,
  hash,
});

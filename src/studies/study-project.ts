import { createHash } from "node:crypto";
import { InputError } from "../base/errors.js";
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
};

const UNLABELLED = 2;

const bytesOf = ({ buffer, byteOffset, byteLength }: Float64Array): Uint8Array =>
  new Uint8Array(buffer, byteOffset, byteLength);

/** A line of JSON, a byte for each label, then the metrics, sizes and weights as doubles. No names or paths. */
function pack({ metrics, x, labels, size, weights, kept = [] }: Project): Uint8Array {
  const header: Header = { metrics, kept, size: size?.name ?? null, weighted: !!weights, rows: x.rows };
  return Buffer.concat([
    Buffer.from(`${JSON.stringify(header)}\n`),
    new Uint8Array(labels!.map((label) => (label === null ? UNLABELLED : Number(label)))),
    ...[x.data, size?.values, weights].filter((values) => !!values).map(bytesOf),
  ]);
}

export function unpack(name: string, bytes: Uint8Array): Project {
  const start = bytes.indexOf("\n".charCodeAt(0)) + 1;
  const { metrics, kept, size, weighted, rows } = JSON.parse(
    new TextDecoder().decode(bytes.subarray(0, start)),
  ) as Header;
  // Copied, since doubles must start on a multiple of eight bytes.
  const numbers = new Float64Array(new Uint8Array(bytes.subarray(start + rows)).buffer);
  const cells = rows * metrics.length;
  if (numbers.length !== cells + (size === null ? 0 : rows) + (weighted ? rows : 0)) {
    throw new RangeError(`The data of ${name} does not match its header.`);
  }
  return {
    name,
    path: null,
    metrics,
    kept,
    x: { rows, columns: metrics.length, data: numbers.subarray(0, cells) },
    ids: [],
    labels: Array.from(bytes.subarray(start, start + rows), (code) =>
      code === UNLABELLED ? null : code === 1,
    ),
    size: size === null ? null : { name: size, values: numbers.subarray(cells, cells + rows) },
    ...(weighted && { weights: numbers.subarray(-rows) }),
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
    data,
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

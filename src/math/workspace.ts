import { readFileSync } from "node:fs";
import { assertMemory } from "../base/memory.js";
import { packageFile } from "../base/package.js";
import { Kernels, type Start } from "./kernels.js";

export type { Kernels };

type View = Float64Array | Int32Array | Uint8Array;

type ArrayType = {
  readonly prototype: View;
  readonly BYTES_PER_ELEMENT: number;
  new (buffer: ArrayBuffer, byteOffset: number, length: number): View;
};

type Layout = Readonly<Record<string, readonly [type: ArrayType, length: number]>>;

type Arrays<L extends Layout> = { readonly [Name in keyof L]: Extract<L[Name][0]["prototype"], View> };

/** Calls a `place…` kernel, which reserves its own structures from `start` on and gives their end. */
type Place<L extends Layout> = (
  kernels: Kernels,
  start: number,
  arrays: { readonly [Name in keyof L]: Start<Arrays<L>[Name]> },
) => number;

type Instance = { readonly buffer: ArrayBuffer; readonly kernels: Kernels };

const PAGE = 1 << 16;
const CACHE_LINE = 64;
const ADDRESSABLE = 2 ** 32 - 2 * PAGE;
const SMALLEST = 16 << 20;
const LARGEST_KEPT = 64 << 20;

let compiled: WebAssembly.Module | undefined;
let measuring: Instance | undefined;
const idle: Instance[] = [];

function instantiate(bytes: number): Instance {
  compiled ??= new WebAssembly.Module(readFileSync(packageFile("dist", "kernels.wasm")));
  const memory = new WebAssembly.Memory({ initial: Math.ceil(bytes / PAGE) });
  const { exports } = new WebAssembly.Instance(compiled, { env: { memory } });
  return { buffer: memory.buffer, kernels: new Kernels(exports as Record<string, () => number>) };
}

// Memory is never grown: that would detach live views, and slow every typed array in the process.
function acquire(bytes: number): Instance {
  const last = idle.pop();
  if (last && last.buffer.byteLength >= bytes) {
    new Uint8Array(last.buffer, 0, bytes).fill(0);
    return last;
  }
  assertMemory(bytes, "This method", ADDRESSABLE);
  // Pages that are never touched cost nothing, and room to spare saves a new memory for a slightly larger job.
  return instantiate(Math.max(bytes, bytes <= SMALLEST ? SMALLEST : LARGEST_KEPT));
}

/**
 * Lends `work` zeroed arrays that the SIMD kernels can reach. Copy out whatever must outlive the call.
 *
 * Keep hot loops in top-level functions, and add fields to `arrays` by assignment. V8 drops its optimised code
 * for a closure, or for the shape of a spread object, whenever the last one is collected.
 */
export function withWorkspace<L extends Layout, Result>(
  layout: L,
  work: (arrays: Arrays<L>, kernels: Kernels) => Result,
  place?: Place<L>,
): Result {
  let end = 0;
  const spans = Object.entries(layout).map(([name, [type, length]]) => {
    const byteOffset = end;
    end += roundUp(length * type.BYTES_PER_ELEMENT, CACHE_LINE);
    return [name, { type, byteOffset, length }] as const;
  });
  const starts = Object.fromEntries(spans) as unknown as Arrays<L>;
  const instance = acquire(place ? place((measuring ??= instantiate(PAGE)).kernels, end, starts) : end);
  try {
    place?.(instance.kernels, end, starts);
    const views = spans.map(([name, { type, byteOffset, length }]) => [
      name,
      new type(instance.buffer, byteOffset, length),
    ]);
    return work(Object.fromEntries(views) as Arrays<L>, instance.kernels);
  } finally {
    if (instance.buffer.byteLength <= LARGEST_KEPT) idle.push(instance);
  }
}

/** An array from `index` on, for a kernel. It costs less than a subarray. */
export function startAt(array: Start<Float64Array>, index: number): Start<Float64Array> {
  return { byteOffset: array.byteOffset + index * Float64Array.BYTES_PER_ELEMENT } as Float64Array;
}

/** The kernels take whole vectors, and at least one, so rows are padded with zeros to a multiple of the lanes. */
export function roundUp(length: number, multiple: number): number {
  return Math.max(1, Math.ceil(length / multiple)) * multiple;
}

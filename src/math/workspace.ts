import { readFileSync } from "node:fs";
import { assertMemory } from "../base/memory.js";
import { packageFile } from "../base/package.js";

/** The functions of `kernels/`, where their arguments are described. An array is passed as its `byteOffset`. */
export type Kernels = Readonly<Record<KernelName, (...args: number[]) => number>>;

type KernelName =
  | "multiplyTransposed"
  | "addSymmetricProduct"
  | "addRows"
  | "scaleColumns"
  | "exponentiate"
  | "addToHistogram"
  | "subtract"
  | "findSplit"
  | "addBootstrap"
  | "markWeighted"
  | "listRows"
  | "splitSet"
  | "makeKeys"
  | "addLeaves"
  | "boundRows"
  | "findNearest"
  | "sumQuadratics"
  | "addMoments"
  | "listDoubtful";

type ArrayType = {
  readonly BYTES_PER_ELEMENT: number;
  new (buffer: ArrayBuffer, byteOffset: number, length: number): ArrayBufferView;
};

type Layout = Readonly<Record<string, readonly [type: ArrayType, length: number]>>;

export type Arrays<L extends Layout> = {
  readonly [Name in keyof L]: L[Name][0] extends { readonly prototype: infer View } ? View : never;
};

type Instance = { readonly buffer: ArrayBuffer; readonly kernels: Kernels };

const PAGE = 1 << 16;
const CACHE_LINE = 64;
const ADDRESSABLE = 2 ** 32 - 2 * PAGE;
const SMALLEST = 16 << 20;
const LARGEST_KEPT = 64 << 20;

let compiled: WebAssembly.Module | undefined;
const idle: Instance[] = [];

// Memory is never grown: that would detach live views, and slow every typed array in the process.
function acquire(bytes: number): Instance {
  const last = idle.pop();
  if (last && last.buffer.byteLength >= bytes) {
    new Uint8Array(last.buffer, 0, bytes).fill(0);
    return last;
  }
  assertMemory(bytes, "This method", ADDRESSABLE);
  compiled ??= new WebAssembly.Module(readFileSync(packageFile("dist", "kernels.wasm")));
  const memory = new WebAssembly.Memory({ initial: Math.ceil(Math.max(bytes, SMALLEST) / PAGE) });
  const { exports } = new WebAssembly.Instance(compiled, { env: { memory } });
  return { buffer: memory.buffer, kernels: exports as Kernels };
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
): Result {
  let end = 0;
  const places = Object.entries(layout).map(([name, [type, length]]) => {
    const start = end;
    end += roundUp(length * type.BYTES_PER_ELEMENT, CACHE_LINE);
    return { name, type, start, length };
  });
  const instance = acquire(end);
  try {
    const views = places.map(({ name, type, start, length }) => [
      name,
      new type(instance.buffer, start, length),
    ]);
    return work(Object.fromEntries(views) as Arrays<L>, instance.kernels);
  } finally {
    if (instance.buffer.byteLength <= LARGEST_KEPT) idle.push(instance);
  }
}

/** The kernels take whole vectors, and at least one, so rows are padded with zeros to a multiple of the lanes. */
export function roundUp(length: number, multiple: number): number {
  return Math.max(1, Math.ceil(length / multiple)) * multiple;
}

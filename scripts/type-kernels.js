// Writes src/math/kernels.ts, TypeScript's door to the kernels, from their AssemblyScript signatures.
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const read = (name) => readFileSync(new URL(`../kernels/${name}.ts`, import.meta.url), "utf8");

const ARRAYS = { Doubles: "Float64Array", Ints: "Int32Array", Bytes: "Uint8Array" };
const SCALARS = { u32: "number", i32: "number", f64: "number", bool: "boolean", void: "void" };

function typeOf(type) {
  if (type in ARRAYS) return `Start<${ARRAYS[type]}>`;
  if (type in SCALARS) return SCALARS[type];
  throw new Error(
    `A kernel's signature cannot use ${type}. Name an array's items, as kernels/memory.ts does.`,
  );
}

function methodOf(name, source) {
  const [, list, result] = source.match(new RegExp(`export function ${name}\\(([^)]*)\\): (\\w+)`));
  const parameters = [...list.matchAll(/(\w+): (\w+)/g)];
  const fields = parameters.map(([, key, type]) => `${key}: ${typeOf(type)}`).join("; ");
  const values = parameters.map(([, key, type]) =>
    type in ARRAYS ? `a.${key}.byteOffset` : `${type === "bool" ? "+" : ""}a.${key}`,
  );
  const call = `this.wasm.${name}!(${values.join(", ")})${result === "bool" ? " !== 0" : ""}`;
  const body = result === "void" ? call : `return ${call}`;
  return `  ${name}(${fields && `a: { ${fields} }`}): ${typeOf(result)} { ${body}; }`;
}

export function kernelsModule() {
  const methods = [...read("index").matchAll(/export \{([^}]*)\} from "\.\/(.*)"/g)].flatMap(
    ([, names, file]) => names.match(/\w+/g).map((name) => methodOf(name, read(file))),
  );
  return `// Written by scripts/type-kernels.js. The functions in kernels/ describe their arguments.

/** An array of a workspace, or a place in one. */
export type Start<View extends Float64Array | Int32Array | Uint8Array> = Pick<View, "byteOffset" | typeof Symbol.toStringTag>;

/** Arguments go by name, so none can take another's place. */
export class Kernels {
  constructor(private readonly wasm: Readonly<Record<string, (...values: number[]) => number>>) {}
${methods.join("\n")}
}
`;
}

if (process.argv[1] === fileURLToPath(import.meta.url))
  writeFileSync(new URL("../src/math/kernels.ts", import.meta.url), kernelsModule());

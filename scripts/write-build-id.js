// One version number spans many commits, so caches, kept trials and Redis workers go by this hash instead.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";

const filesIn = (folder, pattern) =>
  readdirSync(folder)
    .filter((name) => pattern.test(name))
    .toSorted()
    .map((name) => `${folder}/${name}`);

/** Hashes all that computes: the bundle, the kernels, the grammars, the shipped models and the libraries' versions. */
export function writeBuildId(path) {
  const files = [
    ...filesIn("dist", /\.(js|wasm)$/),
    ...filesIn("dist/grammars", /\.wasm$/),
    ...filesIn("corpus", /\.(json|csv)$/),
    "package-lock.json",
  ];
  const hash = createHash("sha256");
  for (const file of files) hash.update(`${file}\0`).update(readFileSync(file));
  writeFileSync(path, hash.digest("hex").slice(0, 16));
}

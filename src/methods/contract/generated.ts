import { fromRows } from "../../math/matrix.js";
import { seededRandom } from "../../math/random.js";
import type { Project } from "../../tables/project.js";

/** A project from rows of numbers. The first metric is its size. */
export function projectOf(
  name: string,
  rows: readonly (readonly number[])[],
  labels: Project["labels"],
  metrics: readonly string[] = rows[0]!.map((_, j) => (j === 0 ? "loc" : `m${j}`)),
): Project {
  return {
    name,
    path: null,
    metrics,
    x: fromRows(rows),
    ids: rows.map((_, i) => `${name}-${i + 1}`),
    labels,
    size: { name: metrics[0]!, values: Float64Array.from(rows, (row) => row[0]!) },
    notes: [],
  };
}

/** Skewed, correlated counts, where large modules are more often defective. The name is the seed. */
export function generatedProject(
  name: string,
  { rows = 120, columns = 6 }: { readonly rows?: number; readonly columns?: number } = {},
): Project {
  const random = seededRandom(name);
  const bell = (): number => (random() + random() + random() - 1.5) * 2;
  const scale = 2.5 + random();
  const latent = Array.from({ length: rows }, bell);
  const x = latent.map((z) =>
    Array.from({ length: columns }, (_, j) =>
      Math.round(Math.exp(scale - j / 4 + z + (0.2 + j / 8) * bell())),
    ),
  );
  const labels = latent.map((z) => z + bell() > 0.9);
  return projectOf(name, x, labels);
}

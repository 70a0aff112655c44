// node bench/source-distance.js [FAMILY...]
// Does the distance of `inspect --target` predict how well a source ranks the target? docs/accuracy.md has the answer.
import { readFileSync } from "node:fs";
import Papa from "papaparse";
import { evaluate, inspect, readProjects } from "../dist/index.js";
import { sharedPath } from "./harness.js";

const FAMILIES = ["jureczko62", "mdp12", "nasa", "aeeem", "softlab", "relink"];
const manifest = sharedPath("data", "manifest.csv");
const listed = Papa.parse(readFileSync(manifest, "utf8"), { header: true, skipEmptyLines: true }).data;

const mean = (values) => values.reduce((total, value) => total + value, 0) / values.length;

/** Kendall's tau: 1 when the nearer of two sources is always the better one, and 0 when it tells nothing. */
function nearerIsBetter(sources) {
  const pairs = sources.flatMap((a, i) => sources.slice(i + 1).map((b) => [a, b]));
  return mean(pairs.map(([a, b]) => Math.sign(b.distance - a.distance) * Math.sign(a.auc - b.auc)));
}

async function measure(family) {
  const files = listed.filter(({ families }) => families.split(" ").includes(family));
  const paths = await readProjects(files.map(({ file }) => sharedPath("data", file)));
  const pairs = await evaluate({ paths, manifest, protocol: "pairs" });
  const pooled = await evaluate({ paths, manifest });
  const [{ method, auc: pooledAuc }, { auc: sizeAuc }] = pooled.summary;
  const targets = [];
  for (const target of paths) {
    const own = pairs.results.filter((result) => result.method === method && result.target === target.name);
    const aucs = new Map(own.map(({ source, auc }) => [source, auc]));
    const { nearest } = await inspect({ paths: paths.filter(({ name }) => aucs.has(name)), target });
    targets.push(nearest.sources.map(({ name, distance }) => ({ distance, auc: aucs.get(name) })));
  }
  const aucOf = (pick) => mean(targets.map((sources) => mean(pick(sources).map(({ auc }) => auc))));
  const singles = [(sources) => sources.slice(0, 1), (sources) => sources, (sources) => sources.slice(-1)];
  const aucs = [...singles.map(aucOf), pooledAuc, sizeAuc].map((auc) => auc.toFixed(3));
  return [family, targets.length, mean(targets.map(nearerIsBetter)).toFixed(2), ...aucs];
}

const printRow = (cells) => console.log(`| ${cells.join(" | ")} |`);
const header = ["Family", "Targets", "Tau", "Nearest", "Average", "Farthest", "All pooled", "Size"];
printRow(header);
printRow(header.map(() => "---"));
for (const family of process.argv.length > 2 ? process.argv.slice(2) : FAMILIES)
  printRow(await measure(family));

// The tables of what a few labelled rows of the target add, and how far its uncertainty can be trusted.
import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import { predict, readProjects, train } from "../../dist/index.js";
import { filesOf, inTurn, mean, study } from "./families.js";

const FAMILIES = ["jureczko15", "mdp12", "aeeem", "relink", "softlab", "nasa-paper"];
const COUNTS = [20, 50, 200];
/** Spread evenly over a family's targets, and rounded up. */
const DRAWS = 30;
const CONFIDENCE = 0.9;

const rowOf = ({ x }, i) => x.data.subarray(i * x.columns, (i + 1) * x.columns);

function subset(project, rows) {
  const pick = (values) => rows.map((i) => values[i]);
  const { name, metrics, x, size } = project;
  const data = Float64Array.from(rows.flatMap((i) => [...rowOf(project, i)]));
  return {
    name,
    path: null,
    metrics,
    x: { rows: rows.length, columns: x.columns, data },
    ids: pick(project.ids),
    labels: pick(project.labels),
    size: { name: size.name, values: Float64Array.from(pick(size.values)) },
    notes: [],
  };
}

/** Random known rows, and the rest without copies of them. Null if either lacks a class. */
function drawKnown(project, count, generator) {
  const picked = new Set();
  while (picked.size < count) picked.add(uniformInt(generator, 0, project.x.rows - 1));
  const seen = new Set([...picked].map((i) => rowOf(project, i).join()));
  const rest = [...project.ids.keys()].filter((i) => !seen.has(rowOf(project, i).join()));
  const [known, target] = [[...picked], rest].map((rows) => subset(project, rows));
  return [known, target].every(({ labels }) => new Set(labels).size === 2) ? { known, target } : null;
}

async function measureDraw(source, model, { known, target }) {
  const accuracyOf = async (options) => (await predict({ target, ...options })).accuracy;
  const aucOf = async (options) => (await accuracyOf(options)).method.measures.auc;
  const both = await accuracyOf({ source, known, confidence: CONFIDENCE });
  return {
    size: both.size.measures.auc,
    sources: await aucOf({ model }),
    rows: await aucOf({ source: known }),
    plainRows: await aucOf({ source: known, method: "rank-logistic" }),
    both: both.method.measures.auc,
    brier: both.calibration.brier,
    calibrationError: both.calibration.error,
    ...both.coverage,
  };
}

const meansOf = (records) =>
  Object.fromEntries(Object.keys(records[0]).map((key) => [key, mean(records.map((record) => record[key]))]));

/** The default method's means with `count` known rows, over the targets of twice as many rows. Null if none. */
async function measureFamily(family, count) {
  const files = filesOf(family);
  const projects = await readProjects(files.map(({ path }) => path));
  const targets = [...projects.keys()].filter((i) => projects[i].x.rows >= 2 * count);
  const generator = xoroshiro128plus(42);
  const records = [];
  for (const at of targets) {
    const source = projects.filter((_, i) => files[i].project !== files[at].project);
    const { model } = await train({ source, target: projects[at] });
    for (let left = Math.ceil(DRAWS / targets.length); left > 0;) {
      const draw = drawKnown(projects[at], count, generator);
      if (!draw) continue;
      records.push(await measureDraw(source, model, draw));
      left--;
    }
  }
  return records.length > 0 ? meansOf(records) : null;
}

/** The means of each family that has a target long enough, and the mean of those. */
export async function measureKnownRows(count) {
  const results = await inTurn(FAMILIES, async (family) => [family, await measureFamily(family, count)]);
  const families = results.filter(([, means]) => means);
  return { count, families, overall: meansOf(families.map(([, means]) => means)) };
}

let measured;
const measureAll = () => (measured ??= inTurn(COUNTS, measureKnownRows));

const RANKINGS = {
  "Sources and rows": "both",
  "Sources alone": "sources",
  "Rows alone": "rows",
  "`size`": "size",
};

const aucsOf = (means) => Object.values(RANKINGS).map((key) => means[key]);

export async function knownRowsTable() {
  const rows = (await measureAll()).map(({ count, overall }) => [`${count}`, ...aucsOf(overall)]);
  return [["Known rows", ...Object.keys(RANKINGS)], ...rows];
}

export async function knownRowsByFamilyTable() {
  const rows = (await measureAll()).flatMap(({ count, families }) =>
    families.map(([family, means]) => [`${count}`, family, ...aucsOf(means), means.plainRows]),
  );
  return [["Known rows", "Family", ...Object.keys(RANKINGS), "Rows alone, `rank-logistic`"], ...rows];
}

export async function uncertaintyTable() {
  const options = { confidence: CONFIDENCE };
  const unaided = await inTurn(FAMILIES, async (family) => (await study(family, options)).summary[0]);
  const aided = (await measureAll()).map(({ count, families }) => [
    count,
    families.map(([, means]) => means),
  ]);
  const pooled = await study("nasa-paper", { ...options, protocol: "pairs-pooled" });
  const measures = {
    "Brier score": "brier",
    "Calibration error": "calibrationError",
    "Defective covered": "defectiveCoverage",
    "Clean covered": "cleanCoverage",
    Unsure: "unsure",
  };
  const rows = [[0, unaided], ...aided, ["Four fifths, NASA pairs", [pooled.summary[0]]]].map(
    ([count, families]) => [
      `${count}`,
      ...Object.values(measures).map((key) => mean(families.map((means) => means[key]))),
      Math.min(...families.flatMap((means) => [means.defectiveCoverage, means.cleanCoverage])),
    ],
  );
  return [["Known rows", ...Object.keys(measures), "Worst family and class"], ...rows];
}

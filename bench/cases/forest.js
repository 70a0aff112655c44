// `predict --method random-forest` against LightGBM's forest, 50 trees each, on about 60,000 × 65: whole processes.
// In the JIRA data, ActiveMQ and Groovy are the target, and the other projects the source.
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Papa from "papaparse";
import { generateTable } from "../generate-table.js";
import { checkoutPath, figure, inTurns, scratchFolder, timeFaultcast, timePeer } from "../harness.js";
import { jiraFolder } from "../jira.js";

/** Pools files into a table of numbers alone, with the label last, as the peer needs. */
function pool(name, paths, label) {
  const rows = paths.flatMap((path) => Papa.parse(readFileSync(path, "utf8").trim(), { header: true }).data);
  const metrics = Object.keys(rows[0]).filter((key, j) => j > 0 && !/bug(Count)?$/i.test(key));
  const labels = rows.map((row) => Number(/^(1|true)$/i.test(row[label])));
  const data = rows.map((row, i) => [...metrics.map((key) => row[key]), labels[i]]);
  const path = join(scratchFolder(), `${name}.csv`);
  writeFileSync(path, Papa.unparse({ fields: [...metrics, "bug"], data }, { newline: "\n" }));
  return { path, labels };
}

/** The share of pairs of a defective and a clean row that the scores put in order. A tie counts half. */
function auc(labels, scores) {
  const [clean, defective] = [0, 1].map((label) => scores.filter((_, i) => labels[i] === label));
  let ordered = 0;
  for (const high of defective) for (const low of clean) ordered += (Math.sign(high - low) + 1) / 2;
  return ordered / clean.length / defective.length;
}

function* compare(table, source, target) {
  for (const depth of [8, 20]) {
    const name = `Forest, ${table}, depth ${depth}`;
    const method = ["--method", "random-forest", "--set", `depth=${depth}`, "--format", "json"];
    const script = checkoutPath("bench", "peers", "forest_lightgbm.py");
    const [ours, peer] = inTurns(
      () => timeFaultcast(["predict", "--source", source.path, "--target", target.path, ...method]),
      () =>
        timePeer("python", [script, source.path, target.path, `${depth}`], { env: { OMP_NUM_THREADS: "2" } }),
    );
    const modules = JSON.parse(ours.stdout).modules.sort((a, b) => a.row - b.row);
    const peerAuc = auc(target.labels, peer.stdout.trim().split("\n").map(Number));
    yield figure(`${name}: faultcast`, ours.seconds, "s");
    yield figure(`${name}: LightGBM`, peer.seconds, "s");
    yield figure(`${name}: speed against LightGBM`, peer.seconds / ours.seconds, "times", { atLeast: 1.5 });
    yield figure(`${name}: LightGBM's AUC`, peerAuc, "");
    yield figure(
      `${name}: faultcast's AUC`,
      auc(
        target.labels,
        modules.map(({ score }) => score),
      ),
      "",
    );
  }
}

export default function* () {
  const generated = (name, rows, seed) =>
    pool(name, [generateTable(scratchFolder(), { rows, columns: 65, seed })], "bug");
  yield* compare("generated", generated("source", 60_000, 1), generated("target", 13_000, 2));

  const folder = jiraFolder();
  const releases = (ofTarget) =>
    readdirSync(folder)
      .filter((file) => file.endsWith(".csv") && /^(activemq|groovy)/.test(file) === ofTarget)
      .sort()
      .map((file) => join(folder, file));
  yield* compare(
    "JIRA",
    pool("source", releases(false), "RealBug"),
    pool("target", releases(true), "RealBug"),
  );
}

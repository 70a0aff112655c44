// Every job on tables, through the command and the library, on small and on large generated projects.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { generateTable } from "../generate-table.js";
import { checkoutPath, scratchFolder } from "../harness.js";
import { timeDoors } from "../time-doors.js";

const RELEASES = ["shop-1.0", "shop-2.0", "till-1.0", "till-2.0"];
const PROTOCOLS = ["leave-one-project-out", "next-release", "within", "forward"];

const OWN_MODULE = checkoutPath("bench", "own-method.js");

/** Results of five methods, as if from papers. */
const resultsOn = (targets) =>
  Array.from({ length: 5 * targets }, (_, i) => ({
    method: `method ${i % 5}`,
    target: `project ${Math.floor(i / 5)}`,
    auc: 0.7 + Math.sin(i) / 5,
  }));

function jobsOn(rows) {
  const folder = scratchFolder();
  const paths = RELEASES.map((name, seed) => generateTable(folder, { rows, seed, name, dated: true }));
  const [source, target] = [paths[0], paths[2]];
  const unlabelled = generateTable(folder, { rows, seed: 4, labelled: false });
  const [labels, model] = [join(folder, "buggy.txt"), join(folder, "model.json")];
  writeFileSync(labels, Array.from({ length: rows / 10 }, (_, i) => `module${10 * i}\n`).join(""));
  const scores = Array.from({ length: rows }, (_, i) => Math.sin(i));
  const defective = scores.map((score, i) => score + Math.sin(3 * i) > 1);
  return [
    { title: "inspect", call: "inspect", options: { paths, target } },
    { title: "predict with no source", call: "predict", options: { target: unlabelled } },
    { title: "predict", call: "predict", options: { source, target } },
    {
      title: "predict from a list of labels",
      call: "predict",
      options: { source: unlabelled, labels, target },
    },
    { title: "predict with importance", call: "predict", options: { source, target, importance: true } },
    { title: "predict with hdp", call: "predict", options: { source, target, method: "hdp" } },
    { title: "train", call: "train", options: { source, out: model } },
    ...PROTOCOLS.map((protocol) => ({ title: protocol, call: "evaluate", options: { paths, protocol } })),
    {
      title: "ten bootstrap samples",
      call: "evaluate",
      options: { paths, protocol: "bootstrap", repeats: 10 },
    },
    { title: "evaluate with a module", call: "evaluate", options: { paths, method: OWN_MODULE } },
    { title: "measure", call: "measure", options: { defective, scores } },
    { title: "compare", call: "compare", options: { results: resultsOn(rows / 100) } },
  ];
}

export default function* () {
  const fixed = [
    { title: "methods", call: "methods", options: {} },
    { title: "data", call: "data", options: { action: "list" } },
    { title: "checkMethod", call: "checkMethod", options: { method: OWN_MODULE } },
  ];
  yield* timeDoors("No table", () => fixed);
  for (const rows of [1000, 100_000]) {
    const jobs = jobsOn(rows);
    yield* timeDoors(`${rows.toLocaleString("en")} rows`, () => jobs);
  }
}

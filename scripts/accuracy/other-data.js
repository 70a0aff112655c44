// The tables of data that is unlike the sources: other metrics, no source at all, and commits.
import { join } from "node:path";
import { data, evaluate, predict } from "../../dist/index.js";
import { inTurn, mean, pathsOf } from "./families.js";
import { FAMILIES } from "./no-labels.js";

const aucOf = ({ accuracy }) => accuracy.method.measures.auc;

/** The first family is the sources, and each file of the second is a target. */
const CROSSINGS = [
  ["nasa", "jureczko15"],
  ["jureczko15", "nasa"],
  ["aeeem", "mdp12"],
  ["mdp12", "aeeem"],
  ["softlab", "relink"],
  ["relink", "softlab"],
];

const WITHOUT_SOURCE = ["anchored-ranks", "size", "cla", "clami", "spectral"];

export async function otherMetricsTable() {
  const rows = await inTurn(CROSSINGS, async ([from, to]) => {
    const onTargets = (options) => inTurn(pathsOf(to), (target) => predict({ target, ...options }));
    const paired = await onTargets({ source: pathsOf(from), method: "hdp" });
    const alone = await inTurn(WITHOUT_SOURCE, (method) => onTargets({ method }));
    const matched = paired.filter(({ details }) => details.matchedSources > 0).length;
    return [
      `${from} → ${to}`,
      `${matched} of ${paired.length}`,
      ...[paired, ...alone].map((own) => mean(own.map(aucOf))),
    ];
  });
  const means = rows[0].slice(2).map((_, j) => mean(rows.map((row) => row[j + 2])));
  return [
    [
      "Sources → targets",
      "Paired",
      "`hdp`",
      "No source",
      ...WITHOUT_SOURCE.slice(1).map((name) => `\`${name}\``),
    ],
    ...rows,
    ["**Mean**", "", ...means],
  ];
}

export async function noSourceTable() {
  const rows = await inTurn([...FAMILIES, "nasa-paper"], async (family) => {
    const results = await inTurn(pathsOf(family), (target) => predict({ target }));
    return [
      family,
      mean(results.map(aucOf)),
      mean(results.map(({ accuracy }) => accuracy.size.measures.auc)),
    ];
  });
  return [
    ["Family", "No source", "`size`"],
    ...rows,
    ["**Mean**", ...[1, 2].map((j) => mean(rows.map((row) => row[j])))],
  ];
}

export async function commitsTable() {
  const { folder } = await data({ action: "fetch", name: "commits" });
  const methods = ["anchored-ranks", "rank-logistic", "size"];
  const { files, results, summary } = await evaluate({
    paths: folder,
    manifest: join(folder, "manifest.csv"),
    method: methods,
  });
  const aucs = (rows) => methods.map((method) => rows.find((row) => row.method === method).auc);
  return [
    ["Target", "Commits", "`anchored-ranks`", "`rank-logistic`", "Lines added"],
    ...files.map(({ name, project, rows }) => [
      project,
      rows.toLocaleString("en"),
      ...aucs(results.filter(({ target }) => target === name)),
    ]),
    ["**Mean**", "", ...aucs(summary)],
  ];
}

// Scores the built-in fix rule on commit messages that people labelled.
//
//   git clone https://github.com/evidencebp/commit-classification
//   node scripts/score-fix-rule.js commit-classification [--development]
//
// Each set is halved by a hash of its commits' ids. Work on the rule with --development, which scores one half.
// The docs report the other, so do not read its messages.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import Papa from "papaparse";
import { bundle } from "../test/support/bundle.js";

/** Levin and Yehudai's messages come from `git format-patch`, with a hyphen for each line end. */
const fromPatch = (text) =>
  text
    .replace(/^\[PATCH[^\]]*\]\s*/, "")
    .replaceAll(/(?<=\S)- /g, " ")
    .replaceAll("--", "\n\n")
    .replace(/-$/, "");

const SETS = [
  { file: "train/stas_labeling2.csv", column: "original_label", restore: fromPatch },
  { file: "repo2018_test.csv", column: "Is_Corrective" },
  { file: "random_batch_18_nov_2020.csv", column: "Is_Corrective" },
];

/** Levin and Yehudai's classes are corrective, adaptive and perfective. */
const LABELS = { true: true, false: false, c: true, a: false, p: false };

const isHeldOut = (commit) => createHash("sha256").update(commit).digest()[0] % 2 === 1;

function readSet(folder, { file, column, restore = (text) => text }, heldOut) {
  const rows = Papa.parse(readFileSync(join(folder, "data", file), "utf8"), { header: true }).data;
  return rows.flatMap((row) => {
    const isFix = LABELS[row[column]?.trim().toLowerCase()];
    if (isFix === undefined || isHeldOut(row.commit) !== heldOut) return [];
    // As git does, take the first paragraph for the subject.
    const [subject, ...body] = restore(row.message)
      .trim()
      .split(/\r?\n\s*\n/);
    return [{ subject: subject.replaceAll(/\s*\n/g, " "), body: body.join("\n\n"), isFix }];
  });
}

function score(messages, rule) {
  const flagged = messages.filter(({ subject, body }) => rule(subject, body));
  const right = flagged.filter(({ isFix }) => isFix).length;
  const fixes = messages.filter(({ isFix }) => isFix).length;
  return `${right}/${flagged.length} = ${(right / flagged.length).toFixed(3)}, ${right}/${fixes} = ${(right / fixes).toFixed(3)}`;
}

const { values, positionals } = parseArgs({
  options: { development: { type: "boolean" } },
  allowPositionals: true,
});
if (positionals.length !== 1) {
  console.error("Give the folder of a clone of evidencebp/commit-classification.");
  process.exit(2);
}
const { fixRule } = await import(bundle("fix-rule", 'export * from "./src/repository/history/fixes.ts";'));
const rows = SETS.map((set) => {
  const messages = readSet(positionals[0], set, !values.development);
  return {
    set: set.file,
    messages: messages.length,
    "built-in: precision, recall": score(messages, fixRule()),
    'any "fix" or "bug"': score(messages, fixRule("fix|bug")),
  };
});
console.table(rows);

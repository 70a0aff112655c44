// Two years of made-up work on the same amount of code, for timing a history of any length.
import { execFileSync } from "node:child_process";
import { scratchFolder } from "./harness.js";

const [FILES, FUNCTIONS] = [100, 20];

const data = (text) => `data ${text.length}\n${text}\n`;

const textOf = (file, limits) =>
  limits
    .map(
      (limit, i) =>
        `export function total${file}_${i}(items) {\n  let sum = ${i};\n  for (const item of items) {\n` +
        `    if (item.price > ${limit}) sum += item.price * ${file};\n  }\n  return sum;\n}\n`,
    )
    .join("\n");

/** A repository of about this many commits. Every fifth merges two branches that both edited one file. */
export function generatedHistory(commits) {
  const files = Array.from({ length: FILES }, () => Array.from({ length: FUNCTIONS }, () => 0));
  const stream = [];
  const commit = (parents, message, changed) => {
    const mark = stream.length + 1;
    const time = 1.5e9 + Math.round((mark / commits) * 700 * 86_400);
    stream.push(
      `commit refs/heads/main\nmark :${mark}\ncommitter Author${mark % 17} <bench@example.com> ${time} +0000\n${data(message)}` +
        parents.map((parent, i) => `${i === 0 ? "from" : "merge"} :${parent}\n`).join("") +
        changed
          .map(([file, limits]) => `M 100644 inline src/part${file}.js\n${data(textOf(file, limits))}`)
          .join(""),
    );
    return mark;
  };

  let tip = commit([], "Start", [...files.entries()]);
  for (let round = 1; stream.length < commits; round++) {
    const [shared, other] = [Math.PI, Math.E].map((step) => Math.floor(FILES * ((round * step) % 1)));
    const [first, second] = [round % FUNCTIONS, (round + 7) % FUNCTIONS];
    const side = commit([tip], `Fix the limit in case ${round}`, [
      [shared, files[shared].with(first, round)],
    ]);
    tip = commit([tip], `Raise a limit to ${round}`, [[shared, files[shared].with(second, round)]]);
    files[shared] = files[shared].with(first, round).with(second, round);
    tip = commit([tip, side], `Merge branch 'case-${round}'`, [[shared, files[shared]]]);
    for (const unit of [first, second]) {
      files[other] = files[other].with(unit, -round);
      tip = commit([tip], `Lower a limit to ${-round}`, [[other, files[other]]]);
    }
  }

  const cwd = scratchFolder();
  execFileSync("git", ["init", "--quiet", "--initial-branch=main"], { cwd });
  execFileSync("git", ["fast-import", "--quiet"], { cwd, input: stream.join("") });
  execFileSync("git", ["reset", "--quiet", "--hard"], { cwd });
  return cwd;
}

import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { parseArgs } from "node:util";
import { exclusionByText, exclusionsByPath } from "../../src/repository/code/exclusions.js";
import { findUnits } from "../../src/repository/code/find-functions.js";
import { languageOf } from "../../src/repository/code/languages.js";
import { YEAR } from "../../src/repository/commit.js";
import { fixRule } from "../../src/repository/history/fixes.js";
import { listFiles, readTexts } from "../../src/repository/source-files.js";
import { lacksBody, lineOfName, logicLines, ownCode } from "./logic-lines.js";

const LIZARD_SECONDS = 60;
const LIZARD_BATCH = 40;

const { values: flags, positionals: repositories } = parseArgs({
  allowPositionals: true,
  options: {
    ending: { type: "string", multiple: true },
    lizard: { type: "string", default: "lizard" },
    misses: { type: "boolean" },
  },
});

const git = (repository, ...args) =>
  execFileSync("git", ["-C", repository, "-c", "core.quotePath=false", ...args], {
    encoding: "utf8",
    maxBuffer: 2 ** 30,
  });

const isMeasured = (path) =>
  languageOf(path) &&
  exclusionsByPath(path).length === 0 &&
  (flags.ending?.includes(extname(path).slice(1)) ?? true);

const holds = (units, line) =>
  units.some(({ spans }) => spans.some(([first, last]) => first <= line && line <= last));

const miss = (text) => flags.misses && console.log(`  ${text}`);

/** A version of a file with its units, or undefined if it is generated or the like. */
async function readVersion(path, text) {
  if (exclusionByText(text, languageOf(path))) return undefined;
  const { units = [] } = await findUnits(text, languageOf(path));
  return { text, units, code: ownCode(text, languageOf(path)) };
}

/** The lines that a commit removed or replaced, in its parent, and those that it only added, in itself. */
function changedLines(repository, commit, path) {
  const sides = new Map([`${commit}^`, commit].map((version) => [version, []]));
  const diff = git(repository, "diff", "-U0", "-w", `${commit}^`, commit, "--", `:(literal)${path}`);
  for (const [, from, removed = 1, to, added = 1] of diff.matchAll(
    /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))?/gm,
  )) {
    const [version, start, length] = removed > 0 ? [`${commit}^`, from, removed] : [commit, to, added];
    sides.get(version).push(...Array.from({ length }, (_, i) => Number(start) + i));
  }
  return [...sides].filter(([, lines]) => lines.length > 0);
}

/** For each line of logic that a commit changed in an existing file, whether a unit holds it. */
async function reachOfCommit(repository, commit) {
  const inside = [];
  const paths = git(
    repository,
    "diff-tree",
    "-r",
    "-z",
    "--name-only",
    "--no-commit-id",
    "--diff-filter=M",
    commit,
  );
  for (const path of paths.split("\0").filter(isMeasured)) {
    for (const [version, lines] of changedLines(repository, commit, path)) {
      const file = await readVersion(path, git(repository, "show", `${version}:${path}`));
      if (!file) continue;
      const logic = logicLines(file.code, languageOf(path));
      for (const line of lines.filter((each) => logic[each - 1])) {
        inside.push(holds(file.units, line));
        if (!inside.at(-1))
          miss(`${version.slice(32)} ${path}:${String(line)}: ${file.text.split("\n")[line - 1].trim()}`);
      }
    }
  }
  return inside;
}

async function reachOfFixes(repository) {
  const since = Number(git(repository, "log", "-1", "--format=%ct")) - YEAR;
  const isFix = fixRule();
  const fixes = [];
  for (const entry of git(
    repository,
    "log",
    "-z",
    "--no-merges",
    `--since=${since}`,
    "--format=%H%n%s%n%b",
  ).split("\0")) {
    const [commit, subject, ...body] = entry.split("\n");
    if (commit && isFix(subject, body.join("\n"))) fixes.push(await reachOfCommit(repository, commit));
  }
  return fixes.filter((lines) => lines.length > 0);
}

/** Lizard never ends on some files, so it gets a few at a time, and a time limit. */
function runLizard(folder, copies) {
  let output = "";
  for (let start = 0; start < copies.length; start += LIZARD_BATCH) {
    const batch = copies.slice(start, start + LIZARD_BATCH).map((copy) => join("code", copy));
    const options = { cwd: folder, encoding: "utf8", timeout: 1000 * LIZARD_SECONDS, maxBuffer: 2 ** 30 };
    const { stdout, error } = spawnSync(flags.lizard, ["--csv", ...batch], options);
    if (!error) output += stdout;
    else if (error.code === "ETIMEDOUT")
      console.log(`Lizard ran out of time, so ${batch.length} files are left out.`);
    else throw error;
  }
  return output;
}

/** For each named function that lizard finds at HEAD, whether a unit holds its first line. */
async function reachOfLizard(repository) {
  const folder = mkdtempSync(join(tmpdir(), "faultcast-reach-"));
  const files = new Map();
  try {
    const source = { root: repository, commit: "HEAD" };
    const listed = (await listFiles(source)).files.filter(({ path }) => isMeasured(path));
    mkdirSync(join(folder, "code"));
    for (const { path, text } of await readTexts(source, listed)) {
      const file = await readVersion(path, text);
      if (!file) continue;
      const copy = `${files.size}${extname(path)}`;
      writeFileSync(join(folder, "code", copy), file.text);
      files.set(copy, { ...file, path });
    }
    const stdout = runLizard(folder, [...files.keys()]);
    const found = [...stdout.matchAll(/^[\d,]+"(.*)@(\d+)-(\d+)@code[/\\]([\w.]+)"/gm)];
    const named = found.filter(([, name]) => !/\(anonymous\)$|^$/.test(name));
    const answers = named.flatMap(([, name, start, , copy]) => {
      const { path, units, code } = files.get(copy);
      const line = lineOfName(code, Number(start), name);
      if (line === undefined || lacksBody(code, line, languageOf(copy))) return [];
      if (!holds(units, line)) miss(`lizard ${path}:${line}: ${code.split("\n")[line - 1].trim()}`);
      return [holds(units, line)];
    });
    console.log(
      `Lizard's finds that are tests, have no body or are misplaced: ${named.length - answers.length}`,
    );
    return answers;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

function shareOf(answers) {
  const yes = answers.filter(Boolean).length;
  return `${yes} of ${answers.length}${answers.length > 0 ? ` (${((100 * yes) / answers.length).toFixed(1)}%)` : ""}`;
}

for (const repository of repositories) {
  console.log(`${repository} at ${git(repository, "log", "-1", "--format=%h, %cs").trim()}`);
  const fixes = await reachOfFixes(repository);
  console.log(`Fixes wholly inside units: ${shareOf(fixes.map((lines) => lines.every(Boolean)))}`);
  console.log(`Fixes that touch a unit: ${shareOf(fixes.map((lines) => lines.some(Boolean)))}`);
  console.log(`Lizard's functions inside a unit: ${shareOf(await reachOfLizard(repository))}`);
}

// The plain count follows no line and no merge: it takes each fix of `git log --no-merges`, parses its files before and
// after, and asks whether a function changed that is ranked today under the same path and name.
import { parseArgs } from "node:util";
import { openReader } from "../../src/mining/read-options.js";
import { takeSnapshot } from "../../src/mining/snapshot.js";
import { YEAR } from "../../src/repository/commit.js";
import { compareUnits } from "../../src/repository/compare-units.js";
import { versionsOf } from "../../src/repository/diff/diff-task.js";
import { readGit } from "../../src/repository/git.js";
import { compareTrees, pathOf } from "../../src/repository/history/list-changes.js";
import { readMessage } from "../../src/repository/history/messages.js";
import { parseVersions, screenVersions } from "../../src/repository/measure-versions.js";
import { requireRevision } from "../../src/repository/open-repository.js";

/** A pull request with more commits carries a line of work. */
const MOST_COMMITS = 15;

async function log(git, ...args) {
  const text = await readGit(git, ["log", "--format=%x00%H %P%x01%s%x01%b", ...args]);
  return text
    .split("\0")
    .slice(1)
    .map((entry) => {
      const [hashes, subject, body] = entry.split("\x01");
      const [hash, ...parents] = hashes.trim().split(" ");
      return { hash, parents, subject, body };
    });
}

/** For each commit of a pull request, the hash of its merge. */
async function requestsOf(git, since) {
  const requests = new Map();
  for (const { hash, parents, subject, body } of await log(git, "--merges", since)) {
    if (readMessage(subject, body).wrapper !== "request") continue;
    const commits = (await readGit(git, ["rev-list", parents[1], `^${parents[0]}`])).split("\n").slice(0, -1);
    if (commits.length <= MOST_COMMITS) for (const commit of commits) requests.set(commit, hash);
  }
  return requests;
}

/** The fix commits that change ranked functions, each with those functions. */
async function countPlainly({ repository, cache, isFix }, snapshot, since) {
  const ranked = new Map(snapshot.functions.map((unit) => [`${unit.file.path}:${unit.name}`, unit]));
  const paths = new Set(snapshot.files.map(({ path }) => path));
  const fixes = (await log(repository, "--no-merges", since)).filter(({ subject, body }) =>
    isFix(subject, body),
  );
  const { listings } = await compareTrees(repository, fixes, (path) => paths.has(path));
  const versions = new Map(
    versionsOf(listings.flat(2)).map((file) => [file.blob, { ...file, handwritten: true }]),
  );
  const measured = await parseVersions(
    await screenVersions({ ...repository, commit: snapshot.revision.hash }, [...versions.values()], cache),
    cache,
    {},
  );
  const unitsOf = (file) => measured.get(versions.get(file?.blob));
  return fixes.flatMap((fix, i) => {
    const files = listings[i][0].map((file) => ({
      file,
      before: unitsOf(file.before),
      after: unitsOf(file.after),
    }));
    const { units } = compareUnits(
      files.filter(({ before, after }) => typeof before !== "string" && typeof after !== "string"),
    );
    const names = units
      .flatMap(({ file, after }) => (after ? `${pathOf(file)}:${after.name}` : []))
      .filter((name) => ranked.has(name));
    return names.length > 0 ? [{ ...fix, names, files: files.length }] : [];
  });
}

const { values, positionals } = parseArgs({
  options: { misses: { type: "boolean" } },
  allowPositionals: true,
});
console.log(
  "| Repository | Plain count | Found | Of the plain count's own | On the same functions |\n|---|--:|--:|--:|--:|",
);
for (const folder of positionals) {
  const reader = await openReader(folder, {});
  const snapshot = await takeSnapshot(reader, (await requireRevision(reader.repository, "HEAD")).hash, {});
  const since = `--since=${snapshot.revision.time - 2 * YEAR}`;
  const requests = await requestsOf(reader.repository, since);
  const plain = await countPlainly(reader, snapshot, since);
  await reader.cache.save();

  const found = new Map();
  for (const { file, name, edits } of snapshot.functions) {
    for (const { hash } of edits.filter(({ isFix }) => isFix)) {
      const key = requests.get(hash) ?? hash;
      found.set(key, (found.get(key) ?? new Set()).add(`${file.path}:${name}`));
    }
  }
  const keyOf = ({ hash }) => requests.get(hash) ?? hash;
  const counted = new Set(plain.map(keyOf));
  const pairs = plain
    .filter((fix) => found.has(keyOf(fix)))
    .flatMap((fix) => fix.names.map((name) => [fix, name]));
  const astray = pairs.filter(([fix, name]) => !found.get(keyOf(fix)).has(name));
  const percent = (part, whole) => `${Math.round((100 * part) / whole)}%`;
  const shared = [...counted].filter((key) => found.has(key)).length;
  console.log(
    `| ${folder} | ${counted.size} | ${found.size} | ${percent(shared, counted.size)} | ${percent(pairs.length - astray.length, pairs.length)} |`,
  );
  if (!values.misses) continue;
  for (const fix of plain.filter((each) => !found.has(keyOf(each))))
    console.log(
      "missed",
      fix.hash.slice(0, 10),
      requests.get(fix.hash)?.slice(0, 10) ?? "",
      `${fix.files} files`,
      fix.subject,
    );
  for (const [fix, name] of astray) console.log("astray", fix.hash.slice(0, 10), name);
  for (const fix of plain.filter((each) => !requests.has(each.hash))) {
    for (const name of found.get(fix.hash) ?? [])
      if (!fix.names.includes(name)) console.log("extra", fix.hash.slice(0, 10), name);
  }
}

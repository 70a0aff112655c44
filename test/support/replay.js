// Replays edits with no repository: each is a map from paths to texts.
import { findUnits } from "../../src/repository/code/find-functions.js";
import { languageOf } from "../../src/repository/code/languages.js";
import { diffFiles } from "../../src/repository/diff/diff.js";
import { lex } from "../../src/repository/diff/lex.js";
import { replay } from "../../src/repository/history/replay.js";

export function diffTexts(pairs) {
  return diffFiles(
    pairs.map(({ path, before, after }) => {
      const { syntax } = languageOf(path);
      const read = (text) => (text === undefined ? null : lex(text, syntax));
      return { before: read(before), after: read(after), syntax };
    }),
  );
}

function edgeBetween(old, now, time) {
  const paths = Object.keys({ ...old, ...now }).filter((path) => old[path] !== now[path]);
  const version = (path, text) => (text === undefined ? null : { path, blob: text });
  const diffs = diffTexts(paths.map((path) => ({ path, before: old[path], after: now[path] })));
  return {
    files: paths.map((path) => ({ before: version(path, old[path]), after: version(path, now[path]) })),
    renamed: [],
    diffs: { json: JSON.stringify(diffs) },
    change: { time },
  };
}

/** For each unit of the last version, or forwards of the first, the numbers of the versions that changed it. */
export async function touches(versions, direction = "backwards") {
  const edges = versions.slice(1).map((now, i) => edgeBetween(versions[i], now, i + 1));
  const files = [];
  for (const [path, text] of Object.entries(versions.at(direction === "backwards" ? -1 : 0)))
    files.push({ path, blob: text, ...(await findUnits(text, languageOf(path))) });
  return Object.fromEntries(
    replay(files, edges, direction).flatMap(({ units }, i) =>
      units.map((changes, j) => [files[i].units[j].name, changes.map(({ time }) => time).reverse()]),
    ),
  );
}

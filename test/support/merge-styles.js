// One series of changes, arranged in each of the ways in which teams merge.
import { execFileSync } from "node:child_process";
import { temporaryRepository } from "./repository.js";

const START = Date.UTC(2015, 0, 1) / 1000;

const bodyOf = (name, { value, checks }) =>
  [
    `function ${name}(a) {`,
    `  const ${name}Limit = ${value};`,
    ...checks.map((check) => `  if (a === ${check}) return null;`),
    `  return a > ${name}Limit ? a : 0;`,
    "}\n",
  ].join("\n");

/** The code after some changes, which may come in any order. Two branches thus merge by joining their sets. */
function filesAfter(names, changes) {
  const functions = new Map(names.map((name, i) => [name, { file: i % 3, place: i, value: 0, checks: [] }]));
  for (const { id, name, kind, file } of [...changes].sort((a, b) => a.id - b.id)) {
    const unit = functions.get(name);
    if (kind === "move") Object.assign(unit, { file, place: (id * 7) % 11 });
    else if (kind === "set") unit.value = id + 1;
    else if (kind === "drop" && unit.checks.length > 0) unit.checks.shift();
    else unit.checks.push(id);
  }
  const inFile = (file) =>
    [...functions].filter(([, unit]) => unit.file === file).sort(([, a], [, b]) => a.place - b.place);
  return [0, 1, 2].map((file) => [
    `src/${file}.js`,
    ["// Shop\n", ...inFile(file).map(([name, unit]) => bodyOf(name, unit))].join("\n"),
  ]);
}

/** Writes a history for `git fast-import`, which is far quicker than a process for each commit. */
class Branches {
  #script = "";
  #marks = 0;
  #tips = new Map();
  day = 0;

  constructor(names) {
    this.names = names;
  }

  commit(branch, message, changes = [], merged = null) {
    const parents = [this.#tips.get(branch), this.#tips.get(merged)].filter(Boolean);
    const tip = {
      mark: ++this.#marks,
      changes: new Set([...parents.flatMap((parent) => [...parent.changes]), ...changes]),
    };
    const data = (text) => `data ${Buffer.byteLength(text)}\n${text}\n`;
    this.#script +=
      `commit refs/heads/${branch}\nmark :${tip.mark}\ncommitter Test <test@example.com> ${START + this.day * 86_400} +0000\n` +
      data(message) +
      parents.map(({ mark }, i) => `${i === 0 ? "from" : "merge"} :${mark}\n`).join("") +
      filesAfter(this.names, tip.changes)
        .map(([path, text]) => `M 100644 inline ${path}\n${data(text)}`)
        .join("");
    this.#tips.set(branch, tip);
  }

  merge(branch, merged, message = `Merge branch '${merged}' into ${branch}`) {
    this.commit(branch, message, [], merged);
  }

  fork(branch, from) {
    this.#tips.set(branch, this.#tips.get(from));
  }

  import() {
    const { root } = temporaryRepository();
    execFileSync("git", ["fast-import", "--quiet", "--force"], { cwd: root, input: this.#script });
    return root;
  }
}

export const titleOf = ({ id, name, isFix }) =>
  isFix ? `Fix crash ${id} in ${name}` : `Rework ${name}, part ${id}`;

const direct = (git, branch, change) => git.commit(branch, titleOf(change), [change]);

function pullRequest(git, base, change) {
  git.fork("topic", base);
  git.commit("topic", "Start on it", [change]);
  git.commit("topic", "Fix what the review found");
  git.merge(base, "topic", `Merge pull request #${change.id} from team/topic\n\n${titleOf(change)}`);
}

/** Each takes one change. `sync` brings everything to main, and ends with every branch level. */
export const STYLES = {
  "fast-forward": { take: (git, change) => direct(git, "main", change) },
  squash: {
    take: (git, change) =>
      git.commit(
        "main",
        `${titleOf(change)} (#${change.id})\n\n* Start on it\n\n* Fix what the review found`,
        [change],
      ),
  },
  "pull request": { take: (git, change) => pullRequest(git, "main", change) },
  "git-flow": {
    take: (git, change) => pullRequest(git, "side", change),
    sync: (git) => git.merge("main", "side", "Merge pull request #999 from team/develop\n\nSprint results"),
  },
  "release branch": {
    take: (git, change) => direct(git, change.isFix ? "side" : "main", change),
    sync: (git) => git.merge("main", "side"),
  },
  "cherry-picks": {
    take(git, change) {
      direct(git, "main", change);
      if (change.isFix) direct(git, "side", change);
    },
    sync: (git) => git.merge("main", "side"),
  },
  "back-merges": {
    take(git, change) {
      direct(git, change.id % 2 ? "side" : "main", change);
      if (change.id % 3 === 0) git.merge("side", "main");
    },
    sync: (git) => git.merge("main", "side"),
  },
  pulls: {
    take: (git, change) => direct(git, change.id % 3 ? "main" : "side", change),
    sync(git) {
      git.merge("side", "main", "Merge branch 'main' of example.com:shop");
      git.fork("main", "side");
    },
  },
};

/** A repository in which `rounds` of changes were made, a day apart, and merged at the end of each round. */
export function arrange(style, names, rounds) {
  const { take, sync } = STYLES[style];
  const git = new Branches(names);
  git.commit("main", "Start");
  git.day = 800;
  git.commit("main", "Open the year");
  for (const changes of rounds) {
    git.fork("side", "main");
    for (const change of changes) {
      git.day++;
      take(git, change);
    }
    sync?.(git);
  }
  git.day = 1165;
  git.commit("main", "Close the year");
  return git.import();
}

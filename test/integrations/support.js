import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { CLI, temporaryFolder } from "../support/command.js";
import { extractExamples } from "../support/doc-examples.js";
import { source, temporaryRepository } from "../support/repository.js";

export const isInstalled = (program) => spawnSync(program, ["--version"]).status === 0;

/** A file that docs/ci.md shows, with faultcast's own repository filled in. */
export function documented(name, { url, commit } = {}) {
  const { text } = extractExamples(readFileSync("docs/ci.md", "utf8")).find(({ file }) => file === name);
  return url ? text.replace("https://github.com/OWNER/faultcast", url).replace(/\bCOMMIT\b/, commit) : text;
}

/** faultcast's repository as others fetch it: with nothing built. */
export function toolRepository() {
  const { root, url, commit } = temporaryRepository("faultcast");
  for (const path of ["action.yml", ".pre-commit-hooks.yaml", "integrations"])
    cpSync(path, join(root, path), { recursive: true });
  return { root, url, commit: commit("Release") };
}

/** An environment with `faultcast` on the PATH, and an `npm` whose build only points at the one under test. */
export function environment(variables = {}) {
  const bin = temporaryFolder();
  const entry = `import(${JSON.stringify(pathToFileURL(CLI).href)});`;
  writeFileSync(join(bin, "cli.js"), entry);
  const programs = {
    faultcast: `exec node "${bin}/cli.js" "$@"`,
    npm: `echo "npm $1"; [ "$1" = ci ] || { mkdir -p dist/types && cp "${bin}/cli.js" dist && : >dist/types/index.d.ts; }`,
  };
  for (const [name, text] of Object.entries(programs))
    writeFileSync(join(bin, name), `#!/bin/sh\n${text}\n`, { mode: 0o755 });
  return { ...process.env, PATH: bin + delimiter + process.env.PATH, ...variables };
}

/** `src/cart.js` has always changed together with `schema.sql`. */
export function coupledRepository(commits = 6) {
  const repository = temporaryRepository();
  for (let i = 0; i < commits; i++)
    repository.commit(`Step ${i}`, { "src/cart.js": source({ add: i, pay: 0 }), "schema.sql": `-- ${i}\n` });
  return repository;
}

/** A branch edits line 8, in `pay`. Its base has since put six lines above that, so the trial merge has it at 14. */
export function pullRequest(baseBranch = "main") {
  const origin = coupledRepository(25);
  const { git, commit } = origin;
  git("branch", "--move", baseBranch);
  const start = git("rev-parse", "HEAD");
  git("switch", "--quiet", "--create", "topic");
  commit("Raise the limit", { "src/cart.js": source({ add: 24, pay: 1 }) });
  const head = commit("Say so", { "README.md": "Limits\n" });
  git("switch", "--quiet", baseBranch);
  commit("Add a function", { "src/cart.js": source({ theirs: 0, add: 24, pay: 0 }), "schema.sql": "" });
  git("switch", "--quiet", "--detach");
  git("merge", "--quiet", "--no-ff", "--no-edit", "topic");
  const merge = git("rev-parse", "HEAD");
  git("update-ref", "refs/pull/1/merge", merge);

  /** As both forges do it: one ref is fetched into an empty repository, and checked out detached. */
  function checkOut(hash, depth) {
    const folder = join(temporaryFolder(), "shop");
    mkdirSync(folder);
    git("-C", folder, "init", "--quiet");
    git("-C", folder, "remote", "add", "origin", origin.url);
    git(
      "-C",
      folder,
      "fetch",
      "--no-tags",
      ...(depth ? [`--depth=${depth}`] : []),
      "origin",
      `+${hash}:refs/remotes/pull/1`,
    );
    git("-C", folder, "checkout", "--quiet", "--detach", hash);
    return folder;
  }
  return { git, start, head, merge, checkOut };
}

import { chmodSync, existsSync, mkdirSync, writeFileSync } from "node:fs";
import { delimiter, join, relative } from "node:path";
import { beforeEach, describe, expect, test, vi } from "vitest";
import { backtest, mine, scan } from "../../src/index.js";
import { temporaryFolder } from "../support/command.js";
import { findGit, trustedPath } from "../../src/repository/find-git.js";
import { SHOP_HISTORY, busyRepository, historyOf, isolate, shop } from "../support/repository.js";

beforeEach(() => void isolate());

describe("with safe.bareRepository=explicit", () => {
  const beExplicit = () =>
    writeFileSync(process.env.GIT_CONFIG_GLOBAL, "[safe]\nbareRepository = explicit\n");

  test("a bare repository, its worktree and a .git folder are scanned", async () => {
    const { root, clone, git } = shop();
    const bare = clone("--bare");
    const worktree = join(temporaryFolder(), "tree");
    git("-C", bare, "worktree", "add", "--detach", worktree);
    beExplicit();
    for (const repo of [bare, worktree, join(root, ".git"), join(bare, "worktrees", "tree")])
      expect(historyOf(await scan({ repo, cache: false })), repo).toEqual(SHOP_HISTORY);
  });

  test("a bare repository is backtested, and a URL is mined", async () => {
    const { root, url, clone } = busyRepository();
    const bare = clone("--bare");
    beExplicit();
    expect(await backtest({ repo: bare })).toEqual(await backtest({ repo: root }));
    const { tables } = await mine({ repos: [url], dir: temporaryFolder() });
    expect(tables).toHaveLength(1);
  });
});

describe.skipIf(process.platform === "win32")("the git program", () => {
  function plantGit(folder, script) {
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, "git"), `#!/bin/sh\n${script}\n`);
    chmodSync(join(folder, "git"), 0o755);
    return folder;
  }
  const putFirst = (...entries) => vi.stubEnv("PATH", [...entries, process.env.PATH].join(delimiter));

  test("never comes from the repository, a package or a relative entry", async () => {
    const { root } = shop();
    const mark = join(temporaryFolder(), "ran");
    const plant = (folder) => plantGit(folder, `: > '${mark}'`);
    const packages = plant(join(temporaryFolder(), "node_modules", ".bin"));
    putFirst(
      "",
      ".",
      plant(root),
      plant(join(root, "bin")),
      packages,
      relative(".", plant(temporaryFolder())),
    );
    for (const repo of [root, join(root, "src")])
      expect(historyOf(await scan({ repo }))).toMatchObject({ pay: SHOP_HISTORY.pay });
    expect(existsSync(mark)).toBe(false);
  });

  test.each([
    ["2.20.1", false],
    ["1.30.0", false],
    ["2.25.0.windows.1", true],
    ["2.39.5 (Apple Git-154)", true],
    ["3.0.0", true],
  ])("of version %s is accepted: %s", async (version, accepted) => {
    const { root } = shop();
    const real = findGit(trustedPath(root));
    const script = `case "$*" in *" version") echo "git version ${version}";; *) exec '${real}' "$@";; esac`;
    putFirst(plantGit(temporaryFolder(), script));
    const outcome = await scan({ repo: root }).then(historyOf, (error) => error.message);
    const refusal = `faultcast needs git 2.25 or later, and the git on the PATH is ${version}.`;
    expect(outcome).toEqual(accepted ? SHOP_HISTORY : refusal);
    expect((await scan({ repo: temporaryFolder() })).units).toEqual([]);
  });
});

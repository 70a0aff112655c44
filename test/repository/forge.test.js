import { dirname, basename, join } from "node:path";
import { beforeEach, describe, expect, test } from "vitest";
import { render, scan } from "../../src/index.js";
import { commitLink, fileLink, folderLink, forgeAt } from "../../src/repository/forge.js";
import { openRepository } from "../../src/repository/open-repository.js";
import { isolate, temporaryRepository } from "../support/repository.js";

test.each([
  ["https://github.com/acme/shop.git", "github", "https://github.com/acme/shop"],
  ["https://bot:s3cret@GitHub.com/acme/shop/?token=s3cret", "github", "https://github.com/acme/shop"],
  ["https://me@example.com:s3cret@github.com/acme/shop", "github", "https://github.com/acme/shop"],
  ["git@github.com:acme/shop.git", "github", "https://github.com/acme/shop"],
  ["git@github.com-work:/acme/shop", "github", "https://github.com/acme/shop"],
  ["ssh://git@ssh.github.com:443/acme/shop.git", "github", "https://github.com/acme/shop"],
  ["https://oauth2:s3cret@gitlab.com/a/b/shop.git", "gitlab", "https://gitlab.com/a/b/shop"],
  ["ssh://git@gitlab.example.org:2222/a/shop.git", "gitlab", "https://gitlab.example.org/a/shop"],
  ["http://gitea.example.org:3000/a/shop.git", "gitea", "http://gitea.example.org:3000/a/shop"],
  ["git://codeberg.org/a/shop", "gitea", "https://codeberg.org/a/shop"],
  ["git@bitbucket.org:acme/shop.git", "bitbucket", "https://bitbucket.org/acme/shop"],
  ["git@git.sr.ht:~acme/shop", "sourcehut", "https://git.sr.ht/~acme/shop"],
  ["https://acme@dev.azure.com/acme/A%20B/_git/shop", "azure", "https://dev.azure.com/acme/A%20B/_git/shop"],
  ["git@ssh.dev.azure.com:v3/acme/web/shop", "azure", "https://dev.azure.com/acme/web/_git/shop"],
  ["acme@vs-ssh.visualstudio.com:v3/acme/web/shop", "azure", "https://dev.azure.com/acme/web/_git/shop"],
  ["https://acme.visualstudio.com/web/_git/shop", "azure", "https://acme.visualstudio.com/web/_git/shop"],
])("%s is on a forge", (address, kind, url) => expect(forgeAt(address)).toEqual({ kind, url }));

test.each([
  "https://git.example.org/acme/shop.git",
  "https://github.com/acme",
  "https://gitlab.user:12/s3cret@example.org/acme/shop",
  "/srv/github.com/acme/shop",
  "C:/github.com/acme/shop",
  "file://github.com/acme/shop",
  "javascript://github.com/acme/shop",
  "git@ssh.dev.azure.com:v3/acme",
])("%s is on none", (address) => expect(forgeAt(address)).toBeNull());

test.each([
  ["github", "/blob/r/a%20b/%23%281%29.c#L3-L9", "/tree/r/", "/commit/h"],
  ["gitlab", "/-/blob/r/a%20b/%23%281%29.c#L3-9", "/-/tree/r/", "/-/commit/h"],
  ["bitbucket", "/src/r/a%20b/%23%281%29.c#lines-3:9", "/src/r/", "/commits/h"],
  ["gitea", "/src/commit/r/a%20b/%23%281%29.c#L3-L9", "/src/commit/r/", "/commit/h"],
  ["sourcehut", "/tree/r/item/a%20b/%23%281%29.c#L3-9", "/tree/r/item/", "/commit/h"],
  [
    "azure",
    "?path=/a%20b/%23%281%29.c&version=GCr&line=3&lineEnd=10&lineStartColumn=1&lineEndColumn=1",
    "?path=/&version=GCr",
    "/commit/h",
  ],
])("%s has links to lines, the root and a commit", (kind, ...links) => {
  const forge = { kind, url: "" };
  const lines = fileLink(forge, "r", "a b/#(1).c", [3, 9]);
  expect([lines, folderLink(forge, "r", "."), commitLink(forge, "h")]).toEqual(links);
});

describe("a repository", () => {
  beforeEach(() => void isolate());

  test("is linked to origin's forge, and no output holds the credentials", async () => {
    const { root, git, commit } = temporaryRepository("repo");
    commit("Add a cart", { "cart.js": "function add(a) {\n  return a + 1;\n}\n" });
    git("remote", "add", "fork", "git@gitlab.com:someone/copy.git");
    git("remote", "add", "origin", "https://s3cret:s3cret@github.com/acme/shop.git");
    const result = await scan({ repo: root, jobs: 1 });
    expect(result.repository).toBe("shop");
    expect(result.forge).toEqual({ kind: "github", url: "https://github.com/acme/shop" });
    for (const format of ["table", "csv", "json", "html", "sarif"])
      expect(await render(result, { format })).not.toContain("s3cret");
  });

  test("in a folder called repo, with no remote, takes its parent's name", async () => {
    const { root } = temporaryRepository("repo");
    for (const folder of [root, join(root, ".git")])
      expect(await openRepository(folder)).toMatchObject({
        name: basename(dirname(root)),
        folderName: "repo",
      });
  });

  test("keeps a name of its own, whatever its remote is called", async () => {
    const { root, git } = temporaryRepository("shop");
    git("remote", "add", "origin", "git@github.com:acme/other.git");
    expect((await openRepository(join(root, ".git"))).name).toBe("shop");
  });
});

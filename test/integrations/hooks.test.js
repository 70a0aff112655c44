import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { temporaryFolder } from "../support/command.js";
import { isolate, source, temporaryRepository } from "../support/repository.js";
import { describeNeeding } from "../support/shared.js";
import { coupledRepository, documented, environment, isInstalled, toolRepository } from "./support.js";

function committer(cwd, env = environment()) {
  return (...flags) => {
    const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
    const { status, stderr } = spawnSync("git", [...identity, "commit", "-m", "Edit", ...flags], {
      cwd,
      env,
      encoding: "utf8",
    });
    return { passed: status === 0, said: stderr };
  };
}

function hooked(repository) {
  writeFileSync(join(repository.root, ".git/hooks/pre-commit"), documented("pre-commit"), { mode: 0o755 });
  return committer(repository.root);
}

test("the hook reviews exactly what is committed, however that is chosen", () => {
  isolate();
  const repository = temporaryRepository();
  const { write, git } = repository;
  const commit = hooked(repository);
  const edit = (n) => write({ "a.js": source({ first: n }), "b.js": source({ second: n }) });
  const reviewed = ({ passed, said }) => [
    ...["first", "second"].filter((name) => said.includes(` ${name} `)),
    passed,
  ];
  edit(0);
  git("add", "--all");
  expect(reviewed(commit())).toEqual(["first", "second", true]);
  edit(1);
  git("add", "a.js");
  expect(reviewed(commit())).toEqual(["first", true]);
  expect(reviewed(commit("-a"))).toEqual(["second", true]);
  edit(2);
  git("add", "a.js");
  expect(reviewed(commit("b.js"))).toEqual(["second", true]);
});

test("the hook stops a commit for a failed check, and for nothing else", () => {
  isolate();
  const repository = coupledRepository();
  const commit = hooked(repository);
  repository.write({ "src/cart.js": source({ add: 5, pay: 1 }) });
  expect(commit("-a")).toEqual({ passed: false, said: expect.stringContaining("schema.sql did not change") });
  repository.write({ "faultcast.json": "{" });
  expect(commit("-a")).toEqual({ passed: true, said: expect.stringContaining("faultcast.json") });
});

describeNeeding("pre-commit", isInstalled("pre-commit"), "through pre-commit", () => {
  test("the hook builds once, shows its review, and takes arguments", () => {
    isolate();
    const { root, write, git } = coupledRepository();
    const env = environment({ PRE_COMMIT_HOME: temporaryFolder() });
    write({ ".pre-commit-config.yaml": documented(".pre-commit-config.yaml", toolRepository()) });
    git("add", "--all");
    expect(spawnSync("pre-commit", ["install"], { cwd: root, env }).status).toBe(0);
    const commit = committer(root, env);
    write({ "src/cart.js": source({ add: 5, pay: 1 }) });
    expect(commit("-a")).toEqual({
      passed: false,
      said: expect.stringMatching(/npm ci[^]*schema\.sql did not/),
    });
    write({ "schema.sql": "" });
    const { passed, said } = commit("-a");
    expect([passed, said.includes("npm")]).toEqual([true, false]);
    expect(said).toMatch(/pay +src\/cart\.js:8/);
  });
});

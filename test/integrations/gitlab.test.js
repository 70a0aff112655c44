import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, expect, test } from "vitest";
import { parse } from "yaml";
import { temporaryFolder } from "../support/command.js";
import { isolate } from "../support/repository.js";
import { documented, environment, pullRequest, toolRepository } from "./support.js";

function runJob(cwd, variables) {
  const { script, artifacts } = parse(documented(".gitlab-ci.yml", toolRepository())).faultcast;
  const env = environment({ TMPDIR: temporaryFolder(), ...variables });
  const { status, stdout, stderr } = spawnSync("sh", ["-ec", script.join("\n")], {
    cwd,
    env,
    encoding: "utf8",
  });
  const issues = status === 0 && JSON.parse(readFileSync(join(cwd, artifacts.reports.codequality), "utf8"));
  return { status, log: stdout + stderr, issues };
}

beforeEach(() => void isolate());

test.each([
  ["head", 0],
  ["head", 20],
  ["merge", 0],
])("a merge request's %s commit, at depth %i, is marked on its own lines", (which, depth) => {
  const request = pullRequest();
  const { issues, log } = runJob(request.checkOut(request[which], depth), {
    CI_MERGE_REQUEST_DIFF_BASE_SHA: request.start,
    // GitLab sets this only when it checks out a trial merge.
    CI_MERGE_REQUEST_SOURCE_BRANCH_SHA: which === "merge" ? request.head : "",
  });
  const location = { path: "src/cart.js", lines: { begin: 8 } };
  expect(issues).toMatchObject([
    { check_name: "faultcast/missing-companion", location },
    { check_name: "faultcast/risky-change", location },
  ]);
  expect(log.includes("shallow clone")).toBe(depth > 0);
});

test("a clone that lacks the branch's start fails, and says why", () => {
  const { start, head, checkOut } = pullRequest();
  const { status, log } = runJob(checkOut(head, 1), { CI_MERGE_REQUEST_DIFF_BASE_SHA: start });
  expect([status, log]).toEqual([2, expect.stringContaining("shallow clone")]);
});

test("the default branch gets an empty report to compare with", () => {
  const { start, checkOut } = pullRequest();
  expect(runJob(checkOut(start, 0), { CI_MERGE_REQUEST_DIFF_BASE_SHA: "" }).issues).toEqual([]);
});

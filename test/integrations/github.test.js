import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, expect, test } from "vitest";
import { parse } from "yaml";
import { temporaryFolder } from "../support/command.js";
import { isolate, temporaryRepository } from "../support/repository.js";
import { describeNeeding } from "../support/shared.js";
import { workflowCommands } from "../support/workflow-commands.js";
import { documented, environment, isInstalled, pullRequest, toolRepository } from "./support.js";

const ACTION = parse(readFileSync("action.yml", "utf8"));
const [STEP] = ACTION.runs.steps;

/** Runs the action's step as the runner does. Its expressions are only names, with || between them. */
function runAction(workspace, github, given = {}) {
  const defaults = Object.entries(ACTION.inputs).map(([name, input]) => [name, input.default]);
  const context = { github, inputs: { ...Object.fromEntries(defaults), ...given } };
  const lookUp = (name) => name.split(".").reduce((value, key) => value?.[key], context);
  const fill = (text) =>
    text.replace(/\$\{\{ (.*?) \}\}/g, (_, names) => names.split(" || ").map(lookUp).find(Boolean) ?? "");
  const temp = temporaryFolder();
  const env = environment({
    ...Object.fromEntries(Object.entries(STEP.env).map(([name, value]) => [name, fill(value)])),
    GITHUB_ACTION_PATH: toolRepository().root,
    GITHUB_STEP_SUMMARY: join(temp, "summary"),
    GITHUB_OUTPUT: join(temp, "output"),
    RUNNER_TEMP: temp,
  });
  const options = { cwd: join(workspace, fill(STEP["working-directory"])), env, encoding: "utf8" };
  const { status, stdout, stderr } = spawnSync("bash", ["-eo", "pipefail", "-c", fill(STEP.run)], options);
  const read = (name) => (existsSync(join(temp, name)) ? readFileSync(join(temp, name), "utf8") : "");
  const marks = workflowCommands(`${stdout}\n${stderr}`)
    .filter(({ properties }) => properties.file)
    .map(({ name, properties: { file, line } }) => `${name} ${file}:${line}`);
  return { status, stdout, stderr, marks, summary: read("summary"), output: read("output") };
}

const opened = ({ head }, base = "main") => ({
  base_ref: base,
  event: { pull_request: { head: { sha: head } } },
});

const AT_LINE_8 = ["warning src/cart.js:8", "notice src/cart.js:8"];

beforeEach(() => void isolate());

test.each([
  ["merge", 1],
  ["merge", 20],
  ["head", 0],
])(
  "a pull request's %s commit, at depth %i and with no base branch, is marked on its own lines",
  (which, depth) => {
    const request = pullRequest();
    const { status, marks, summary, output } = runAction(
      request.checkOut(request[which], depth),
      opened(request),
    );
    expect([status, marks]).toEqual([0, AT_LINE_8]);
    expect(summary).toContain("`pay`");
    expect(summary).not.toMatch(/theirs|shallow/);
    expect(readFileSync(/^markdown-file=(.*)\n$/.exec(output)[1], "utf8")).toBe(summary);
  },
);

test("an old copy of the base branch is not trusted", () => {
  const request = pullRequest();
  const workspace = request.checkOut(request.head, 0);
  request.git("-C", workspace, "update-ref", "refs/remotes/origin/main", `${request.start}~1`);
  expect(runAction(workspace, opened(request)).marks).toEqual(AT_LINE_8);
});

test("a failed check fails the step, after all has been written", () => {
  const request = pullRequest();
  const workspace = request.checkOut(request.merge, 1);
  writeFileSync(
    join(workspace, "my report.info"),
    "SF:src/cart.js\nDA:2,1\nDA:8,1\nDA:14,0\nend_of_record\n",
  );
  const inputs = { coverage: "my report.info\n", "fail-on": "grew,untested", "sarif-file": "a b.sarif" };
  const { status, stdout, summary } = runAction(workspace, opened(request), inputs);
  expect(status).toBe(3);
  expect(stdout).toMatch(/^::error .*untested/m);
  expect(summary).toContain("No test ran 1 changed line of pay (14)");
  expect(readFileSync(join(workspace, "a b.sarif"), "utf8")).toContain('"ruleId":"untested"');
});

test("a push is reviewed from the commit before it, and a new branch by its last commit", () => {
  const { start, head, checkOut } = pullRequest();
  expect(runAction(checkOut(head, 1), { event: { before: start } }).marks).toEqual(AT_LINE_8);
  const { summary } = runAction(checkOut(head, 1), { event: { before: "0".repeat(40) } });
  expect(summary).toContain(`Review of commit ${head.slice(0, 10)}`);
});

test("with no way to fetch, the step fails and says what is missing", () => {
  const request = pullRequest();
  const workspace = request.checkOut(request.merge, 1);
  request.git("-C", workspace, "remote", "set-url", "origin", temporaryFolder());
  const { status, stderr } = runAction(workspace, opened(request));
  expect([status, stderr]).toEqual([2, expect.stringContaining("shallow clone")]);
});

test("no input and no branch name becomes code or another option", () => {
  expect(STEP.run).not.toContain("${{");
  const branch = "$(>made)'\";`>made`";
  const request = pullRequest(branch);
  const workspace = request.checkOut(request.merge, 1);
  expect(runAction(workspace, opened(request, branch)).marks).toEqual(AT_LINE_8);
  for (const inputs of [{ since: "--out=made" }, { top: "1 --out made" }, { coverage: "$(>made)" }])
    expect(runAction(workspace, opened(request, branch), inputs).status).toBe(2);
  expect(existsSync(join(workspace, "made"))).toBe(false);
});

function lint(workflow) {
  const { root, write } = temporaryRepository();
  // actionlint reads an action's inputs and outputs only if it is in the same repository.
  write({
    "action.yml": readFileSync("action.yml"),
    ".github/workflows/a.yml": workflow.replace("OWNER/faultcast@COMMIT", "./"),
  });
  const { status, stdout } = spawnSync("actionlint", [], { cwd: root, encoding: "utf8" });
  return { status, stdout };
}

test("actionlint passes the action in the documented workflows, and would find a wrong input", ({ skip }) => {
  skip(!isInstalled("actionlint"), "it needs actionlint");
  const more = `on: pull_request\n${documented("more.yml")}`;
  for (const workflow of [documented("workflow.yml"), more])
    expect(lint(workflow)).toEqual({ status: 0, stdout: "" });
  expect(lint(more.replace("sarif-file:", "sarif:")).stdout).toContain('input "sarif" is not defined');
});

describeNeeding("shellcheck", isInstalled("shellcheck"), "the scripts", () => {
  test("pass shellcheck", () => {
    const scripts = ["integrations/faultcast", "integrations/github-review"];
    expect(spawnSync("shellcheck", scripts, { encoding: "utf8" })).toMatchObject({ status: 0, stdout: "" });
  });
});

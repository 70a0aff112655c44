import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { OPERATIONS } from "../../src/operations/index.js";
import { faultcast } from "../support/command.js";
import { extractExamples, runPage } from "../support/doc-examples.js";

const read = (page) => readFileSync(new URL(`../../docs/${page}`, import.meta.url), "utf8");

/** Checks an example's flags against its command, for examples whose files or servers do not exist. */
function expectKnownFlags([name, ...args]) {
  const flags = faultcast([name, "--help"]).stdout.match(/(?<=^  )--[a-z-]+/gm);
  expect(flags).toEqual(expect.arrayContaining(args.filter((arg) => arg.startsWith("--"))));
}

test("the examples of docs/cli.md run", () => runPage("docs/cli.md"));

test("the examples of docs/workers.md use real flags", () => {
  const examples = extractExamples(read("workers.md"));
  expect(examples).toHaveLength(3);
  for (const { args } of examples) expectKnownFlags(args);
});

test.each([...Object.keys(OPERATIONS), "mcp"])("%s is documented, and its help has examples", (name) => {
  expect(read("cli.md")).toContain(`| \`${name}\``);
  const { status, stdout } = faultcast([name, "--help"]);
  expect(status).toBe(0);
  expect(stdout).toMatch(/^Usage: .*\n\n[a-z]/);
  const examples = extractExamples(
    `\`\`\`sh\n${stdout.split(/^Examples?:$/m)[1].replace(/^ +/gm, "")}\`\`\``,
  );
  expect(examples[0].args[0]).toBe(name);
  for (const { args } of examples) expectKnownFlags(args);
});

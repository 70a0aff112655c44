// The formats that a forge reads: Markdown, SARIF, GitHub's workflow commands and GitLab's Code Quality.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { parseHTML } from "linkedom";
import { micromark } from "micromark";
import { gfm, gfmHtml } from "micromark-extension-gfm";
import { describe, expect, test } from "vitest";
import { printable } from "../../src/base/printable.js";
import { render } from "../../src/operations/render.js";
import { faultcast, temporaryFolder } from "../support/command.js";
import { isolate, shop, source } from "../support/repository.js";
import { workflowCommands } from "../support/workflow-commands.js";
import { generatedScan } from "./scan-results.js";

const FORMATS = ["table", "csv", "json", "html", "markdown", "sarif", "github", "gitlab"];

const unitOf = (i, more) => ({
  path: `src/f${i}.js`,
  name: `f${i}`,
  change: "changed",
  line: 12,
  startLine: 10,
  endLine: 40,
  rank: i + 1,
  score: 1 / (i + 1),
  fixes: [],
  reasons: ["2 lines added"],
  ...more,
});

const findingOf = (i, more) => ({
  kind: "untested",
  path: `src/f${i}.js`,
  line: 13,
  text: "Not run.",
  ...more,
});

const reviewOf = (more) => ({
  kind: "review",
  repository: "shop",
  subject: "the staged changes",
  files: 1,
  percentile: null,
  reasons: [],
  units: [unitOf(0)],
  findings: [],
  unread: [],
  outside: [],
  failures: [],
  notes: [],
  ...more,
});

/** A review with `text` in each place where a repository's own words go. */
const reviewNaming = (text) =>
  reviewOf({
    repository: text,
    units: [unitOf(0, { name: text, path: text, reasons: [text] })],
    findings: [findingOf(0, { path: text, text })],
    unread: [{ path: text, reason: "test" }],
    notes: [text],
  });

const many = (length, make) => Array.from({ length }, (_, i) => make(i));
const parsed = async (result, format) => JSON.parse(await render(result, { format }));

const PIECES = [
  "a B é 1 12 1. 2) . , ; : ! ? ' \" ( ) [ ] < > \\ | ` `` * ** _ ~~ - + = $ % & # @ / ^".split(" "),
  [" ", " ", "    ", "\n", "\r\n", "\t", "\u00a0", "\u2028", "::warning file=a::x"],
  "--- &amp; <b> <!-- [^1] ![x](y) www.example.com https://example.com a@example.com".split(" "),
  "@team #12 GH-12 !12 %12 :+1: ::error::x ::Stop-Commands::x ##[error] ##[add-mask] %0A ,line=1".split(" "),
].flat();
const awkward = fc
  .array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 8 })
  .map((all) => all.join(""));
const forAwkwardText = (check) => fc.assert(fc.asyncProperty(awkward, check), { seed: 1, numRuns: 400 });

describe("Markdown", () => {
  async function pageOf(result) {
    const extensions = { extensions: [gfm()], htmlExtensions: [gfmHtml()], allowDangerousHtml: true };
    return parseHTML(`<main>${micromark(await render(result, { format: "markdown" }), extensions)}</main>`)
      .document;
  }
  const shapeOf = (page) => [...page.querySelectorAll("main *:not(code, p)")].map(({ tagName }) => tagName);
  const squeeze = (text) => text.replace(/\s+/g, " ").trim();

  test("a name shows as it was written, and makes no markup, mention or reference", async () => {
    const usual = shapeOf(await pageOf(reviewNaming("x")));
    await forAwkwardText(async (text) => {
      const page = await pageOf(reviewNaming(text));
      expect(shapeOf(page)).toEqual(usual);
      const shown = (selector) => squeeze(page.querySelector(selector).textContent);
      expect(shown("blockquote li")).toBe(squeeze(printable(text)));
      for (const column of [2, 4])
        expect(shown(`td:nth-child(${column})`)).toBe(squeeze(printable(text)).replaceAll("\\|", "\\u005c|"));
      // A forge looks for these in the text outside code, after the Markdown has been read.
      for (const span of page.querySelectorAll("code")) span.replaceWith("CODE");
      expect(page.querySelector("main").textContent).not.toMatch(
        /@|[#!&$~]\w|(?<!\d)%\w|GH-\d|\s:\S+:|www\./,
      );
    });
  });

  test.each([undefined, 100_000])("a change of any size fits into a comment, with top %s", async (top) => {
    const long = "@é ".repeat(3000);
    const result = reviewOf({
      units: many(300, (i) => unitOf(i, { name: long })),
      findings: many(300, (i) => findingOf(i, { text: long })),
      notes: many(300, () => long),
      outside: ["last.js"],
    });
    const text = await render(result, { format: "markdown", top });
    expect(Buffer.byteLength(text)).toBeLessThanOrEqual(60_000);
    expect(text).toMatch(/more did not fit here[^]*last\.js/);
  });

  test("other commands have it too, and the ending .md asks for it", () => {
    const out = join(temporaryFolder(), "report.md");
    faultcast(["predict", "--source", "examples/sources", "--target", "examples/target.csv", "--out", out]);
    expect(readFileSync(out, "utf8")).toMatch(/^### [^]*\n\| --: \|/);
  });
});

describe("in a workflow's log", () => {
  test.each(FORMATS.filter((format) => format !== "github"))("a name in %s is no command", (format) =>
    fc.assert(
      fc.asyncProperty(awkward, async (text) => {
        const log = await render(reviewNaming(`x${text}`), { format, width: 10 });
        expect(workflowCommands(log + (await render(reviewNaming(text), { format })))).toEqual([]);
      }),
      { seed: 1, numRuns: format === "html" ? 10 : 150, examples: [["##[error]x"], [" ::error::x"]] },
    ),
  );

  test("a name adds no annotation, and changes no property of one", () =>
    forAwkwardText(async (text) => {
      const log = await render(reviewNaming(text), { format: "github" });
      const commands = workflowCommands(log);
      expect(commands.map(({ name }) => name)).toEqual(["notice", "notice", "warning", "notice"]);
      expect(log.split("\n")).toHaveLength(5);
      expect(commands[2]).toEqual({
        name: "warning",
        properties: { file: printable(text), line: "13", endLine: "13", title: expect.any(String) },
        message: printable(text),
      });
    }));

  test("nor is a file's name on standard error", () => {
    isolate();
    const { root, commit } = shop();
    commit("Add a file", { "##[error]x.js": source({ odd: 0 }) });
    const { stderr } = faultcast(["scan", root, "--exclude", "*x.js"]);
    expect(stderr).toContain("error]x.js");
    expect(workflowCommands(stderr)).toEqual([]);
  });

  test("qualified names stay as they are, and JSON gives any name back", async () => {
    for (const name of ["::Shop::Cart.pay", "::Group.find", "std::error::Error", "a[0]"])
      expect(printable(name)).toBe(name);
    expect((await parsed(reviewNaming("##[error]"), "json")).repository).toBe("##[error]");
  });
});

test("annotations keep to GitHub's limit, show each kind, and count the rest", async () => {
  const findings = [...many(30, findingOf), findingOf(0, { kind: "grew", text: "It grew." })];
  const result = reviewOf({ findings, units: many(30, unitOf), failures: ["Too risky."] });
  const commands = workflowCommands(await render(result, { format: "github", top: 30 }));
  const named = (level) => commands.filter(({ name }) => name === level).map(({ message }) => message);
  expect([named("warning").length, named("notice").length, named("error")]).toEqual([10, 10, ["Too risky."]]);
  expect(named("warning")).toContain("It grew.");
  expect(named("notice")[0]).toContain("leaves out 42 more");
});

test.each(["table", "markdown", "sarif", "github", "gitlab"])(
  "%s starts with what was not read",
  async (format) => {
    const review = reviewOf({ findings: [findingOf(0)], unread: [{ path: "a.ex", reason: "Elixir" }] });
    expect(await render(review, { format })).toMatch(/^(?:(?!f0)[^])*Elixir[^]*f0/);
    const scan = { ...generatedScan(3), unread: { note: "Most is Elixir." }, notes: ["Most is Elixir."] };
    const [before, after, ...rest] = (await render(scan, { format })).split("Elixir");
    expect([before.includes(scan.units[0].name), after.includes(scan.units[0].name), rest]).toEqual([
      false,
      true,
      [],
    ]);
  },
);

test("SARIF points at one changed line, and at nothing that is gone or did not change", async () => {
  const beside = { path: "src/f0.js", line: 11 };
  const result = reviewOf({
    findings: [findingOf(0, { kind: "missing-companion", path: "schema.sql", line: null, beside })],
    units: [unitOf(0), unitOf(1, { change: "deleted" })],
  });
  const [{ results, tool }] = (await parsed(result, "sarif")).runs;
  const placeOf = ({ ruleIndex, locations: [{ physicalLocation: at }] }) =>
    `${tool.driver.rules[ruleIndex].id} ${at.artifactLocation.uri} ${at.region.startLine}-${at.region.endLine}`;
  expect(results.map(placeOf)).toEqual(["missing-companion src/f0.js 11-11", "risky-change src/f0.js 12-12"]);
});

test("a scan points at whole functions, and with --since at a changed line", async () => {
  isolate();
  const { root } = shop();
  const regionOf = (...flags) =>
    JSON.parse(faultcast(["scan", root, "--format", "sarif", ...flags]).stdout)
      .runs[0].results.map(({ locations: [location] }) => location)
      .find(({ logicalLocations }) => logicalLocations[0].name === "pay").physicalLocation.region;
  expect(regionOf()).toMatchObject({ startLine: 7, endLine: 11 });
  expect(regionOf("--since", "HEAD~1")).toMatchObject({ startLine: 8, endLine: 8 });
  await expect(render({ ...generatedScan(1), unit: "folder" }, { format: "sarif" })).rejects.toThrow(
    "no line",
  );
});

describe("Code Quality", () => {
  test("has the fields that GitLab asks for, and is a list also when empty", async () => {
    expect(await parsed(reviewOf({ units: [] }), "gitlab")).toEqual([]);
    expect((await parsed(reviewOf({ findings: [findingOf(0)] }), "gitlab"))[0]).toEqual({
      description: "Not run.",
      check_name: "faultcast/untested",
      fingerprint: expect.stringMatching(/^[\da-f]{64}$/),
      severity: "minor",
      location: { path: "src/f0.js", lines: { begin: 13 } },
    });
  });

  test("fingerprints differ for namesakes, and outlast new lines, counts and ranks", async () => {
    const fingerprints = async (shift) => {
      const lines = { line: 12 + shift, startLine: 10 + shift, endLine: 40 + shift, rank: 1 + shift };
      const findings = [findingOf(0, { line: 13 + shift, text: `No test ran ${shift} lines.` })];
      const issues = await parsed(
        reviewOf({ units: [unitOf(0, lines), unitOf(0, lines)], findings }),
        "gitlab",
      );
      return issues.map(({ fingerprint }) => fingerprint);
    };
    expect(new Set(await fingerprints(0)).size).toBe(3);
    expect(await fingerprints(100)).toEqual(await fingerprints(0));
  });
});

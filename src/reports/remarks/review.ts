import { groupBy } from "../../base/group.js";
import type { ChangedUnit, Finding, FindingKind, ReviewResult } from "../../review/results.js";
import { present } from "../fields.js";
import { describeExtent, describeOutside, describeRisk, describeUnread } from "../views/review.js";
import type { Remark, Remarks, Rule } from "./remarks.js";

const FINDING_RULES: Readonly<Record<FindingKind, Omit<Rule, "id" | "level">>> = {
  "rewrites-fix": {
    title: "Rewrites an earlier fix",
    description: "The change alters lines that a small earlier fix wrote.",
    help: "Read that fix, and check that the bug which it mended does not come back.",
  },
  "missing-companion": {
    title: "A companion file did not change",
    description: "A file that nearly always changes with this one did not.",
    help: "Check whether the other file needs a change too.",
  },
  untested: {
    title: "Changed lines that no test ran",
    description: "The coverage report says that these changed lines never ran.",
    help: "Add a test that runs them.",
  },
  grew: {
    title: "A complex function grew",
    description: "One of the repository's most complex functions gained branches.",
    help: "Consider moving the new branches into a function of their own.",
  },
};

const ruleOf = (kind: FindingKind): Rule => ({ id: kind, level: "warning", ...FINDING_RULES[kind] });

const RISKY_CHANGE: Rule = {
  id: "risky-change",
  title: "A changed function to read first",
  description: "This function ranks high among those that the change touches.",
  help: "Review it before the ones below it. Its rank is advice, and does not mean that it holds a bug.",
  level: "note",
};

function findingRemark(finding: Finding, units: readonly ChangedUnit[]): Remark {
  const { kind, text, beside } = finding;
  const { path, line } = beside ?? { path: finding.path, line: finding.line ?? 1 };
  const holder = (): string =>
    units
      .filter((unit) => unit.path === path && unit.startLine <= line && line <= unit.endLine)
      .sort((a, b) => a.endLine - a.startLine - (b.endLine - b.startLine))[0]?.name ?? "";
  // The text of a rewritten fix names that fix, and counts nothing.
  const identity = kind === "rewrites-fix" ? text : beside ? finding.path : holder();
  return { rule: ruleOf(kind), path, lines: [line, line], text, identity };
}

function unitRemark({ path, name, line, rank, score, reasons }: ChangedUnit): Remark {
  return {
    rule: RISKY_CHANGE,
    path,
    lines: [line, line],
    text: `${name} ranks ${rank} in this change: ${reasons.join("; ")}.`,
    identity: name,
    unit: { name, kind: "function" },
    properties: { rank, score },
  };
}

/** The first of each kind, then the second of each, so that a long run of one kind hides no other. */
const inTurns = (findings: readonly Finding[]): Finding[] =>
  groupBy(findings, ({ kind }) => kind)
    .flatMap((alike) => alike.map((finding, turn) => ({ finding, turn })))
    .sort((a, b) => a.turn - b.turn)
    .map(({ finding }) => finding);

/** Every finding, and the `top` riskiest units. A deleted unit has no line left to point at. */
export function reviewRemarks(result: ReviewResult, top: number = 5): Remarks {
  const { findings, unread, notes, failures, base, revision, percentile } = result;
  const units = result.units.filter(({ change }) => change !== "deleted");
  const notRead = describeUnread(result);
  return {
    // Most changes touch a test, so this is no warning.
    unread: notRead === null ? null : { text: notRead, level: "note", path: unread[0]!.path },
    summary: present(describeExtent(result), describeOutside(result), describeRisk(result)),
    notes,
    failures,
    rules: [...(Object.keys(FINDING_RULES) as FindingKind[]).map(ruleOf), RISKY_CHANGE],
    remarks: [
      ...inTurns(findings).map((finding) => findingRemark(finding, units)),
      ...units.slice(0, top).map(unitRemark),
    ],
    properties: { base, revision, percentile },
  };
}

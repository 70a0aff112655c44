import { count } from "../base/text.js";
import { mean } from "../math/vector.js";
import type { Pulls } from "../methods/explain.js";
import type { Ordering } from "../methods/order.js";
import type { Tested } from "../mining/coverage/tested.js";
import { spareLines } from "../mining/features.js";
import type { Edit, TrackedFunction } from "../mining/tracked.js";
import { YEAR } from "../repository/commit.js";
import type { Group } from "./groups.js";

/** One thing that moves a function's score, and how far from the average function's, as the model weighs it. */
export type Driver = { readonly reason: string; readonly pull: number };

type Topic = {
  /** The metrics that say much the same, so that they make one reason. */
  readonly metrics: readonly string[];
  readonly say: (unit: TrackedFunction) => string;
};

const REASONS = 3;
const SUBJECT_LENGTH = 72;

const fixesIn = (edits: readonly Edit[]): Edit[] => edits.filter(({ isFix }) => isFix);

export const inLastYear = (edits: readonly Edit[]): Edit[] => edits.filter(({ age }) => age <= YEAR);

function howOften(edits: readonly Edit[], one: string, many: string): string {
  if (edits.length === 0) return `no ${one} in two years`;
  return `${count(edits.length, one, many)} in ${edits.at(-1)!.age <= YEAR ? "the last year" : "two years"}`;
}

const sayFixes = ({ edits }: Pick<Group, "edits">): string => howOften(fixesIn(edits), "fix", "fixes");
const sayEdits = ({ edits }: Pick<Group, "edits">): string => howOften(edits, "edit", "edits");

const FIXES: Topic = { metrics: ["recent_fixes"], say: sayFixes };
const EDITS: Topic = {
  metrics: ["recent_edits", "recent_edit_density", "recent_edit_focus", "recent edits", "edits per line"],
  say: sayEdits,
};

const SIZE: Topic = {
  metrics: ["lines", "size", "operators", "operands", "distinct_operators", "distinct_operands", "volume"],
  say: ({ lines }) => count(lines, "line"),
};

const TOPICS: readonly Topic[] = [
  FIXES,
  EDITS,
  { metrics: ["file_recent_fix_density", "bugspots"], say: ({ file }) => `its file had ${sayFixes(file)}` },
  { metrics: ["file_recent_edits", "hotspot"], say: ({ file }) => `its file had ${sayEdits(file)}` },
  SIZE,
  {
    metrics: ["complexity", "branch_density"],
    say: ({ complexity }) => count(complexity - 1, "branch", "branches"),
  },
  { metrics: ["nesting"], say: ({ nesting }) => (nesting > 0 ? `nested ${nesting} deep` : "nothing nested") },
  { metrics: ["calls"], say: ({ calls }) => `calls ${count(calls, "different function")}` },
  { metrics: ["parameters"], say: ({ parameters }) => count(parameters, "parameter") },
  { metrics: ["comment_or_blank_lines"], say: (unit) => count(spareLines(unit), "comment or blank line") },
  {
    metrics: ["difficulty"],
    say: ({ operands, distinctOperands }) =>
      `uses ${count(distinctOperands, "name")} ${count(operands, "time")}`,
  },
  {
    metrics: ["peripheral"],
    say: ({ file }) => (file.peripheral ? "a script or an example" : "code that ships"),
  },
];

export type Reasoner = {
  /** Every topic that the model reads, from the one that raises a function's score most to the one that lowers it most. */
  readonly driversOf: (row: number) => Driver[];
  /** `leader` is the riskiest function of a file or a folder. */
  readonly reasonsOf: (group: Group, leader?: TrackedFunction) => string[];
};

function latestFix(edits: readonly Edit[]): string[] {
  const subject = edits.find(({ isFix }) => isFix)?.subject;
  if (subject === undefined) return [];
  const letters = Array.from(subject);
  return [
    `latest fix: "${letters.length > SUBJECT_LENGTH ? `${letters.slice(0, SUBJECT_LENGTH - 1).join("")}…` : subject}"`,
  ];
}

/** Puts a model's own terms into words. Nothing is cited that it does not read. `priority` is the order in use. */
export function reasonerOf(
  functions: readonly TrackedFunction[],
  { metrics, weights, pullsOf }: Pulls,
  priority: Ordering["priority"],
): Reasoner {
  const read = TOPICS.map((topic) => ({
    topic,
    columns: [...metrics.keys()].filter((j) => weights[j] !== 0 && topic.metrics.includes(metrics[j]!)),
  })).filter(({ columns }) => columns.length > 0);
  // What the order takes off for length counts against what the model adds for it.
  const discounts = functions.map(({ lines }) => Math.log(priority(1, lines)));
  const usual = mean(discounts);
  const ranked = (row: number): { topic: Topic; pull: number }[] => {
    const pulls = pullsOf(row);
    const start = (topic: Topic): number => (topic === SIZE ? discounts[row]! - usual : 0);
    return read
      .map(({ topic, columns }) => ({
        topic,
        pull: columns.reduce((total, j) => total + pulls[j]!, start(topic)),
      }))
      .sort((a, b) => b.pull - a.pull);
  };
  const history = [FIXES, EDITS].filter((topic) => read.some((each) => each.topic === topic));

  const reasonsOfFunction = (row: number): string[] => {
    const topics = ranked(row).filter(({ topic, pull }) => pull < 0 || !topic.metrics.includes("peripheral"));
    const raising = topics.filter(({ pull }) => pull > 0);
    const told = raising.length > 0 ? raising : topics.reverse();
    return told.slice(0, REASONS).map(({ topic }) => topic.say(functions[row]!));
  };
  const reasonsOfGroup = (group: Group, leader: TrackedFunction): string[] => [
    `${count(group.lines, "line")} in ${count(group.members.length, "function")}`,
    ...(history.includes(FIXES) && fixesIn(group.edits).length > 0 ? [sayFixes(group)] : []),
    ...(history.includes(EDITS) && group.edits.length > 0 ? [sayEdits(group)] : []),
    ...(group.members.length > 1 ? [`led by ${leader.name}`] : []),
  ];
  return {
    driversOf: (row) => ranked(row).map(({ topic, pull }) => ({ reason: topic.say(functions[row]!), pull })),
    reasonsOf: (group, leader) => [
      ...(leader ? reasonsOfGroup(group, leader) : reasonsOfFunction(group.members[0]!)),
      ...(history.includes(FIXES) ? latestFix(group.edits) : []),
    ],
  };
}

export function describeCoverage({ lines, ran, absence }: Omit<Tested, "untested">): string {
  if (lines === 0) return absence!;
  return ran === 0 ? "untested" : `${Math.floor((100 * ran) / lines)}% tested`;
}

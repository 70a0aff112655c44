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

/** Whether the model reads one of these metrics. */
type Reads = (metrics: readonly string[]) => boolean;

type Topic = {
  /** The metrics that say much the same, so that they make one reason. */
  readonly metrics: readonly string[];
  readonly say: (unit: TrackedFunction, reads: Reads) => string;
};

const REASONS = 3;
const SUBJECT_LENGTH = 72;

const EDITS = ["recent_edits", "recent_edit_density", "recent_edit_focus", "recent edits", "edits per line"];
const FIXES = ["recent_fixes"];
const FILE_EDITS = ["file_recent_edits", "file_recent_edit_density", "hotspot"];
const FILE_FIXES = ["file_recent_fix_density", "bugspots"];

/** @internal */
export const inLastYear = (edits: readonly Edit[]): Edit[] => edits.filter(({ age }) => age <= YEAR);

/** "6 edits and 2 fixes in the last year", or as much of that as is read. */
function sayHistory(all: readonly Edit[], readsEdits: boolean, readsFixes: boolean): string {
  const fixes = readsFixes ? all.filter(({ isFix }) => isFix) : [];
  const told = readsEdits ? all : fixes;
  if (told.length === 0) return `no ${readsEdits ? "edit" : "fix"} in two years`;
  const amounts = [
    readsEdits && count(all.length, "edit"),
    fixes.length > 0 && count(fixes.length, "fix", "fixes"),
  ];
  return `${amounts.filter(Boolean).join(" and ")} in ${told.at(-1)!.age <= YEAR ? "the last year" : "two years"}`;
}

const SIZE: Topic = {
  metrics: "lines size calls operators operands distinct_operators distinct_operands volume difficulty".split(
    " ",
  ),
  say: ({ lines }) => count(lines, "line"),
};

const PERIPHERAL: Topic = { metrics: ["peripheral"], say: () => "a script, an example or the like" };

const TOPICS: readonly Topic[] = [
  { metrics: [...EDITS, ...FIXES], say: ({ edits }, reads) => sayHistory(edits, reads(EDITS), reads(FIXES)) },
  {
    metrics: [...FILE_EDITS, ...FILE_FIXES],
    say: ({ file }, reads) => `its file had ${sayHistory(file.edits, reads(FILE_EDITS), reads(FILE_FIXES))}`,
  },
  SIZE,
  {
    metrics: ["complexity", "branch_density"],
    say: ({ complexity }) => count(complexity - 1, "branch", "branches"),
  },
  { metrics: ["nesting"], say: ({ nesting }) => (nesting > 0 ? `nested ${nesting} deep` : "nothing nested") },
  { metrics: ["parameters"], say: ({ parameters }) => count(parameters, "parameter") },
  { metrics: ["comment_or_blank_lines"], say: (unit) => count(spareLines(unit), "comment or blank line") },
  PERIPHERAL,
];

/** @internal */
export type Reasoner = {
  /** Every topic that the model reads, from the one that raises a function's score most to the one that lowers it most. */
  readonly driversOf: (row: number) => Driver[];
  /** `leader` is the riskiest function of a file or a folder. */
  readonly reasonsOf: (group: Group, leader?: TrackedFunction) => string[];
};

function latestFix(edits: readonly Edit[]): string[] {
  const subject = edits.find(({ isFix }) => isFix)?.written;
  if (subject === undefined) return [];
  const letters = Array.from(subject);
  return [
    `latest fix: "${letters.length > SUBJECT_LENGTH ? `${letters.slice(0, SUBJECT_LENGTH - 1).join("")}…` : subject}"`,
  ];
}

/** Puts a model's own terms into words. Nothing is cited that it does not read. `priority` is the order in use. @internal */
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
  const reads: Reads = (some) => metrics.some((name, j) => weights[j] !== 0 && some.includes(name));
  const ranked = (row: number): { topic: Topic; pull: number }[] => {
    const pulls = pullsOf(row);
    const start = (topic: Topic): number => (topic === SIZE ? discounts[row]! - usual : 0);
    return read
      .filter(({ topic }) => topic !== PERIPHERAL || functions[row]!.file.peripheral)
      .map(({ topic, columns }) => ({
        topic,
        pull: columns.reduce((total, j) => total + pulls[j]!, start(topic)),
      }))
      .sort((a, b) => b.pull - a.pull);
  };

  const reasonsOfFunction = (row: number): string[] => {
    const topics = ranked(row);
    const raising = topics.filter(({ pull }) => pull > 0);
    const told = raising.length > 0 ? raising : topics.reverse();
    return told.slice(0, REASONS).map(({ topic }) => topic.say(functions[row]!, reads));
  };
  const [readsEdits, readsFixes] = [reads([...EDITS, ...FILE_EDITS]), reads([...FIXES, ...FILE_FIXES])];
  const reasonsOfGroup = ({ lines, members, edits }: Group, leader: TrackedFunction): string[] => [
    `${count(lines, "line")} in ${count(members.length, "function")}`,
    ...(edits.length > 0 && (readsEdits || readsFixes) ? [sayHistory(edits, readsEdits, readsFixes)] : []),
    ...(members.length > 1 ? [`led by ${leader.name}`] : []),
  ];
  return {
    driversOf: (row) =>
      ranked(row).map(({ topic, pull }) => ({ reason: topic.say(functions[row]!, reads), pull })),
    reasonsOf: (group, leader) => [
      ...(leader ? reasonsOfGroup(group, leader) : reasonsOfFunction(group.members[0]!)),
      ...(readsFixes ? latestFix(group.edits) : []),
    ],
  };
}

/** @internal */
export function describeCoverage({ lines, ran, absence }: Omit<Tested, "untested">): string {
  if (lines === 0) return absence!;
  return ran === 0 ? "untested" : `${Math.floor((100 * ran) / lines)}% tested`;
}

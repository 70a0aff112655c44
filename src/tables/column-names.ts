// What a column's name alone says about it.
import { SYNONYMS } from "./synonyms.js";

const MOST_REMEMBERED = 20_000;

/** A study asks about the same few names for every pair of files. */
function remembered(work: (name: string) => string): (name: string) => string {
  const results = new Map<string, string>();
  return (name) => {
    if (results.size >= MOST_REMEMBERED) results.clear();
    return results.get(name) ?? results.set(name, work(name)).get(name)!;
  };
}

/** Names are the same whatever their letter case and surrounding space. */
export const nameKey: (name: string) => string = remembered((name) => name.trim().normalize().toLowerCase());

export function isNamed(name: string, ...asked: readonly (string | undefined)[]): boolean {
  return asked.some((other) => other !== undefined && nameKey(other) === nameKey(name));
}

const patterns = new Map<string, RegExp>();

function patternOf(asked: string): RegExp {
  const source = (): string =>
    nameKey(asked)
      .replace(/[\\^$.+()[\]{}|]/g, "\\$&")
      .replace(/\*+/g, ".*")
      .replaceAll("?", ".");
  if (!patterns.has(asked)) patterns.set(asked, new RegExp(`^${source()}$`, "s"));
  return patterns.get(asked)!;
}

/** Whether one of these names or patterns is the column's. In a pattern, `*` is any text and `?` any character. */
export function isListed(name: string, asked: readonly string[] = []): boolean {
  return asked.some((one) => patternOf(one).test(nameKey(name)));
}

/** Without punctuation too, which tools rewrite: R turns `v(g)` into `v.g.`. */
export const bare: (name: string) => string = remembered((name) =>
  nameKey(name).replace(/[\s_.:()[\]-]+/g, ""),
);

/** `numberOfBugsFoundUntil:` is "number of bugs found until". */
const words = remembered((name) => {
  const spaced = name.replace(/([a-z])(?=[A-Z])|([A-Z])(?=[A-Z][a-z])/g, "$1$2 ");
  return spaced
    .toLowerCase()
    .replace(/[^a-z\u0080-\uffff]+/g, " ")
    .trim();
});

const CANONICAL = new Map(SYNONYMS.flatMap((names) => names.map((name) => [bare(name), bare(names[0]!)])));

/** Two names mean the same metric when their keys are equal. */
export function metricKey(name: string): string {
  const key = bare(name);
  return CANONICAL.get(key) ?? key;
}

const list = (names: string): string[] => names.trim().split(/\s+/);

/** In order of preference. */
const SIZES = list(`
  loc loctotal totalloc countlinecode ckoonumberoflinesofcode numberoflinesofcode linesofcode sloc ncloc nloc
  tloc smfileloc lines codelines numberoflines numlines linecount countline kloc ksloc`);

/** How well the name suits the size: 0 is best, and -1 is not at all. */
export function sizeRank(name: string): number {
  return SIZES.indexOf(bare(name));
}

/** In order of preference: a flag, a count, then words that name other things too. */
const LABELS = [
  /^(?:is|has|contains)?(?:defective|buggy|faulty|bugged|(?:bug|defect|fault)prone)$/,
  /^(?:is|has|contains)(?:bug|defect|fault)s?$|^(?:bug|defect|fault)(?:flag|label)$/,
  /^(?:bug|defect|fault|problem)s?$/,
  /^(?:#|n|num|no|nr|number|total)?(?:of)?(?:bug|defect|fault)s?(?:count|cnt|num|number)?$/,
  /^labels?$/,
  /^(?:n|num|numberof)?(?:post|postrelease|real|actual|true|confirmed|reported|escaped|field|future|heu)(?:bug|defect|fault)s?(?:count|cnt)?$/,
  /^(?:class|target|outcome|y)$/,
];

/** How well the name suits the label: 0 is best, and -1 is not at all. */
export function labelRank(name: string): number {
  const key = bare(name);
  return LABELS.findIndex((pattern) => pattern.test(key));
}

/** Whether the name is a label's only if the cells agree: a `class` column may as well name classes. */
export function isVagueLabel(name: string): boolean {
  return /^(?:labels?|class|target|outcome|y)$/.test(bare(name));
}

/** Whether the name is that of a flag, such as `defective`, which no tool gives to its own findings. */
export function isFlagLabel(name: string): boolean {
  return [0, 1].includes(labelRank(name));
}

/** Whether the name could be that of all of a module's defects, as `customer_defects` could. */
export function countsDefects(name: string): boolean {
  return /\b(?:bugs|defects|faults|failures|incidents|(?:bug|defect|fault) count)$/.test(words(name));
}

const THING = "(?:module|file|class|function|method|package|component|entity|unit|project|commit|row|record)";
/** Things that are numbered as they happen. */
const EVENT =
  "(?:transaction|commit|change|changeset|revision|release|version|build|issue|ticket|pr|pullrequest)";
const PERSON = "(?:author|committer|developer|owner|user)";
const EDGE = "(?:start|starting|begin|end|ending|first|last|from|to)";
const IDENTITIES = [
  ["name", new RegExp(`^(?:${THING}|(?:${THING}|long|full|qualified|unique)?(?:name|path|id|key))\\d?$`)],
  ["name", new RegExp(`^(?:${EVENT}(?:id|key|no|nr|number|hash|sha)|${PERSON}id|uuid|guid)$`)],
  ["release", /^(?:version|release|revision|rev|sha|hash|repo|repository|dataset)\d?$/],
  [
    "date",
    new RegExp(
      `^(?:${EVENT}|${PERSON}|creation|created)?(?:date|datetime|timestamp|year|yr|month)\\d?$|` +
        `^(?:commit|${PERSON}|creation|unix)time$|^(?:created|updated|modified|committed|merged)(?:at|on)$`,
    ),
  ],
  ["position", /^(?:|#|unnamed\d*|index|idx|level0|row(?:no|nr|num|number|names?))$/],
  [
    "place",
    new RegExp(
      `^(?:start|begin|end|${EDGE}?(?:line|column|col)(?:number|num|no|nr)?|(?:line|column|col)${EDGE})$`,
    ),
  ],
] as const;

export type IdentityKind = (typeof IDENTITIES)[number][0];

/** Whether the column says which module a row is, which release it is of, or where it stands. */
export function identityKind(name: string): IdentityKind | null {
  const key = bare(name);
  const known = IDENTITIES.find(([, pattern]) => pattern.test(key));
  if (known) return known[0];
  const spaced = words(name);
  return / (?:id|uuid)$/.test(spaced) ? "name" : /(?<!\bto) (?:date|timestamp)$/.test(spaced) ? "date" : null;
}

/** Names that an id could have, and a metric too: `reviewid` and `valid`, or `method_number`. */
export function mayBeId(name: string): boolean {
  return bare(name).endsWith("id") || / (?:no|nr|number|key)$/.test(words(name));
}

/** Whether the reader may leave a column of this name out as an id, a date or a place. */
export function mayBeIdentity(name: string): boolean {
  return identityKind(name) !== null || mayBeId(name);
}

/** Names that tools give to a column of row numbers, and that a metric could have too. */
export function mayCountRows(name: string): boolean {
  return /^(?:x\d?|\d|no|nr|num|number|sno|srno|serial|column1)$/.test(bare(name));
}

const OUTCOME_STEM = /(?<!de)bug|defect|(?<!de)fault|vulnerab|hotfix/;
const OUTCOME_WORD =
  /\b(?:n?fix(?:es|ed)?|failures?|crash(?:es)?|incidents?|regressions?|problems?|labels?|outcome|future|later|post)\b|^(?:(?:n|num|number of|total) )?(?:errors?|issues?)(?: (?:count|density|rate|reports?)\b.*)?$/;
const HISTORY_WORD =
  /\b(?:until|before|past|prior|previous|previously|prev|pre|prerelease|earlier|history|historic|historical|recent|so far|to date|since|last)\b/;
const LATER_WORD = /\b(?:post|postrelease|after|future|later|next|since (?:the )?release)\b/;
/** Estimates and findings that come from the code alone. */
const FROM_CODE = /halstead|(?:find|spot)bugs|deliveredbugs/;

/** A tracker's key with a severity or a kind, as in `IVY-435_major`, or an issue's number. `CWE-79` is a rule's. */
const ONE_ISSUE =
  /^[a-z][a-z\d]*-\d+[_ ](?:blocker|critical|major|normal|minor|trivial)(?![a-z])|^(?:issue|ticket|jira|cve)[-_ #]*\d/i;

export function isOneIssue(name: string): boolean {
  return ONE_ISSUE.test(name);
}

/** Whether the name says that the column looks back from the release. */
export function isHistory(name: string): boolean {
  const spaced = words(name);
  return HISTORY_WORD.test(spaced) && !LATER_WORD.test(spaced);
}

/** Whether the name speaks of defects, other than past or estimated ones. */
export function isOutcome(name: string): boolean {
  if (labelRank(name) >= 0) return true;
  const [key, spaced] = [bare(name), words(name)];
  const speaksOfDefects =
    OUTCOME_STEM.test(spaced) || key.includes("postrelease") || OUTCOME_WORD.test(spaced);
  return speaksOfDefects && !isHistory(name) && !FROM_CODE.test(key);
}

const OBJECT_METRICS = new Set(
  list("wmc dit noc cbo rfc lcom lcom3 npm amc maxcc avgcc complexity branchcount"),
);

/** Whether the name is that of a well-known measure of code. A single letter could be anything. */
export function isCodeMetric(name: string): boolean {
  const key = bare(name);
  return key.length > 1 && (CANONICAL.has(key) || OBJECT_METRICS.has(key) || SIZES.includes(key));
}

/** Whether the name is one that tables of modules are known to have. */
export function isFamiliarName(name: string): boolean {
  return isCodeMetric(name) || labelRank(name) >= 0 || identityKind(name) === "name";
}

import { patternMatcher } from "./fix-pattern.js";
import * as words from "./fix-words.js";
import { ADVISORY, culpritsOf, readMessage, type Message } from "./messages.js";

/** Judges a message as git stores it. A caller that has read the message already may pass that too. */
export type FixRule = (subject: string, body: string, read?: Message) => boolean;

/** A label that opens a title: `fix(parser)!:`, `net:` or `[docs]`. */
const LABEL = /^[^\w[]{0,8}(?:\[([^\]]{1,40})\]:?|([\w./-]{1,40}) ?(?:\(([^)]{0,40})\))?!? ?[:：])\s*/;
const FIX_LABEL = /^(?:(?:bug|hot)?[ -]?fix(?:e[sd])?|bug)$/i;
const FIX_BRANCH = /(?:^|\/)(?:(?:bug|hot)?fix(?:es)?|bug)[-_/]/i;
const ADDS_MISSING = /^\W*add\w* (?:an? |the |some )?missing /i;
const CLOSES_ISSUE = /\bfix(?:e[sd])?:? {1,4}(?:[\w./-]{0,99}#\d|gh-\d|https?:\/\/\S{1,200}\/issues\/\d)/i;
const REGRESSION = /\bregress(?:ion|ed) (?:from|since|introduced|caused)\b/i;
const TYPO = /\btypos?\b/i;
const REVERT_REASON = /\b(?:br(?:oke|eaks)|caus(?:e[sd]|ing)|regress\w+|crash(?:es|ed)|fails)\b/i;

/** Takes the labels off a title. */
function splitLabels(title: string): { labels: string[]; text: string } {
  const labels: string[] = [];
  let text = title;
  for (let match = LABEL.exec(text); match; match = LABEL.exec(text)) {
    labels.push(...match.slice(1).filter(Boolean));
    text = text.slice(match[0].length);
  }
  return { labels, text };
}

/** What a clause is about: its words up to the first preposition. */
function objectOf(clause: string): string {
  const [object = ""] = clause
    .replace(/\bfix\w* (?:for|to|in|up) /i, "fix ")
    .replace(/\b(formatting|merge|indentation) of /i, "$1-of-")
    .split(/ (?:(?:with|in|on|when|for|after|about|around|from|of|to|that|by|under)\b|[-(#])/i, 1);
  return object.replace(/[ .!:]{1,9}$/, "");
}

const isCosmetic = (clause: string): boolean =>
  (TYPO.test(clause) || !words.GRAVE_FAULT.test(clause)) &&
  (words.COSMETIC.test(clause) ||
    words.FOREIGN_COSMETIC.test(clause) ||
    words.COSMETIC_OBJECT.test(objectOf(clause)));

/** An explicit fix is believed unless it is about nothing but a typo, the tests or the like. */
const isOnlyCosmetic = (text: string): boolean =>
  TYPO.test(text) || objectOf(text).replace(words.FILLER, "").search(words.COSMETIC_OBJECT) === 0;

const clausesOf = (text: string): string[] => text.split(/[.;,] |\n| and | [-+&] /);

function saysFix(text: string, ...patterns: RegExp[]): boolean {
  return clausesOf(text).some((clause) => patterns.some((each) => each.test(clause)) && !isCosmetic(clause));
}

/** The first paragraphs say why a change was made. Later ones wander, or are a template's checklist. */
const openingOf = (body: string): string =>
  body
    .replace(/^ {0,8}[-*] \[ \].*/gm, "")
    .slice(0, 600)
    .replace(/(?<!\n)\n(?=\w)/g, " ");

/** Whether a title says that its change is something other than a fix. */
export function announcesOtherWork(title: string): boolean {
  const { labels, text } = splitLabels(title);
  const isLabelled = words.OTHER_EMOJI.test(title) || labels.some((label) => words.OTHER_KIND.test(label));
  return isLabelled || words.OTHER_WORK.test(text) || words.NOT_A_CHANGE.test(title) || isCosmetic(text);
}

const ENOUGH_SIGNS = 3;

function tellsOfFault(opening: string): boolean {
  if (words.GRAVE_FAULT.test(opening) && saysFix(opening, words.FIX_IN_BODY)) return true;
  if (words.TIDYING.test(opening) || words.COSMETIC.test(opening)) return false;
  return (
    saysFix(opening, words.FIX_IN_BODY) ||
    words.SIGNS_OF_TROUBLE.filter((sign) => sign.test(opening)).length >= ENOUGH_SIGNS
  );
}

/** A revert mends something only if it says, in words of its own, what went wrong. */
function revertsFault({ title, body }: Message): boolean {
  if (!/^\W*revert/i.test(title)) return false;
  return REVERT_REASON.test(openingOf(body.replace(/^This reverts commit.*|"[^"]*"|^(?:>|Fixes:).*/gm, "")));
}

function isFix({ title, body, branch }: Message): boolean {
  const { labels, text } = splitLabels(title);
  if (words.FIX_EMOJI.test(title) || labels.some((label) => FIX_LABEL.test(label)))
    return !labels.some((label) => words.COSMETIC_SCOPE.test(label)) && !isOnlyCosmetic(text);
  if (words.OTHER_EMOJI.test(title) || labels.some((label) => words.OTHER_KIND.test(label))) return false;
  if (words.OTHER_WORK.test(text) && !ADDS_MISSING.test(text))
    return saysFix(text, words.FIX_VERB) || (words.TO_PREVENT.test(text) && words.GRAVE_FAULT.test(text));
  if (saysFix(title, words.FIX_VERB, words.GRAVE_FAULT, words.FOREIGN_FIX)) return true;
  if (words.ABOUT_WORDING.test(title)) return false;
  if (saysFix(title, words.FAULT, words.SYMPTOM)) return true;
  if (isCosmetic(text)) return false;
  if (FIX_BRANCH.test(branch ?? "") || CLOSES_ISSUE.test(body)) return true;
  return !words.TIDYING.test(text) && tellsOfFault(openingOf(body));
}

function isFixMessage(subject: string, body: string, message = readMessage(subject, body)): boolean {
  if (ADVISORY.test(subject)) return true;
  if (message.wrapper === "merge") return false;
  if (words.NOT_A_CHANGE.test(message.title)) return revertsFault(message);
  if (culpritsOf(message.title, message.body).length > 0) return true;
  return REGRESSION.test(`${message.title}\n${message.body}`) || isFix(message);
}

/** The built-in rule, or a regular expression that is tried on the whole message, ignoring case. */
export function fixRule(pattern?: string): FixRule {
  if (pattern === undefined) return isFixMessage;
  const matches = patternMatcher(pattern);
  return (subject, body) => matches(`${subject}\n\n${body}`);
}

const ENOUGH_CHANGES = 30;
const USUAL_SHARE = 0.05;

/**
 * Whether few fixes were found because of how messages are worded, so that a fix pattern would help. It is not so
 * in a short history, or where fixes are as common as usual, or where most titles announce a kind of work that the
 * rule knows, as `feat:` does: such a team would write `fix:` too.
 */
export function wordingHidesFixes(changes: number, fixes: number, titles: readonly string[]): boolean {
  if (changes < ENOUGH_CHANGES || fixes >= USUAL_SHARE * changes) return false;
  const announced = titles.filter(
    (title) =>
      words.OTHER_EMOJI.test(title) ||
      splitLabels(title).labels.some((label) => words.OTHER_KIND.test(label)),
  );
  return announced.length <= titles.length / 2;
}

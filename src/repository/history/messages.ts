/** A commit's message, without what git or a forge wrapped around its author's words. */
export type Message = {
  /** Without the request's number or a leading ticket id. */
  readonly title: string;
  /** The title with both. */
  readonly written: string;
  /** Without a list of the commits that were merged or squashed. */
  readonly body: string;
  /**
   * "request" for a forge's merge or squash of a pull request, whose title `title` is. "merge" for a merge that
   * nobody gave a title, such as "Merge branch 'x'". Null for any other message.
   */
  readonly wrapper: "request" | "merge" | null;
  /** The branch that was merged, without its owner or remote, where the message names it. */
  readonly branch: string | null;
};

/** Cutting a message short bounds the work of every pattern that is tried on it. */
const MAX_SUBJECT = 400;
const MAX_BODY_END = 4000;

/** GitHub's merge of the fix for a security advisory. */
export const ADVISORY: RegExp = /^Merge (?:commit from fork$|pull request from GHSA-)/;

/** A forge's subject. Where it has no `title` group, the request's title is the body's first line. */
const REQUESTS = [
  /^Merge pull request #\d+ in \S+ from (?:[^\s:]+:)?(?<branch>\S+) to /, // Bitbucket Server
  /^Merge pull request #\d+ from (?:[^\s/:]+[/:])?(?<branch>\S+)/, // GitHub
  /^Merge pull request '(?<title>.*)' \([#!]\d+\) from (?:[^\s:]+:)?(?<branch>\S+) into /, // Gitea, Forgejo
  /^Merge pull request \d+ from (?<branch>\S+) into /, // Azure DevOps, before a request is completed
  /^Merge (?:pull request|PR) [#!]?\d+:? (?!from |into )(?<title>.+)/i,
  /^Merge (?:pull request|PR) [#!]?\d+\b/i,
  ADVISORY,
  /^Merged in (?:[^\s:]+:)?(?<branch>\S+) \(pull request #\d+\)/, // Bitbucket Cloud
  /^(?:Merged PR |Pull request #)\d+: (?<title>.*)/, // Azure DevOps, Bitbucket Server
  /^Merge "(?<title>.*)"(?: into \S+)?(?: am: \w+)*$/, // Gerrit
  /^(?:Auto|Rollup) merge of #\d+ - (?:[^\s:]+:)?(?<branch>[^\s,]+)/i, // homu
  /^Merge #\d+$/, // bors
  /^Merge (?:[\w.-]+\/[\w.-]+)?#\d+: (?<title>.*)/,
  /^Merge '(?<title>.*)' from /,
  /^!\d+ (?<title>.*)/, // Gitee
];

/** Git's own subjects, and those of tools that merge several requests at once. */
const MERGES = [
  /^Merge remote(?:-tracking)? branch '(?:(?:refs\/)?remotes\/)?[^/']+\/(?<branch>[^']+)'/,
  /^Merge (?:branch|tag) ['"](?:refs\/heads\/)?(?<branch>[^'"]+)['"]/,
  /^Merged? (?:branch )?(?<branch>[^\s'"]+) into [^\s'"]+$/i,
  /^Merge (?:(?:remote(?:-tracking)? )?branch(?:es)?|tags?|commits?) ['"]/,
  /^Merge (?:\w+:\/\/|[\w.-]+@|[\w.-]+\.\w+:|\.{0,2}\/|HEAD\b|changes (?:from topic |I[\da-f]{8})|#\d+ #|[\da-f]{7,40}\b)/,
  /^Merge(?:d| branch| from| with)? (?:\w+\/)?(?:master|main|trunk|develop|upstream)$/i,
  /^(?:Merged?$|Automatic merge|Automated merge|Squashed ')/,
];

const MERGE_WORD = /^(?:(?::twisted_rightwards_arrows:|🔀) ?)?merge (?=branch|pull request|remote|tag ')/iu;
const GITLAB_REQUEST = /^See merge request \S*!\d+/m;
const SQUASH_NUMBER = /(?: ?\((?:[#!]|GH-|PR #?|pull request #)\d+\))+(?: \[(?:skip ci|ci skip)\])?$/i;
const GIT_SQUASH = "Squashed commit of the following:";

/** Such as `SHOP-12`, `[SHOP-12]`, `#341`, `gh-12:` or `[PATCH 2/3]`. `BUG-12` is left, as it says something, but not Bugzilla's "Bug 123456 -", which opens every title. */
const TICKET =
  /^(?:(?:\[PATCH[^\]]*\]|[[(]?(?!BUG|(?:HOT)?FIX|CVE|UTF|SHA|ISO)(?:[A-Z][A-Z\d_]+-|gh-|bpo-|sc-|Bug (?=\d{5,} ?[-:])|(?:AB|[Ii]ssue |[Rr]efs? )?#)\d+\b[\])]?)[\s:.,|/–-]*)+/;

/** Lines that a forge or git adds, which are nobody's title. */
const NOT_A_TITLE =
  /^(?:#(?!\d)|[*\t]|Conflicts:|See merge request |[\w-]+-(?:by|on|id):|(?:Close|Fixe)s [\w/-]*#\d+(?:$|,| and))/i;

/** Where a list of commits starts: GitHub's and Bitbucket Cloud's, Bitbucket Server's, git's and Azure DevOps's. */
const COMMIT_LIST = /^(?:\* |- |Squashed commit of the following:|commit [\da-f]{40}|Merge in \S+ from )/m;

/** A long body keeps its start, and its end for the trailers there. */
const bothEnds = (body: string): string =>
  body.length > 2 * MAX_BODY_END ? `${body.slice(0, MAX_BODY_END)}\n\n${body.slice(-MAX_BODY_END)}` : body;

function firstMatch(patterns: readonly RegExp[], subject: string): Partial<Record<string, string>> | null {
  for (const pattern of patterns) {
    const match = pattern.exec(subject);
    if (match) return match.groups ?? {};
  }
  return null;
}

function plainTitle(title: string): string {
  const bare = title.slice(0, MAX_SUBJECT).trim().replace(SQUASH_NUMBER, "");
  return bare.replace(TICKET, "") || bare;
}

function withoutCommitList(body: string): string {
  const start = body.search(COMMIT_LIST);
  return start < 0 ? body : body.slice(0, start).trim();
}

function request(title: string, body: string, branch: string | null): Message {
  const plain = plainTitle(title);
  // A request that was opened from a merge takes that merge's subject, which is no title.
  const wrapper = plain === "" || firstMatch(MERGES, plain) ? "merge" : "request";
  return {
    title: plain,
    written: title.slice(0, MAX_SUBJECT).trim(),
    body: withoutCommitList(body),
    wrapper,
    branch,
  };
}

/** A request whose title is the first line of the body, or null if that line is not one. */
function requestTitledBelow(body: string, branch: string | null): Message | null {
  const [line = "", ...rest] = body.split("\n");
  if (line === "" || NOT_A_TITLE.test(line)) return null;
  const title = line.replace(/^\d+: (.*) r=\S+ a=\S+$/, "$1"); // As bors writes it.
  return request(title, rest.join("\n"), branch);
}

/** `git merge --squash` lists the commits newest first. The oldest says what the work set out to do. */
function oldestSquashed(body: string): string | undefined {
  return Array.from(body.matchAll(/^Date: .*\n\n {4}(.+)/gm)).at(-1)?.[1];
}

/**
 * @example
 * readMessage("Merge pull request #12 from ann/cart", "SHOP-7 Fix the total");
 * // { title: "Fix the total", written: "SHOP-7 Fix the total", body: "", wrapper: "request", branch: "cart" }
 */
export function readMessage(rawSubject: string, rawBody: string): Message {
  const subject = rawSubject.slice(0, MAX_SUBJECT).trim().replace(MERGE_WORD, "Merge ");
  const body = bothEnds(rawBody).replaceAll("\r", "").trim();
  const untitled = (branch: string | null): Message => ({
    title: subject,
    written: subject,
    body,
    wrapper: "merge",
    branch,
  });

  const forge = firstMatch(REQUESTS, subject);
  if (forge) {
    const { title, branch = /^Merge in \S+ from (?:[^\s:]+:)?(\S+) to /.exec(body)?.[1] ?? null } = forge;
    if (title === undefined) return requestTitledBelow(body, branch) ?? untitled(branch);
    return request(title, body, branch);
  }
  const merge = firstMatch(MERGES, subject);
  if (merge) {
    const branch = merge.branch ?? null;
    // Git itself never quotes the branch that is merged into.
    const isGitLab = /^Merge branch '.*' into '/.test(subject) || GITLAB_REQUEST.test(body);
    return (isGitLab && requestTitledBelow(body, branch)) || untitled(branch);
  }
  if (subject === GIT_SQUASH) return request(oldestSquashed(body) ?? subject, "", null);
  if (SQUASH_NUMBER.test(subject) || GITLAB_REQUEST.test(body)) return request(subject, body, null);
  return {
    title: plainTitle(subject),
    written: subject,
    body: body.split(GIT_SQUASH, 1)[0]!.trim(),
    wrapper: null,
    branch: null,
  };
}

const HASH = String.raw`(?:commit:? )?(?:https?://\S{1,200}/commit/)?[("'\x60]?(?=\d*[a-f]|\d{12})([\da-f]{7,64})\b(?![-/@])`;
const CULPRIT = new RegExp(
  String.raw`(?:^ {0,8}fixes:?|\bregress(?:ion|ed)(?: (?:introduced|caused))? (?:from|in|by|since|with|of)|\b(?:broken?|(?:bug|issue|problem|error|crash|leak)(?: was)? (?:introduced|caused)) (?:by|in|since))\s{1,4}${HASH}`,
  "gim",
);

/** The commits that a message blames, as in `Fixes: 0123456789ab` or "regression from 0123abc". Hashes may be short. */
export function culpritsOf(subject: string, body: string): string[] {
  const text = `${subject.slice(0, MAX_SUBJECT)}\n${bothEnds(body)}`;
  return [...new Set(Array.from(text.matchAll(CULPRIT), ([, hash]) => hash!.toLowerCase()))];
}

/** The commit that `git cherry-pick -x` copied. For a copy of a copy it is the first original. */
export function cherryPickedFrom(body: string): string | null {
  return /\(cherry[- ]picked from commit ([\da-f]{7,64})\)/.exec(body)?.[1] ?? null;
}

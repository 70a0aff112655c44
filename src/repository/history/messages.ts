/** A commit's message, without what git or a forge wrapped around its author's words. */
export type Message = {
  readonly title: string;
  readonly body: string;
  /**
   * "request" for a forge's merge or squash of a pull request, whose title `title` is. "merge" for a merge that
   * nobody gave a title, such as "Merge branch 'x'". Null for any other message.
   */
  readonly wrapper: "request" | "merge" | null;
  /** The branch that was merged, without its owner or remote, where the message names it. */
  readonly branch: string | null;
};

export function readMessage(subject: string, body: string): Message {
  const branch = /^Merge (?:pull request #\d+ from [^/]+\/|branch ')([^'\s]+)/.exec(subject)?.[1] ?? null;
  // GitHub and GitLab put a request's title below a subject of their own.
  if (/^Merge (pull request|branch '.*' into ')/.test(subject) && /^[^#\s]/.test(body))
    return { title: body.split("\n", 1)[0]!, body, wrapper: "request", branch };
  return { title: subject, body, wrapper: subject.startsWith("Merge ") ? "merge" : null, branch };
}

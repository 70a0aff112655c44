// GitLab's Code Quality report, which a merge request compares with that of its target branch.
import { createHash } from "node:crypto";
import { printable } from "../../base/printable.js";
import type { Remarks } from "../remarks/remarks.js";
import { jsonChunks } from "./json.js";

export function codeQualityChunks({ unread, remarks }: Remarks): Iterable<string> {
  // GitLab keeps one issue for each fingerprint, so overloads and other namesakes are numbered.
  const seen = new Map<string, number>();
  const issue = (
    check: string,
    severity: string,
    text: string,
    path: string,
    line: number,
    identity = "",
  ): object => {
    const key = JSON.stringify([check, path, identity]);
    seen.set(key, (seen.get(key) ?? 0) + 1);
    return {
      description: printable(text),
      check_name: `faultcast/${check}`,
      fingerprint: createHash("sha256")
        .update(`${key}${seen.get(key)}`)
        .digest("hex"),
      severity,
      location: { path, lines: { begin: line } },
    };
  };
  return jsonChunks([
    ...(unread ? [issue("not-read", "info", unread.text, unread.path ?? ".", 1)] : []),
    ...remarks.map(({ rule, text, path, lines, identity }) =>
      issue(rule.id, rule.level === "note" ? "info" : "minor", text, path, lines[0], identity),
    ),
  ]);
}

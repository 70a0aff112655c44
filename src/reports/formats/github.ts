// Workflow commands, which GitHub's runner turns into annotations beside the code.
import { printable } from "../../base/printable.js";
import { count } from "../../base/text.js";
import type { Remark, Remarks, Rule } from "../remarks/remarks.js";

/** The runner keeps this many annotations of each level from one step, and drops the rest in silence. */
const MOST_OF_A_LEVEL = 10;

const LEVELS = { warning: "warning", note: "notice" };

function command(
  level: string,
  properties: Record<string, string | number>,
  lines: readonly string[],
): string {
  const settings = Object.entries(properties).map(
    ([key, value]) => `${key}=${printable(String(value)).replace(/[%:,]/g, encodeURIComponent)}`,
  );
  const message = lines.map((line) => printable(line).replaceAll("%", "%25")).join("%0A");
  return `::${level} ${settings.join(",")}::${message}\n`;
}

function annotation({ rule, path, lines: [line, endLine], text }: Remark): string {
  const properties = { file: path, line, endLine, title: `faultcast: ${rule.title}` };
  return command(LEVELS[rule.level], properties, [text]);
}

export function githubCommands({ unread, summary, notes, failures, remarks }: Remarks): string[] {
  // What was not read takes the place of one annotation, and the summary that of a notice.
  const room = (level: Rule["level"]): number =>
    MOST_OF_A_LEVEL - Number(unread?.level === level) - Number(level === "note");
  const shown = (["warning", "note"] as const).flatMap((level) =>
    remarks.filter(({ rule }) => rule.level === level).slice(0, room(level)),
  );
  const dropped = remarks.length - shown.length;
  const more = `GitHub's limit for a step leaves out ${count(dropped, "more annotation")}.`;
  const overall = (level: string, lines: readonly string[]): string[] =>
    lines.length > 0 ? [command(level, { title: "faultcast" }, lines)] : [];
  return [
    ...(unread ? overall(LEVELS[unread.level], [unread.text]) : []),
    ...overall("notice", [...(dropped > 0 ? [more] : []), ...summary, ...notes]),
    ...shown.map(annotation),
    ...overall("error", failures),
  ];
}

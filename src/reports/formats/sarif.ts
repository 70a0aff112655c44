import { VERSION } from "../../base/package.js";
import { printable } from "../../base/printable.js";
import type { Remark, Remarks, Rule } from "../remarks/remarks.js";

/** GitHub refuses a run with more results than this. */
const MOST_RESULTS = 25_000;

/** In a message, braces make a placeholder and `[text](target)` a link (SARIF 2.1.0, 3.11.5 and 3.11.6). */
const message = (text: string): { text: string } => ({
  text: printable(text).replace(/[{}]/g, "$&$&").replaceAll("](", "] ("),
});

/** The round trip through bytes replaces half a surrogate pair, which no URI can hold. */
const uriOf = (path: string): string =>
  Buffer.from(path).toString().split("/").map(encodeURIComponent).join("/");

function ruleOf({ id, title, description, help, level }: Rule): object {
  return {
    id,
    name: id.replace(/(?:^|-)(\w)/g, (_, letter: string) => letter.toUpperCase()),
    shortDescription: { text: title },
    fullDescription: { text: description },
    help: { text: help },
    defaultConfiguration: { level },
    properties: {
      tags: ["maintainability"],
      precision: "low",
      "problem.severity": level === "note" ? "recommendation" : "warning",
    },
  };
}

function resultOf({ rule, path, lines, text, unit, properties }: Remark, rules: readonly Rule[]): object {
  const physicalLocation = {
    artifactLocation: { uri: uriOf(path), uriBaseId: "%SRCROOT%" },
    region: { startLine: lines[0], endLine: lines[1], startColumn: 1 },
  };
  return {
    ruleId: rule.id,
    ruleIndex: rules.findIndex(({ id }) => id === rule.id),
    level: rule.level,
    message: message(text),
    locations: [{ physicalLocation, logicalLocations: unit && [unit] }],
    properties,
  };
}

/** No result is an error, so an upload fails no check unless the repository asks for that. */
export function sarifOf({ unread, summary, notes, rules, remarks, properties }: Remarks): object {
  const toolExecutionNotifications = [
    ...(unread ? [{ level: unread.level, message: message(unread.text) }] : []),
    ...[...summary, ...notes].map((note) => ({ level: "note", message: message(note) })),
  ];
  const run = {
    invocations: [{ executionSuccessful: true, toolExecutionNotifications }],
    tool: { driver: { name: "faultcast", semanticVersion: VERSION, rules: rules.map(ruleOf) } },
    columnKind: "utf16CodeUnits",
    results: remarks.slice(0, MOST_RESULTS).map((remark) => resultOf(remark, rules)),
    properties,
  };
  return { $schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs: [run] };
}

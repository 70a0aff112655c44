import { VERSION } from "../../base/package.js";
import { printable } from "../../base/printable.js";
import { groupDigits } from "../../base/text.js";
import type { RankedUnit, ScanResult } from "../../ranking/results.js";
import { showNumber } from "../cells.js";

/** GitHub refuses a run with more results than this. */
const MOST_RESULTS = 25_000;

/** In a message, braces make a placeholder and `[text](target)` a link (SARIF 2.1.0, 3.11.5 and 3.11.6). */
const message = (text: string): { text: string } => ({
  text: printable(text).replace(/[{}]/g, "$&$&").replaceAll("](", "] ("),
});

/** The round trip through bytes replaces half a surrogate pair, which no URI can hold. */
const uriOf = (path: string): string =>
  Buffer.from(path).toString().split("/").map(encodeURIComponent).join("/");

function ruleOf(unit: ScanResult["unit"]): object {
  return {
    id: `risky-${unit}`,
    name: unit === "file" ? "RiskyFile" : "RiskyFunction",
    shortDescription: { text: `A ${unit} worth reviewing` },
    fullDescription: { text: `This ${unit} ranks high in a model of which code needs fixing later.` },
    help: {
      text:
        `Review or test this ${unit} before the ones below it. Its rank is advice, and does not mean that it ` +
        "holds a bug. Run faultcast backtest to see how well the ranking has done on this repository.",
    },
    defaultConfiguration: { level: "note" },
    properties: { tags: ["maintainability"], precision: "low", "problem.severity": "recommendation" },
  };
}

function resultOf(kind: ScanResult["unit"], unit: RankedUnit): object {
  const { name, path, startLine, endLine, rank, score, lines, reasons, fixes, coverage } = unit;
  const tested = typeof coverage === "number" ? ` Tests run ${showNumber(coverage, "share")} of it.` : "";
  const fixed =
    fixes.length > 0 ? ` Last fixed in ${fixes[0]!.hash.slice(0, 10)}, on ${fixes[0]!.date}.` : "";
  const physicalLocation = {
    artifactLocation: { uri: uriOf(path), uriBaseId: "%SRCROOT%" },
    region: { startLine, endLine, startColumn: 1 },
  };
  return {
    ruleId: `risky-${kind}`,
    ruleIndex: 0,
    level: "note",
    message: message(
      `${name} ranks ${groupDigits(rank)} for review: ${reasons.join("; ")}.${tested}${fixed}`,
    ),
    locations: [
      { physicalLocation, logicalLocations: [{ name, kind: kind === "file" ? "module" : "function" }] },
    ],
    properties: { rank, score, lines },
  };
}

/** Every result is a note, so an upload fails no check unless the repository asks for that. */
export function sarifLog({ unit, units, notes, unread, method, revision }: ScanResult, top: number): object {
  const driver = { name: "faultcast", semanticVersion: VERSION, rules: [ruleOf(unit)] };
  const toolExecutionNotifications = notes.map((note) => ({
    level: note === unread.note ? "warning" : "note",
    message: message(note),
  }));
  const run = {
    invocations: [{ executionSuccessful: true, toolExecutionNotifications }],
    tool: { driver },
    columnKind: "utf16CodeUnits",
    results: units.slice(0, Math.min(top, MOST_RESULTS)).map((ranked) => resultOf(unit, ranked)),
    properties: { method, revision },
  };
  return { $schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs: [run] };
}

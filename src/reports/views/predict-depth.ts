// How many modules to review: what each depth of the ranking costs, and what it finds.
import { count, groupDigits } from "../../base/text.js";
import { sum } from "../../math/vector.js";
import { modulesIn } from "../../measures/found.js";
import type { PredictResult, RankedModule } from "../../methods/predict.js";
import { percent } from "../cells.js";
import { ifAny, number, present, tableOf, text, type Fields } from "../fields.js";
import type { ReportTable } from "../report.js";
import { BASELINE } from "./measure-fields.js";

type Depth = {
  readonly name: string;
  readonly modules: readonly RankedModule[];
  /** Shares of the defective modules, and of those reviewed that are defective. */
  readonly found?: number | null;
  readonly bySize?: number | null;
  readonly hits?: number | null;
};

const PERCENTS = [1, 5, 10, 20, 50];

const linesOf = (modules: readonly RankedModule[]): number => sum(modules.map(({ size }) => size ?? 0));

function depthAt({ modules, accuracy }: PredictResult, share: number): Depth {
  const point = accuracy?.found?.method[share];
  return {
    name: `Top ${share}%`,
    modules: modules.slice(0, modulesIn(share, modules.length)),
    found: point?.defects,
    bySize: accuracy?.found?.size?.[share]?.defects,
    hits: point && (point.defects * accuracy.defective) / (point.modules * accuracy.rows),
  };
}

export function depthTable(result: PredictResult): ReportTable {
  const { method, modules, accuracy } = result;
  const { pd, precision } = accuracy?.method.measures ?? {};
  const flagged = {
    name: "The flagged",
    modules: modules.filter((of) => of.flagged),
    found: pd,
    hits: precision,
  };
  const tops = PERCENTS.map((share) => depthAt(result, share)).filter(
    (depth, i, all) => depth.modules.length !== all[i + 1]?.modules.length,
  );
  const depths: Depth[] = [...tops, ...(flagged.modules.length > 0 ? [flagged] : [])].sort(
    (a, b) => a.modules.length - b.modules.length,
  );
  const lines = linesOf(modules);
  const share = (key: "found" | "bySize" | "hits", title: string) =>
    ifAny(
      depths,
      number<Depth>(key, title, "share", (depth) => depth[key]),
    );
  const fields: Fields<Depth> = [
    text("review", "Review", ({ name }) => name),
    number("modules", "Modules", "count", (depth) => depth.modules.length),
    lines > 0 && number("lines", "Share of the lines", "share", (depth) => linesOf(depth.modules) / lines),
    share("found", "Defective modules found"),
    method !== BASELINE && share("bySize", "Found by size"),
    share("hits", "Reviews that find one"),
    modules[0]?.probability !== undefined &&
      number("expected", "Expected defective", "count", (depth) =>
        sum(depth.modules.map((of) => of.probability!)),
      ),
  ];
  const caption = accuracy
    ? `Stop where too few reviews find a defect to be worth your time. Picking at random, ${percent(accuracy.defective / accuracy.rows)} do.`
    : "Work down from the top for as long as you have time, and stop when reviews no longer find anything.";
  return tableOf({ name: "depths", title: "What each depth takes", caption }, fields, depths);
}

export function flaggedFinding({ method, counts, modules, budget, accuracy }: PredictResult): string {
  const all = count(counts.rows, "module");
  if (counts.flagged === 0) return `None of the ${all} is flagged. If you review any, start at the top.`;
  const lines = linesOf(modules);
  const held =
    lines > 0
      ? `, which hold ${percent(linesOf(modules.filter((of) => of.flagged)) / lines)} of the lines`
      : "";
  const { pd = null, pf = null } = accuracy?.method.measures ?? {};
  // Size's flags keep to no budget, so they are no fair match for those that do.
  const size = typeof budget !== "number" && method !== BASELINE && accuracy?.size?.measures;
  return present(
    `Flagged for review: ${groupDigits(counts.flagged)} of ${all}${held}.`,
    typeof budget === "number"
      ? `With a budget of ${percent(budget)} of the lines, the order is by score per line.`
      : counts.flagged > 20 && "With less time, take fewer from the top.",
    pd !== null &&
      pf !== null &&
      `The flags catch ${percent(pd)} of the defective modules, and ${percent(pf)} of the clean ones` +
        (size ? `; for size, ${percent(size.pd)} and ${percent(size.pf)}.` : "."),
  ).join(" ");
}

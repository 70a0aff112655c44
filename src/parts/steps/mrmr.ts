import { featureStep } from "../contracts/parts.js";
import { integer } from "../contracts/settings.js";
import { mutualInformation } from "../../math/information.js";
import { column, takeColumns } from "../../math/matrix.js";
import { rankShares } from "../../math/ranks.js";

/** Merits closer than this are equal but for rounding, and the earlier column wins. */
const TIE = 1e-12;

/**
 * Minimum redundancy and maximum relevance, Eq. (7) of Peng, Long and Ding (2005). With S the metrics chosen so
 * far, the next one maximises
 *
 *     I(x; label) − (1 / |S|) Σ I(x; s)
 *
 * Metrics are skewed, so they are cut into bins of equal frequency, and not at their mean ± one deviation.
 */
export const mrmr = featureStep({
  kind: "mrmr",
  role: "select",
  summary: "Keeps the metrics that say most about the sources' labels and least about one another.",
  settings: {
    metrics: integer(10, [1, 1000], "how many metrics are kept"),
    bins: integer(5, [2, 100], "how many bins a metric is cut into, to measure information"),
  },
  fit({ train: { x, y }, target }, { metrics, bins }, { record }) {
    const all = Array.from({ length: x.columns }, (_, j) => {
      const levels = new Uint8Array(rankShares(column(x, j)).map((share) => Math.floor(share * bins)));
      return { j, levels, relevance: mutualInformation(levels, y, bins), redundancy: 0 };
    });
    // A constant metric repeats no other, so its merit of 0 would often be the best.
    const varying = all.filter(({ levels }) => levels.some((level) => level !== levels[0]));
    let left = varying.length > 0 ? varying : all;
    const chosen: number[] = [];
    while (chosen.length < metrics && left.length > 0) {
      const merits = left.map(({ relevance, redundancy }) => relevance - redundancy / (chosen.length || 1));
      const most = Math.max(...merits);
      const best = left[merits.findIndex((merit) => merit >= most - TIE)]!;
      chosen.push(best.j);
      left = left.filter((other) => other !== best);
      for (const other of left) other.redundancy += mutualInformation(other.levels, best.levels, bins);
    }
    record(
      "selected",
      chosen.map((j) => target.metrics[j]!),
    );
    return { fitted: chosen };
  },
  apply: (chosen, x) => takeColumns(x, chosen),
  rename: (chosen, metrics) => chosen.map((j) => metrics[j]!),
});

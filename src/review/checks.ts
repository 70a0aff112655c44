import { count } from "../base/text.js";
import type { FindingKind, ReviewResult } from "./results.js";
import type { Review } from "./review-change.js";

type Checks = { readonly failAbove?: number; readonly failOn?: FindingKind | readonly FindingKind[] };

/** Says how a change fails the checks that the caller asked for, and which of them could not be made. */
export function withChecks(review: Review, { failAbove, failOn = [] }: Checks): ReviewResult {
  const { percentile, score, findings, notes } = review;
  const failures = [...new Set([failOn].flat())].flatMap((kind) => {
    const found = findings.filter((finding) => finding.kind === kind).length;
    return found > 0 ? [`The change has ${count(found, "finding")} of the kind ${kind}.`] : [];
  });
  if (failAbove === undefined || score === null) return { ...review, failures };
  if (percentile === null)
    return {
      ...review,
      failures,
      notes: [...notes, "--fail-above was not checked, since there is no percentile."],
    };
  if (percentile > failAbove) failures.push(`The change's percentile, ${percentile}, is above ${failAbove}.`);
  return { ...review, failures };
}

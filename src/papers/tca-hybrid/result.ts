import type { PairedComparison } from "../../statistics/compare-paired.js";
import type { Correlation } from "../../statistics/describe.js";
import type { BesidePaper, PaperTable } from "../paper-table.js";
import type { Reproduction } from "../paper.js";

export type TcaReproduction = Reproduction & {
  readonly kind: "tca-hybrid";
  readonly tables: {
    /** dataset, instances, defect_rate */
    readonly table1: PaperTable;
    /** source, target, tca_auc, no_tca_auc, delta_auc. Figures 2 and 3. */
    readonly table2a: PaperTable;
    /** metric, tca_mean, no_tca_mean, delta, w, p, rank_biserial, cliffs_d, effect, ci_low, ci_high */
    readonly table2b: PaperTable;
    /** condition, auc, f1, mcc */
    readonly table3: PaperTable;
    /** source, n, defect_rate, mean_auc, sd_auc, mean_f1, mean_mcc. Figure 4. */
    readonly table4: PaperTable;
    /** source, k5 … k30, best_k, cost_of_k10; the last row is "Mean". Figure 5. */
    readonly table5a: PaperTable;
    /** source, target, k5 … k30, best_k, best_tca, no_tca_auc, gap */
    readonly table5b: PaperTable;
    /** source, target, mmd_before, mmd_after, reduction_pct, tca_auc, no_tca_auc, tca_wins. Figure 6. */
    readonly table6: PaperTable;
    /** condition, protocol, target_labels, auc, f1, mcc: a row for each of `square`, in its order. */
    readonly square: PaperTable;
    /** source, target, and the AUC of each condition: pooled_tca_auc … target_only_auc, loc_auc */
    readonly "square-pairs": PaperTable;
  };
  /** Mean AUC over the pairs. The paper sets `pooledTca` against `strictNone`. */
  readonly square: Readonly<
    Record<"pooledTca" | "pooledNone" | "strictTca" | "strictNone" | "targetOnly" | "size", number>
  >;
  /** Differences in AUC, two-sided, with one value for each of the five targets. */
  readonly effects: Readonly<
    Record<"tcaWhenPooled" | "tcaWhenStrict" | "labelsWithTca" | "labelsWithoutTca", PairedComparison>
  >;
  /** AUC of the hybrid minus bagging's, over the 20 pairs, two-sided. */
  readonly hybridAgainstBagging: PairedComparison & { readonly publishedP: number };
  /** MMD after alignment against AUC, over the 20 pairs. */
  readonly residualMmd: { readonly ours: Correlation | null; readonly published: Correlation };
  /** Means over the pairs. `afterStandardised` gives the components unit variance first. */
  readonly mmd: Readonly<Record<"before" | "after" | "reductionPercent", BesidePaper>> & {
    readonly afterStandardised: number;
  };
};

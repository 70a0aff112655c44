import type { PairedComparison } from "../../statistics/compare-paired.js";
import type { Correlation } from "../../statistics/describe.js";
import type { StudyFile } from "../evaluate-result.js";

export type TableRow = Readonly<Record<string, string | number | null>>;

export type PaperTable = {
  readonly title: string;
  readonly columns: readonly string[];
  /** How many of the first columns name a row. */
  readonly keys: number;
  /** Always computed. */
  readonly rows: readonly TableRow[];
  /** The paper's figures, in the order of `rows`; a cell that it lacks is absent. Null for a table of our own. */
  readonly published: readonly TableRow[] | null;
  /** Ours minus the paper's, for each cell where both are numbers. */
  readonly difference: readonly TableRow[] | null;
};

export type BesidePaper = { readonly ours: number; readonly published: number; readonly difference: number };

type Reproduction = {
  readonly version: string;
  readonly seed: number;
  readonly repeats: number;
  readonly files: readonly StudyFile[];
  /** The projects whose rows or labels are not the paper's. */
  readonly otherData: readonly string[];
  /** How many rows repeat another, and one model's mean AUC with the paper's folds and with copies kept together. */
  readonly copies: {
    readonly rows: number;
    readonly model: string;
    readonly aucParted: number | null;
    readonly aucTogether: number | null;
  };
  readonly notes: readonly string[];
};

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

/** One harmony that the search scored. The first ten fill its memory. */
export type SearchStep = { readonly step: number; readonly fitness: number; readonly best: number };

export type TcsboostReproduction = Reproduction & {
  readonly kind: "tcsboost-hs";
  /** The six models and then `size`. `key` begins their columns, as in hs-1.2_pd. */
  readonly models: readonly { readonly key: string; readonly title: string }[];
  readonly tables: {
    /** project, instances, buggy, buggy_pct */
    readonly table5: PaperTable;
    /** target, and _pd and _pf of the six models; the last row is "median". Figure 3. */
    readonly table8: PaperTable;
    /** target, and _g_mean and _balance of the six. Its published figures are derived from Table 8. */
    readonly table9: PaperTable;
    /** model, title, target_labels, pd, pf, g_mean, balance, auc: medians over the targets, with `size`. */
    readonly medians: PaperTable;
    /**
     * question (RQ1, RQ2 or baseline), model, against, measure, then over the 15 targets, two-sided:
     * difference, above, below, w, p, holm_p, rank_sum_p, rank_biserial, a12, cliffs_d, effect.
     * Its published figures are the same tests on Table 8.
     */
    readonly tests: PaperTable;
  };
  /** The first repeat of TCSBoost.HS on one target. */
  readonly search: {
    readonly target: string;
    readonly steps: readonly SearchStep[];
    readonly parameters: Readonly<Record<string, number>>;
  };
};

export type ReproduceResult = TcaReproduction | TcsboostReproduction;

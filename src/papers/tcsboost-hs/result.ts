import type { PaperTable } from "../paper-table.js";
import type { Reproduction } from "../paper.js";

/** One harmony that the search scored. The first ten fill its memory. */
type SearchStep = { readonly step: number; readonly fitness: number; readonly best: number };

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

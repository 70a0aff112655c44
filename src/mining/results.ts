import type { Exclusion } from "../repository/exclusion.js";

export type MinedTable = {
  readonly repository: string;
  readonly revision: string;
  readonly date: string;
  /** The file that was written. */
  readonly path: string;
  /** Its rows. A table of commits has no functions, and `revision` is then its latest commit. */
  readonly functions: number;
  readonly commits?: number;
  readonly defective: number;
  /** The later fixes that gave the labels. */
  readonly fixes: number;
  /** The files and units that the user chose to leave out. */
  readonly excluded: readonly Exclusion[];
};

export type MineResult = {
  readonly kind: "mine";
  readonly days: number;
  readonly tables: readonly MinedTable[];
  /** The repositories that gave no table, and why. */
  readonly skipped: readonly { readonly repository: string; readonly reason: string }[];
  readonly notes: readonly string[];
};

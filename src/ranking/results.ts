import type { OrderResult } from "../measures/effort.js";
import type { Companion } from "../repository/companions.js";
import type { Exclusion, Unread } from "../repository/exclusion.js";
import type { Forge } from "../repository/forge.js";

import type { Author, Period } from "./activity.js";
import type { UnitKind } from "./groups.js";
import type { Driver } from "./reasons.js";
import type { Trust } from "./verdict.js";

export type { Exclusion, Forge, Unread };

export type FixCommit = {
  readonly hash: string;
  /** YYYY-MM-DD. */
  readonly date: string;
  readonly subject: string;
};

/** A function or, rolled up, a file or the files directly in a folder. */
export type RankedUnit = {
  /** From the root of the repository, with forward slashes. */
  readonly path: string;
  /** The function's name, such as `Parser.parse`. A file's or a folder's name is its path. */
  readonly name: string;
  readonly startLine: number;
  readonly endLine: number;
  /** With `since`: a line that git's diff shows as added or, with none, the place of a deleted one. A folder has none. */
  readonly line?: number;
  /** Lines that hold code. A file's lines are those of its functions. */
  readonly lines: number;
  readonly rank: number;
  /** Higher is riskier. It gives an order, and is not a probability. */
  readonly score: number;
  /** With a budget: whether it fits. */
  readonly flagged?: boolean;
  /** Short phrases, such as "2 fixes in the last year" and "84 lines". */
  readonly reasons: readonly string[];
  /** McCabe's cyclomatic complexity. */
  readonly complexity: number;
  /** The commits that changed it in the year before the revision. */
  readonly edits: number;
  /** The fixes that touched it in the two years before the revision, newest first. */
  readonly fixes: readonly FixCommit[];
  /** With a coverage file: the share of its executable lines that ran, or null if the file does not say. */
  readonly coverage?: number | null;
};

/** What was ranked, and how. */
export type Scanned = {
  readonly unread: Unread;
  /** The repository's name. */
  readonly repository: string;
  /** Where the repository is hosted, if a remote is on a known forge. */
  readonly forge: Forge | null;
  /** The commit that was read, or null for a folder with no history. */
  readonly revision: string | null;
  /** The commit's date, as YYYY-MM-DD. */
  readonly date: string | null;
  /** "history" or "static" for the built-in models, else the method's name. */
  readonly method: string;
  /** Which model ran and what it learned from, as a sentence. */
  readonly model: string;
  /** The share of the lines that was given as a budget. With one, the order is by risk per line. */
  readonly budget: number | null;
  readonly notes: readonly string[];
};

export type ScanResult = Scanned & {
  readonly kind: "scan";
  readonly unit: UnitKind;
  /** The branch whose changes are all that is listed, if one was given. */
  readonly since: string | null;
  /** Everything that was measured, also when `since` keeps fewer units. */
  readonly measured: { readonly files: number; readonly functions: number; readonly lines: number };
  readonly excluded: readonly Exclusion[];
  /** The five riskiest, less any with under a tenth of the first one's score. */
  readonly folders: readonly RankedUnit[];
  /** In rank order. */
  readonly units: readonly RankedUnit[];
};

/** One row of a scan, in full. */
export type ExplainResult = Scanned &
  RankedUnit & {
    readonly kind: "explain";
    readonly unit: UnitKind;
    /** How many such units are ranked. */
    readonly among: number;
    /** For a function: all that the model reads, from what raises its score most to what lowers it most. */
    readonly drivers: readonly Driver[];
    /** For a file or a folder: its five riskiest functions. */
    readonly functions: readonly RankedUnit[];
    /** Its edits over time. */
    readonly activity: readonly Period[];
    /** The files that most often change with its file. */
    readonly companions: readonly Companion[];
    /** Who knows it best or, if nobody has edited it in two years, its file. */
    readonly authors: readonly Author[];
  };

export type BacktestResult = {
  readonly kind: "backtest";
  readonly repository: string;
  /** The earlier commit, which was ranked, and its date as YYYY-MM-DD. */
  readonly revision: string;
  readonly date: string;
  /** The fixes of this many days after it were counted, up to the date `until`. */
  readonly days: number;
  readonly until: string;
  readonly method: string;
  readonly model: string;
  readonly measured: ScanResult["measured"];
  /** The later fixes that touched a ranked function, and how often they did. */
  readonly fixes: number;
  readonly touches: number;
  /** False when there were too few fixes to tell the orders apart. A note says so too. */
  readonly conclusive: boolean;
  readonly verdict: Trust;
  /** The model first, then the baselines. Its shares of lines are those of `--budget`, and its top 20 the default's. */
  readonly orders: readonly OrderResult[];
  readonly excluded: readonly Exclusion[];
  readonly notes: readonly string[];
};

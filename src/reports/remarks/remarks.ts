/** A kind of remark. None of it is users' text. */
export type Rule = {
  readonly id: string;
  readonly title: string;
  readonly description: string;
  /** What to do about it. */
  readonly help: string;
  /** A fact about a change is a warning, and a place in a ranking is a note. */
  readonly level: "warning" | "note";
};

/** Something said about a place in the code. */
export type Remark = {
  readonly rule: Rule;
  readonly path: string;
  /** For a change this is one changed line, since GitHub shows an alert only if all of its lines are in the diff. */
  readonly lines: readonly [first: number, last: number];
  readonly text: string;
  /** Tells it from the others of its rule and file, and stays the same when lines move or counts change. */
  readonly identity: string;
  readonly unit?: { readonly name: string; readonly kind: "function" | "module" };
  readonly properties?: object;
};

/** What a result says about places in the code, in no format. All of it is plain text. */
export type Remarks = {
  /** The source code that was not read, and one of its files if the result names any. */
  readonly unread: { readonly text: string; readonly level: Rule["level"]; readonly path?: string } | null;
  /** The result as a whole, as sentences. */
  readonly summary: readonly string[];
  readonly notes: readonly string[];
  /** How it fails the checks that the caller asked for. */
  readonly failures: readonly string[];
  readonly rules: readonly Rule[];
  /** The most useful first, as a forge may keep only a few. */
  readonly remarks: readonly Remark[];
  readonly properties: object;
};

export type Exclusion = {
  readonly path: string;
  /** The unit, where only one of the file's was left out. */
  readonly name?: string;
  /** A short phrase that many files share, such as "test", "vendored", "generated" or "minified". */
  readonly reason: string;
};

/** The reasons that are the user's own choice. */
export const EXCLUDED = "excluded";
export const DISMISSED = "dismissed";

/** The source code that was not read, although it is neither a test, nor vendored, nor generated. */
export type Unread = {
  /** How much and what, as a sentence. It is there when the share is over a twentieth. */
  readonly note?: string;
  /** Of all source code, by bytes, from 0 to 1. */
  readonly share: number;
  readonly files: number;
};

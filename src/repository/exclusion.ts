export type Exclusion = {
  readonly path: string;
  /** A short phrase that many files share, such as "test", "vendored", "generated" or "minified". */
  readonly reason: string;
};

/** The source code that was not read, although it is neither a test, nor vendored, nor generated. */
export type Unread = {
  /** How much and what, as a sentence. It is there when the share is over a twentieth. */
  readonly note?: string;
  /** Of all source code, by bytes, from 0 to 1. */
  readonly share: number;
  readonly files: number;
};

/** How a language writes comments and strings: enough to read a file's earlier versions without parsing them. */
export type Syntax = {
  /** Each starts a comment that runs to the end of its line. */
  readonly lineComments: readonly string[];
  /** Whether comments may stand between a slash and a star, and a star and a slash. */
  readonly blockComments: boolean;
  /** The marks around strings that end on the line where they start. */
  readonly quotes: readonly string[];
  /** The marks around strings that may run over several lines. */
  readonly longQuotes: readonly string[];
  /** A whole raw string or here-document, as a sticky expression. It is tried at each quote, `<` and `%`. */
  readonly otherStrings?: RegExp;
  /** Formatters switch between single and double quotes, and add or drop the semicolon that ends a line. */
  readonly looseStyle?: boolean;
  /** Indentation makes the blocks, and a string that stands as a statement is a comment. */
  readonly offside?: boolean;
};

export const C_SYNTAX: Syntax = {
  lineComments: ["//"],
  blockComments: true,
  quotes: ['"', "'"],
  longQuotes: [],
};

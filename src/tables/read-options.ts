/** Each option names columns in any letter case, and applies to every file that has them. */
export type ReadOptions = {
  /** The column that says which modules are defective. */
  readonly label?: string | undefined;
  /** The column that counts lines of code. */
  readonly size?: string | undefined;
  /** The column that names the modules. */
  readonly id?: string | undefined;
  /** Columns to leave out. */
  readonly ignore?: readonly string[] | undefined;
  /** Columns that are metrics, although they look like outcomes or identities. */
  readonly keep?: readonly string[] | undefined;
  /** Drops each row that repeats an earlier row's metrics and label. */
  readonly dedupe?: boolean | undefined;
  /** The decimal mark, for a file whose numbers (such as 1,234) do not show it. */
  readonly decimal?: "point" | "comma" | undefined;
  /** The sheet to read, for a workbook with several tables. */
  readonly sheet?: string | undefined;
  /** A table of `file`, `project` and `size_column`, which settles those for the files it lists. */
  readonly manifest?: string | undefined;
};

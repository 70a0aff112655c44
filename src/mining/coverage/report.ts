/** Indexed by line. A hole is a line of which the report says nothing. */
export type Outcomes = (boolean | undefined)[];

/** What a report says of one file. */
export type FileRecord = {
  /** Whether each executable line ran. */
  readonly lines: Outcomes;
  /** Whether a function that starts on the line was called. */
  readonly calls: Outcomes;
};

/** The files of a report, by the names that it gives them, with forward slashes. */
export type Records = Map<string, FileRecord>;

export type Report = {
  readonly path: string;
  readonly records: ReadonlyMap<string, FileRecord>;
  /** The folders that its names may start from, on the machine that wrote it. */
  readonly sources: readonly string[];
};

export const withSlashes = (path: string): string => path.trim().replaceAll("\\", "/");

/** Records of the same file, as from several test runs, add up. */
export function recordOf(records: Records, name: string): FileRecord {
  const key = withSlashes(name);
  const record = records.get(key) ?? { lines: [], calls: [] };
  records.set(key, record);
  return record;
}

/** No file that is measured has more lines. */
export const LAST_LINE: number = 2 ** 21;

export function mark(outcomes: Outcomes, line: number, ran: boolean): void {
  if (Number.isInteger(line) && line > 0 && line <= LAST_LINE) outcomes[line] ||= ran;
}

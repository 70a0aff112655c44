import { InputError } from "../base/errors.js";
import { openCache } from "../repository/cache.js";
import { fixRule } from "../repository/history/fixes.js";
import type { HistoryReader } from "../repository/history/read-history.js";
import { openRepository, type Repository } from "../repository/open-repository.js";
import type { RunnerOptions } from "../tasks/task.js";

/** What `scan`, `backtest` and `mine` all take. */
export type RepositoryOptions = Omit<RunnerOptions, "redis"> & {
  /** The commit to measure. */
  readonly rev?: string;
  /** A regular expression that tells a fix by its message, in place of the built-in rule. */
  readonly fixPattern?: string;
  /** False neither reads nor writes the cache. */
  readonly cache?: boolean;
};

/** @internal */
export function readerOf(repository: Repository, options: RepositoryOptions): HistoryReader {
  const { fixPattern, cache = true, jobs, onProgress } = options;
  return {
    repository,
    isFix: fixRule(fixPattern),
    cache: openCache(repository.name, cache),
    jobs,
    onProgress,
  };
}

/** For work that cannot do without a history. @internal */
export async function openReader(
  path: string,
  options: RepositoryOptions,
  name?: string,
): Promise<HistoryReader> {
  const repository = await openRepository(path, options.signal);
  if (!repository)
    throw new InputError(`${path} is not a git repository, so it has no history to learn from.`);
  return readerOf({ ...repository, name: name ?? repository.name }, options);
}

export function checkCount(name: string, value: number, most: number): void {
  if (Number.isInteger(value) && value >= 1 && value <= most) return;
  throw new InputError(`--${name} must be a whole number from 1 to ${most}, not ${String(value)}.`);
}

import { InputError } from "../base/errors.js";
import type { Given, Options } from "../base/options/option.js";
import { path, text, toggle } from "../base/options/types.js";
import { openCache } from "../repository/cache.js";
import { CHOICE_OPTIONS } from "../repository/choices.js";
import { idMatcher } from "../repository/history/bug-ids.js";
import { fixRule } from "../repository/history/fixes.js";
import type { HistoryReader } from "../repository/history/read-history.js";
import { openRepository, type Repository } from "../repository/open-repository.js";
import type { BugIds } from "../tables/read-bug-ids.js";
import { THREAD_OPTIONS } from "../tasks/runner-options.js";

const group = "Reading a repository:";

/** What every command that reads a repository takes. */
export const REPOSITORY_OPTIONS = {
  ...CHOICE_OPTIONS,
  fixIds: {
    type: path("file"),
    group,
    help: "a list or a tracker's export of bug ids: a commit that names one is a fix",
    reads: "file",
    config: true,
  },
  fixPattern: {
    type: text("regex"),
    group,
    help: "which commit messages are fixes (default: a built-in rule)",
    config: true,
  },
  cache: { type: toggle, group, help: "neither read nor write the cache of measurements", default: true },
  config: { type: toggle, group, help: "do not read the repository's faultcast.json", default: true },
  ...THREAD_OPTIONS,
} as const satisfies Options;

/** The ids travel in place of their file, which another machine would not have. */
export type RepositoryOptions = Omit<Given<typeof REPOSITORY_OPTIONS>, "fixIds" | "config"> & {
  readonly bugIds?: BugIds | undefined;
};

export async function bugIdsOf({ fixIds }: Given<typeof REPOSITORY_OPTIONS>): Promise<BugIds | undefined> {
  return fixIds === undefined ? undefined : (await import("../tables/read-bug-ids.js")).readBugIds(fixIds);
}

export type RepositoryReader = HistoryReader & {
  /** What came of the bug ids, once the history has been read. */
  readonly bugNotes: () => string[];
};

/** @internal */
export function readerOf(repository: Repository, options: RepositoryOptions): RepositoryReader {
  const { fixPattern, bugIds, cache = true, jobs, onProgress } = options;
  const namesId = bugIds && idMatcher(bugIds.ids);
  let named = false;
  const namesBug = (subject: string, body: string): boolean =>
    namesId!(`${subject}\n${body}`) && (named = true);
  const unnamed = `No commit that was read names one of the bug ids, such as ${JSON.stringify(bugIds?.ids[0])}.`;
  return {
    repository,
    isFix: fixRule(fixPattern),
    namesBug: namesId && namesBug,
    bugNotes: () => (bugIds ? [...bugIds.notes, ...(named ? [] : [unnamed])] : []),
    cache: openCache(repository.name, cache),
    jobs,
    onProgress,
  };
}

/** For work that cannot do without a history. @internal */
export async function openReader(
  folder: string,
  options: RepositoryOptions,
  name?: string,
): Promise<RepositoryReader> {
  const repository = await openRepository(folder, options.signal);
  if (!repository)
    throw new InputError(`${folder} is not a git repository, so it has no history to learn from.`);
  return readerOf({ ...repository, name: name ?? repository.name }, options);
}

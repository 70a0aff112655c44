import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { cacheFolder } from "../base/cache-folder.js";
import { InputError } from "../base/errors.js";
import { spare } from "../base/job-files.js";
import { listNames } from "../base/text.js";
import { makeFolder, writeWhole } from "../base/write-file.js";
import CATALOGUE from "./catalogue.json" with { type: "json" };
import { download, isDownloaded, type Download } from "./download.js";
import { csvChunks } from "./write-csv.js";

export type DataFamily = {
  readonly name: string;
  readonly description: string;
  /** Who collected and labelled it. */
  readonly credit: string;
  /** The GitHub repository and commit that its files come from. */
  readonly repository: string;
  readonly commit: string;
  readonly files: number;
  /** Where its files are kept, and whether they are all there. */
  readonly folder: string;
  readonly fetched: boolean;
};

export type DataListResult = {
  readonly kind: "data-list";
  readonly families: readonly DataFamily[];
  readonly notes: readonly string[];
};

export type DataFetchResult = DataFamily & {
  readonly kind: "data-fetch";
  /** How many files were not in the cache yet. */
  readonly downloaded: number;
  readonly notes: readonly string[];
};

export type FetchOptions = {
  /** A base URL that serves `<repository>/<commit>/<path>`. Else FAULTCAST_DATA_MIRROR, else GitHub. */
  readonly mirror?: string | undefined;
  readonly signal?: AbortSignal | undefined;
  readonly onProgress?: ((progress: { label: string; done: number; total: number }) => void) | undefined;
};

type Entry = (typeof CATALOGUE)[number];

const GITHUB = "https://raw.githubusercontent.com";
const DOWNLOADS_AT_ONCE = 6;

const folderOf = ({ name }: Entry): string => join(cacheFolder(), "data", name);

function filesOf(
  entry: Entry,
): (Omit<Download, "url"> & { name: string; project: string; address: string })[] {
  return (entry.files as [string, string, string][]).map(([place, project, sha256]) => {
    const name = posix.basename(place);
    const address = `${entry.repository}/${entry.commit}/${entry.folder}${place}`;
    return { name, project, sha256, address, path: join(folderOf(entry), name) };
  });
}

function describeFamily(entry: Entry): DataFamily {
  const { name, description, credit, repository, commit, files } = entry;
  const fetched = filesOf(entry).every(({ path }) => existsSync(path));
  return {
    name,
    description,
    credit,
    repository,
    commit,
    files: files.length,
    folder: folderOf(entry),
    fetched,
  };
}

function baseUrl(mirror: string): string {
  const url = URL.parse(mirror);
  if (url && /^https?:$/.test(url.protocol) && url.username + url.password === "")
    return url.href.replace(/\/+$/, "");
  throw new InputError("A mirror must be an http or https URL, with no user name or password.");
}

/** The public families of defect data that `fetchFamily` can download. */
export function listFamilies(): DataListResult {
  return { kind: "data-list", families: CATALOGUE.map(describeFamily), notes: [] };
}

/** Brings a family's files into the cache and checks each one's SHA-256. Sound files need no network. */
export async function fetchFamily(name: string, options: FetchOptions = {}): Promise<DataFetchResult> {
  const entry = CATALOGUE.find((family) => family.name === name.toLowerCase());
  if (!entry) {
    throw new InputError(
      `There is no data named "${name}". Choose ${listNames(
        CATALOGUE.map((family) => family.name),
        Infinity,
        "or",
      )}.`,
    );
  }
  const base = baseUrl(options.mirror ?? (process.env.FAULTCAST_DATA_MIRROR || GITHUB));
  const files = filesOf(entry);
  const manifest = join(folderOf(entry), "manifest.csv");
  spare([manifest, ...files.map(({ path }) => path)]);
  const waiting = files.filter((file) => !isDownloaded(file));
  const downloaded = waiting.length;
  makeFolder(folderOf(entry));

  const failure = new AbortController();
  const signal = AbortSignal.any([failure.signal, ...(options.signal ? [options.signal] : [])]);
  let done = files.length - downloaded;
  async function takeTurns(): Promise<void> {
    for (let file = waiting.shift(); file && !signal.aborted; file = waiting.shift()) {
      await download({ ...file, url: `${base}/${file.address}` }, { signal });
      options.onProgress?.({ label: `Fetching ${name}`, done: ++done, total: files.length });
    }
  }
  const lanes = Array.from({ length: DOWNLOADS_AT_ONCE }, () =>
    takeTurns().catch((error) => failure.abort(error)),
  );
  await Promise.all(lanes);
  signal.throwIfAborted();

  if (!existsSync(manifest)) {
    await writeWhole(
      manifest,
      csvChunks(
        ["file", "project"],
        files.map((file) => [file.name, file.project]),
      ),
    );
  }
  const notes = [
    `Credit for ${entry.name} goes to ${entry.credit}. The copies come from github.com/${entry.repository}.`,
  ];
  return { kind: "data-fetch", ...describeFamily(entry), downloaded, notes };
}

// A forge is a site that hosts repositories. A page's script bundles this file, so it imports nothing from Node.

export type ForgeKind = "github" | "gitlab" | "bitbucket" | "gitea" | "azure" | "sourcehut";

export type Forge = {
  readonly kind: ForgeKind;
  /** The repository's web address. It never holds credentials. */
  readonly url: string;
};

export type LineRange = readonly [first: number, last: number];

type Remote = { readonly origin: string; readonly host: string; readonly parts: readonly string[] };

/** A server of one's own is known by its first label, as in gitlab.example.org. */
const HOSTS: readonly (readonly [RegExp, ForgeKind])[] = [
  [/^github\.|\.ghe\.com$/, "github"],
  [/^gitlab\.|^(salsa\.debian\.org|invent\.kde\.org|framagit\.org)$/, "gitlab"],
  [/^bitbucket\.org$/, "bitbucket"],
  [/^(gitea|forgejo)\.|^codeberg\.org$/, "gitea"],
  [/^dev\.azure\.com$|\.visualstudio\.com$/, "azure"],
  [/^git\.sr\.ht$/, "sourcehut"],
];

/** Hosts that only ssh uses, and aliases for a second account, such as github.com-work. */
const SSH_ALIAS = /^(?:(?:alt)?ssh\.)?(github\.com|gitlab\.com|bitbucket\.org)(?:[-_][\w-]+)?$/;
const AZURE_SSH = /^(ssh\.dev\.azure|vs-ssh\.visualstudio)\.com$/;

/** Keeps the host and the path alone, so neither a user, a password nor a query can get through. */
function parseRemote(address: string): Remote | null {
  const scpLike = /^([^/:]{2,}):(?!\/\/)\/?(.*)$/.exec(address);
  const text = scpLike ? `ssh://${scpLike[1]}/${scpLike[2]}` : address;
  if (!/^(https?|git|ssh|git\+ssh|ssh\+git):\/\//i.test(text) || !URL.canParse(text)) return null;
  const { protocol, hostname, origin, pathname, search, hash } = new URL(text);
  // A password with a slash in it spills into the path.
  if (`${pathname}${search}${hash}`.includes("@")) return null;
  const parts = pathname.replace(/\.git\/*$/, "").match(/[^/]+/g) ?? [];
  if (protocol.startsWith("http")) return { origin, host: hostname, parts };
  const host = hostname.toLowerCase().replace(SSH_ALIAS, "$1");
  if (!AZURE_SSH.test(host)) return { origin: `https://${host}`, host, parts };
  const [, organisation = "", project = "", name = ""] = parts;
  return {
    origin: "https://dev.azure.com",
    host: "dev.azure.com",
    parts: [organisation, project, "_git", name],
  };
}

/** The last part of a remote's address, on any host. */
export const nameAt = (address: string): string | undefined => parseRemote(address)?.parts.at(-1);

/**
 * The forge at a remote's address, or null if it is no known one.
 *
 * @example
 * forgeAt("git@github.com:pallets/click.git"); // { kind: "github", url: "https://github.com/pallets/click" }
 */
export function forgeAt(address: string): Forge | null {
  const remote = parseRemote(address);
  if (!remote || remote.parts.length < 2 || remote.parts.includes("")) return null;
  const kind = HOSTS.find(([hosts]) => hosts.test(remote.host))?.[1];
  return kind ? { kind, url: [remote.origin, ...remote.parts].join("/") } : null;
}

type Layout = {
  readonly commit: string;
  readonly file: (revision: string, path: string) => string;
  /** Where it differs from a file's. */
  readonly folder?: (revision: string, path: string) => string;
  readonly lines: (...range: LineRange) => string;
};

const LAYOUTS: Readonly<Record<ForgeKind, Layout>> = {
  github: {
    commit: "/commit/",
    file: (revision, path) => `/blob/${revision}/${path}`,
    folder: (revision, path) => `/tree/${revision}/${path}`,
    lines: (first, last) => `#L${first}-L${last}`,
  },
  gitlab: {
    commit: "/-/commit/",
    file: (revision, path) => `/-/blob/${revision}/${path}`,
    folder: (revision, path) => `/-/tree/${revision}/${path}`,
    lines: (first, last) => `#L${first}-${last}`,
  },
  bitbucket: {
    commit: "/commits/",
    file: (revision, path) => `/src/${revision}/${path}`,
    lines: (first, last) => `#lines-${first}:${last}`,
  },
  gitea: {
    commit: "/commit/",
    file: (revision, path) => `/src/commit/${revision}/${path}`,
    lines: (first, last) => `#L${first}-L${last}`,
  },
  azure: {
    commit: "/commit/",
    file: (revision, path) => `?path=/${path}&version=GC${revision}`,
    // The selection ends at the start of the next line.
    lines: (first, last) => `&line=${first}&lineEnd=${last + 1}&lineStartColumn=1&lineEndColumn=1`,
  },
  sourcehut: {
    commit: "/commit/",
    file: (revision, path) => `/tree/${revision}/item/${path}`,
    lines: (first, last) => `#L${first}-${last}`,
  },
};

/** No address can hold half a surrogate pair. Brackets would end a link in Markdown. */
const encodePath = (path: string): string =>
  encodeURIComponent(path.replace(/\p{Cs}/gu, "\ufffd"))
    .replaceAll("%2F", "/")
    .replaceAll("(", "%28")
    .replaceAll(")", "%29");

/** A result may come from a file, and an address of another scheme could run code. */
export const isWebAddress = (url: string): boolean => /^https?:\/\//.test(url);

export const commitLink = ({ kind, url }: Forge, hash: string): string => url + LAYOUTS[kind].commit + hash;

export function fileLink({ kind, url }: Forge, revision: string, path: string, range?: LineRange): string {
  const { file, lines } = LAYOUTS[kind];
  return url + file(revision, encodePath(path)) + (range ? lines(...range) : "");
}

/** The root is ".". */
export function folderLink({ kind, url }: Forge, revision: string, path: string): string {
  const { file, folder = file } = LAYOUTS[kind];
  return url + folder(revision, path === "." ? "" : encodePath(path));
}

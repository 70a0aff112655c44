// What the reader is looking at lives in the page's address, so that Back, a reload and a shared link keep it.

export type Place = {
  /** A folder's or a file's path. Empty for the whole repository. */
  readonly path: string;
  /** Leaves out the folder's subfolders, as the riskiest folders do. */
  readonly direct: boolean;
  readonly search: string;
  /** A column's key, after a minus if it descends. Empty for the order of rank. */
  readonly sort: string;
  /** The ranks of the open rows. */
  readonly open: readonly number[];
  readonly rows: number;
};

export const ROWS_AT_FIRST = 25;

const listeners: ((place: Place) => void)[] = [];

export function currentPlace(): Place {
  const given = new URLSearchParams(location.hash.slice(1));
  return {
    path: given.get("in") ?? "",
    direct: given.has("direct"),
    search: given.get("q") ?? "",
    sort: given.get("sort") ?? "",
    open: given.get("open")?.match(/\d+/g)?.map(Number) ?? [],
    rows: Math.max(ROWS_AT_FIRST, Number(given.get("rows")) || 0),
  };
}

/** The address of the current place, with some changes. */
export function addressOf(change: Partial<Place>): string {
  const { path, direct, search, sort, open, rows } = { ...currentPlace(), ...change };
  const parts = {
    in: path,
    direct: direct ? "1" : "",
    q: search,
    sort,
    open: open.join("."),
    rows: rows > ROWS_AT_FIRST ? `${rows}` : "",
  };
  const query = new URLSearchParams(Object.entries(parts).filter(([, value]) => value !== ""));
  return `#${query.toString().replaceAll("%2F", "/")}`;
}

/** Another list starts at its top, with its rows closed. */
export const AFRESH = { open: [], rows: ROWS_AT_FIRST } as const;

export const addressIn = (path: string, direct: boolean = false): string =>
  addressOf({ ...AFRESH, path, direct });

/** Records what the page already shows. */
export const remember = (change: Partial<Place>): void => history.replaceState(null, "", addressOf(change));

function announce(): void {
  for (const listener of listeners) listener(currentPlace());
}

/** Shows another place. Back undoes it, unless it only refines the last step. */
export function go(address: string, refines: boolean = false): void {
  history[refines || address === addressOf({}) ? "replaceState" : "pushState"](null, "", address);
  announce();
}

/** Calls `show` now, and whenever the place changes. */
export function follow(show: (place: Place) => void): void {
  listeners.push(show);
  addEventListener("popstate", announce);
  // A browser would scroll to the top for "#", and would not move at all to the current address.
  addEventListener("click", (event) => {
    const address = (event.target as Element).closest("a[href^='#']")?.getAttribute("href");
    if (!address || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(address);
  });
  announce();
}

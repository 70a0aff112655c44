import type { FixCommit, ScanResult } from "../../ranking/results.js";
import { isWebAddress } from "../../repository/forge.js";
import type { PackedCode } from "../page/packed-code.js";

/** How much of the map is coloured, at the end of each colour. */
const TIER_SHARES = [0.05, 0.1, 0.2, 0.5];

/** A list without repeats, and a function that adds to it and gives the position. */
function register<Item>(keyOf: (item: Item) => string): [Item[], (item: Item) => number] {
  const items: Item[] = [];
  const places = new Map<string, number>();
  const place = (item: Item): number => {
    if (!places.has(keyOf(item))) places.set(keyOf(item), items.push(item) - 1);
    return places.get(keyOf(item))!;
  };
  return [items, place];
}

/** Colours go by the whole repository, however little of it is listed. */
function tiersOf({ unit, units, measured, since }: ScanResult): number[] {
  const lastRank = units.at(-1)?.rank ?? 0;
  if (since !== null) {
    // The lines between two listed ranks are unknown, so the shares are of the ranks.
    const all = unit === "function" ? measured.functions : unit === "file" ? measured.files : lastRank;
    return TIER_SHARES.map((share) => Math.ceil(share * all));
  }
  return TIER_SHARES.map((share) => {
    let read = 0;
    return units.find(({ lines }) => (read += lines) >= share * measured.lines)?.rank ?? lastRank;
  });
}

export function packScan(result: ScanResult, top: number | undefined): PackedCode {
  const { repository, forge, revision, unit, unread, units, folders } = result;
  const [texts, placeText] = register<string>(String);
  const [commits, placeCommit] = register<FixCommit>(({ hash }) => hash);
  return {
    repository,
    forge: forge && isWebAddress(forge.url) ? forge : null,
    revision,
    unit,
    unread,
    listed: units.length,
    tiers: tiersOf(result),
    folders: folders.map(({ rank, path, lines, reasons }) => ({ rank, path, lines, reasons })),
    texts,
    commits,
    units: units
      .slice(0, top)
      .map((of) => [
        of.rank,
        of.name,
        placeText(of.path),
        of.startLine,
        of.endLine,
        of.lines,
        of.complexity,
        of.edits,
        of.score,
        of.reasons.map(placeText),
        of.fixes.map(placeCommit),
        { coverage: of.coverage, flagged: of.flagged },
      ]),
  };
}

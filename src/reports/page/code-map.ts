// The treemap's controls: the pointer, the keyboard, and the names that did not fit.
import { printable } from "../../base/printable.js";
import { count, groupDigits } from "../../base/text.js";
import { addressIn, go } from "./address.js";
import { codeTree, type Branch } from "./code-tree.js";
import { byId, element, swatch } from "./dom.js";
import type { Unit } from "./packed-code.js";
import { drawTreemap, heightOf, tilesAt, widthOf, type Drawn, type Tile } from "./treemap.js";

/** Shows the units under a path. `found` are those that a search found. */
export type ShowMap = (path: string, units: readonly Unit[], found: ReadonlySet<Unit> | null) => void;

const MOST_STOPS = 300;
const MOST_UNNAMED = 12;
const STEPS: Readonly<Record<string, number>> = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

function describe({ data: { unit, path, rank }, value }: Tile): [name: string, about: string] {
  if (!unit) return [path, `${count(value!, "line")}; its riskiest has rank ${groupDigits(rank)}`];
  const where = unit.name === path ? [] : [`${path}:${unit.startLine}`];
  return [`${groupDigits(rank)}. ${unit.name}`, [...where, ...unit.reasons].join("; ")];
}

export function openMap(reveal: (unit: Unit) => void): ShowMap {
  const [map, hint, stops] = [byId("map"), byId("hint"), byId("stops")];
  const canvas = map.querySelector("canvas")!;
  let shown: Parameters<ShowMap>;
  let drawn: Drawn;

  const choose = ({ unit, path }: Branch): void => (unit ? reveal(unit) : go(addressIn(path)));

  function showHint(tile: Tile | undefined, x: number, y: number): void {
    hint.hidden = tile === undefined;
    if (tile === undefined) return;
    const [name, about] = describe(tile);
    hint.replaceChildren(element("b", "", name), element("div", "", about));
    hint.style.left = `${Math.max(0, Math.min(x + 14, canvas.clientWidth - hint.offsetWidth))}px`;
    const above = y + 18 + hint.offsetHeight > canvas.clientHeight;
    hint.style.top = `${above ? y - hint.offsetHeight - 6 : y + 18}px`;
  }

  /** An unseen button over a tile. The map is one stop for Tab, and the arrows move within it. */
  function stopAt(tile: Tile, i: number): HTMLElement {
    const stop = Object.assign(element("button", ""), { tabIndex: i === 0 ? 0 : -1 });
    stop.ariaLabel = printable(describe(tile).join(": "));
    stop.style.cssText = `left:${tile.x0}px;top:${tile.y0}px;width:${widthOf(tile)}px;height:${heightOf(tile)}px`;
    stop.addEventListener("click", () => choose(tile.data));
    stop.addEventListener("focus", () => stop.matches(":focus-visible") && showHint(tile, tile.x0, tile.y0));
    stop.addEventListener("blur", () => (hint.hidden = true));
    return stop;
  }

  function listUnnamed(tiles: readonly Tile[]): void {
    const buttons = tiles.map((tile, i) => {
      const name = tile.depth > 1 ? `${tile.parent!.data.name}/${tile.data.name}` : tile.data.name;
      const button = element("button", "", swatch(tile.data.tier), name);
      button.addEventListener("click", () => choose(tile.data));
      return Object.assign(button, { hidden: i >= MOST_UNNAMED });
    });
    const more = element("button", "", `and ${groupDigits(tiles.length - MOST_UNNAMED)} more`);
    more.hidden = tiles.length <= MOST_UNNAMED;
    more.addEventListener("click", () => {
      for (const button of buttons) button.hidden = false;
      buttons[MOST_UNNAMED]!.focus();
      more.remove();
    });
    byId("unnamed").replaceChildren(...(tiles.length > 0 ? ["Too small to name: ", ...buttons, more] : []));
  }

  function draw(): void {
    const [path, units, found] = shown;
    if (!canvas.checkVisibility()) return;
    const hadFocus = [stops, byId("unnamed")].some((part) => part.contains(document.activeElement));
    drawn = drawTreemap(canvas, codeTree(path, units), found);
    const offered = (tiles: readonly Tile[]): Tile[] =>
      tiles
        .filter((tile) => !found || tile.leaves().some(({ data }) => found.has(data.unit!)))
        .sort((a, b) => a.data.rank - b.data.rank)
        .slice(0, MOST_STOPS);
    const { children = [] } = drawn.tiles;
    const subfolders = children.flatMap((tile) => tile.children ?? []).filter(({ height }) => height > 1);
    hint.hidden = true;
    stops.replaceChildren(...offered(children).map(stopAt));
    listUnnamed(offered([...children, ...subfolders].filter((tile) => !drawn.named.has(tile))));
    if (hadFocus) stops.querySelector("button")?.focus({ preventScroll: true });
  }

  canvas.addEventListener("mousemove", ({ offsetX: x, offsetY: y }) =>
    showHint(tilesAt(drawn.tiles, x, y).at(-1), x, y),
  );
  canvas.addEventListener("mouseleave", () => (hint.hidden = true));
  canvas.addEventListener("click", ({ offsetX, offsetY }) => {
    const under = tilesAt(drawn.tiles, offsetX, offsetY);
    // A name opens what it names, and any other tile opens the next level on the way to it.
    const tile = drawn.named.has(under.at(-1)!) ? under.at(-1) : under[0];
    if (tile) choose(tile.data);
  });
  stops.addEventListener("keydown", (event) => {
    const all = [...stops.querySelectorAll("button")];
    const step = STEPS[event.key];
    if (event.key === "Escape") [...byId("trail").querySelectorAll("a")].at(-1)?.click();
    if (step === undefined || event.altKey) return;
    event.preventDefault();
    const next = all.at((all.indexOf(event.target as HTMLButtonElement) + step) % all.length)!;
    for (const stop of all) stop.tabIndex = stop === next ? 0 : -1;
    next.focus();
  });
  // Beside the list there is room for the map. Above it, the map would push the first rows off the screen.
  const fold = byId("fold") as HTMLDetailsElement;
  const wide = matchMedia("(min-width: 960px)");
  fold.open = wide.matches;
  wide.addEventListener("change", () => (fold.open = wide.matches));
  fold.addEventListener("toggle", draw);
  addEventListener("resize", draw);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", draw);
  return (...given) => {
    shown = given;
    draw();
  };
}

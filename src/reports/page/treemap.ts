/*! Holds part of d3-hierarchy. Copyright 2010-2021 Mike Bostock. ISC licence. */
import { hierarchy, treemap, type HierarchyRectangularNode } from "d3-hierarchy";
import { printable } from "../../base/printable.js";
import type { Branch } from "./code-tree.js";
import type { Unit } from "./packed-code.js";

export type Tile = HierarchyRectangularNode<Branch>;

export type Drawn = {
  readonly tiles: Tile;
  /** The tiles that had room for their names. */
  readonly named: ReadonlySet<Tile>;
};

const HEADING = 17;
const GREY_TIER = 4;
/** From this tier on, tiles are pale, and their names would draw the eye from the risky ones. */
const PALE_TIER = 3;

export const widthOf = ({ x0, x1 }: Tile): number => x1 - x0;
export const heightOf = ({ y0, y1 }: Tile): number => y1 - y0;

/** Headings crowd out the tiles, so on the second level only risky or large branches get one, and deeper none. */
function hasHeading(tile: Tile): boolean {
  if (tile.depth === 0 || tile.depth > 2) return false;
  const [width, height] = tile.depth === 1 || tile.data.tier === 0 ? [42, 30] : [70, 60];
  return widthOf(tile) > width && heightOf(tile) > height;
}

/** Gaps shrink with depth and with the tiles, or a large repository would be all gaps. */
function gapWithin(tile: Tile): number {
  const areaPerChild = (widthOf(tile) * heightOf(tile)) / tile.data.children.length;
  if (tile.height > 1 && areaPerChild > 2000) return [6, 3][tile.depth] ?? 2;
  return areaPerChild > 120 ? 1 : 0;
}

function layOut(root: Branch, width: number, height: number): Tile {
  const tree = hierarchy(root, ({ children }) => children)
    .sum(({ unit }) => (unit ? Math.max(1, unit.lines) : 0))
    .sort((a, b) => b.value! - a.value!);
  return treemap<Branch>()
    .size([width, height])
    .paddingInner(gapWithin)
    .paddingTop((tile) => (hasHeading(tile) ? HEADING : 0))(tree);
}

/** Writes as much of a name as fits, unless that is too little to know it by. Tells whether it did. */
function write(pen: CanvasRenderingContext2D, tile: Tile, name: string, inset: number): boolean {
  const letters = Array.from(printable(name));
  const room = widthOf(tile) - 2 * inset;
  const fitting = Math.floor((letters.length * room) / pen.measureText(letters.join("")).width);
  if (heightOf(tile) < 14 || fitting < Math.min(letters.length, 7)) return false;
  // Neighbouring folders often share the start of their names.
  const cut =
    tile.height < 2 ? [...letters.slice(0, fitting - 1), "…"] : ["…", ...letters.slice(1 - fitting)];
  const text = fitting >= letters.length ? letters : cut;
  pen.fillText(text.join(""), tile.x0 + inset, tile.y0 + 12, room);
  return true;
}

/** A method is known by its own name, without its class's. A callback's name has no such part. */
const shortName = (name: string): string => name.replace(/^[\w$.:]+(\.|::)(?=[\w$]+$)/, "");

function labelUnit(pen: CanvasRenderingContext2D, tile: Tile, { name, path, rank, tier }: Unit): boolean {
  if (tier >= PALE_TIER && tile.depth > 1) return false;
  if (write(pen, tile, name === path ? tile.data.name : shortName(name), 3)) return true;
  if (tier < PALE_TIER) write(pen, tile, `${rank}`, 2);
  return false;
}

/** Draws on a canvas, which stays quick where 50,000 elements would not. Units that are not `found` fade. */
export function drawTreemap(canvas: HTMLCanvasElement, root: Branch, found: ReadonlySet<Unit> | null): Drawn {
  const { clientWidth, clientHeight } = canvas;
  canvas.width = clientWidth * devicePixelRatio;
  canvas.height = clientHeight * devicePixelRatio;
  const pen = canvas.getContext("2d")!;
  pen.scale(devicePixelRatio, devicePixelRatio);
  const style = getComputedStyle(canvas);
  const { fontFamily } = style;
  const [ink, paper, accent] = ["--ink", "--paper", "--accent"].map((name) => style.getPropertyValue(name));
  const fills = Array.from({ length: GREY_TIER + 1 }, (_, tier) => style.getPropertyValue(`--tier-${tier}`));
  const tiles = layOut(root, clientWidth, clientHeight);
  const named = new Set<Tile>();
  pen.strokeStyle = accent!;
  tiles.each((tile) => {
    const { unit, name } = tile.data;
    const faded = unit !== undefined && found !== null && !found.has(unit);
    pen.globalAlpha = faded ? 0.15 : 1;
    if (unit) {
      pen.fillStyle = fills[unit.tier]!;
      pen.fillRect(tile.x0, tile.y0, widthOf(tile), heightOf(tile));
      if (found && !faded) pen.strokeRect(tile.x0, tile.y0, widthOf(tile), heightOf(tile));
      if (faded || widthOf(tile) < 10 || heightOf(tile) < 14) return;
      pen.font = `11px ${fontFamily}`;
      pen.fillStyle = unit.tier < 2 ? paper! : ink!;
      if (labelUnit(pen, tile, unit)) named.add(tile);
    } else if (hasHeading(tile)) {
      pen.font = `${tile.depth === 1 ? "700 12px" : "11px"} ${fontFamily}`;
      pen.fillStyle = ink!;
      if (write(pen, tile, name, 0)) named.add(tile);
    }
  });
  return { tiles, named };
}

/** The tiles under a point, outermost first. */
export function tilesAt(tile: Tile, x: number, y: number): Tile[] {
  const inner = tile.children?.find(({ x0, x1, y0, y1 }) => x0 <= x && x <= x1 && y0 <= y && y <= y1);
  return inner ? [inner, ...tilesAt(inner, x, y)] : [];
}

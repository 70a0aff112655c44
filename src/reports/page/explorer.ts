// Runs in the browser: joins the riskiest folders, the search, the list and the map to the page's address.
import { printable } from "../../base/printable.js";
import { count, groupDigits } from "../../base/text.js";
import { folderOf } from "../views/scan-rows.js";
import { addressIn, addressOf, AFRESH, currentPlace, follow, go, type Place } from "./address.js";
import { openList } from "./code-list.js";
import { openMap } from "./code-map.js";
import { breakable, byId, element, link, swatch } from "./dom.js";
import { commitReference } from "./links.js";
import { unpackUnits, type PackedCode, type Unit } from "./packed-code.js";

const code = JSON.parse(byId("code").textContent) as PackedCode;
const units = unpackUnits(code);
const searchBox = byId("search") as HTMLInputElement;

function isIn({ path, direct }: Place, unit: Unit): boolean {
  if (direct) return folderOf(unit.path) === (path || ".");
  return path === "" || unit.path === path || unit.path.startsWith(`${path}/`);
}

function search(text: string): Unit[] {
  const words = text.toLowerCase().split(" ");
  return units.filter(({ name, path, startLine }) => {
    const known = `${name} ${path}:${startLine}`.toLowerCase();
    return words.every((word) => known.includes(word));
  });
}

/** Keeps the focus in a part of the page whose links are made anew. */
function refill(part: HTMLElement, children: readonly (Node | string)[], fallback: HTMLElement): void {
  const focused = [...part.querySelectorAll("a")].indexOf(document.activeElement as HTMLAnchorElement);
  part.replaceChildren(...children);
  if (focused >= 0) (part.querySelectorAll("a")[focused] ?? fallback).focus({ preventScroll: true });
}

function showFolders(place: Place): void {
  const items = code.folders.map(({ path, rank, lines, reasons }) => {
    const inside = path === "." ? "" : path;
    const chosen = place.direct && place.path === inside;
    const made = link(
      chosen ? addressIn("") : addressIn(inside, true),
      element("b", "", `${groupDigits(rank)}.\u00a0`, ...breakable(inside || "The root")),
      element("span", "", reasons.join("; ") || count(lines, "line")),
    );
    made.title = printable([path, ...reasons].join("; "));
    made.ariaCurrent = chosen ? "true" : null;
    return element("li", "", made);
  });
  byId("folders").hidden = code.unit === "folder" || items.length < 2;
  refill(byId("folders").querySelector("ol")!, items, byId("trail"));
}

function showTrail({ path, direct }: Place): void {
  const names = path === "" ? [] : path.split("/");
  const steps = [code.repository, ...names].map((name, i) =>
    i < names.length || direct ? link(addressIn(names.slice(0, i).join("/")), name) : element("b", "", name),
  );
  refill(byId("trail"), direct ? [...steps, element("b", "", "without subfolders")] : steps, byId("trail"));
}

/** Says what the list leaves out. */
function showHidden(place: Place, here: number, everywhere: number): void {
  const elsewhere = place.search.trim() === "" ? 0 : everywhere - here;
  const cut = `This page holds only the top ${groupDigits(units.length)} of ${count(code.listed, code.unit)}. `;
  const words = [
    here === 0 ? `No ${code.unit} ${place.search.trim() ? "matches" : "is listed"} here. ` : "",
    units.length < code.listed ? cut : "",
    elsewhere > 0
      ? link(addressIn(""), `${count(elsewhere, "match", "matches")} elsewhere: search everything`)
      : "",
  ];
  refill(byId("left-out"), words.filter(Boolean), searchBox);
}

function showLegend(): void {
  const firsts = [1, ...code.tiers.map((last) => last + 1)];
  const items = [...new Set(units.map(({ tier }) => tier))].map((tier) => {
    const [first, last] = [firsts[tier]!, code.tiers[tier]];
    const end = last === undefined ? " on" : last > first ? `–${groupDigits(last)}` : "";
    return element("li", "", swatch(tier), groupDigits(first) + end);
  });
  byId("tiers").append(element("li", "", "Rank"), ...items);
}

/** Puts a link in place of the hash in the page's subtitle. */
function linkRevision(hash: string): void {
  const subtitle = document.querySelector(".subtitle")!;
  const [before = "", after = ""] = subtitle.textContent.split(hash.slice(0, 10));
  subtitle.replaceChildren(before, commitReference(code, hash), after);
}

if (code.revision) linkRevision(code.revision);
byId("fallback").remove();
byId("explorer").hidden = false;
showLegend();
const list = openList(code, units);
const showMap = openMap(list.reveal);

searchBox.addEventListener("input", () => {
  const refines = currentPlace().search !== "" && searchBox.value !== "";
  go(addressOf({ ...AFRESH, search: searchBox.value }), refines);
});

follow((place) => {
  const found = place.search.trim() === "" ? null : search(place.search);
  const here = units.filter((unit) => isIn(place, unit));
  const listed = found?.filter((unit) => isIn(place, unit)) ?? here;
  if (searchBox.value !== place.search) searchBox.value = place.search;
  showFolders(place);
  showTrail(place);
  showHidden(place, listed.length, found?.length ?? 0);
  list.show(listed, place);
  showMap(place.path, here, found && new Set(found));
});

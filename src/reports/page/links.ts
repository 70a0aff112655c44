// A path or a hash leads to the forge, if there is one, and can always be copied.
import { printable } from "../../base/printable.js";
import { commitLink } from "../../repository/forge.js";
import { unitLink } from "../unit-link.js";
import { breakable, byId, element, link } from "./dom.js";
import type { PackedCode, Unit } from "./packed-code.js";

const SHOWN_FOR_MS = 1500;

async function copy(text: string, shown: HTMLElement, button: HTMLElement): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    button.textContent = "Copied";
  } catch {
    // A page that is served over http, or framed, has no clipboard.
    getSelection()!.selectAllChildren(shown);
    button.textContent = "Selected";
  }
  byId("said").textContent = `${button.textContent} ${text}`;
  setTimeout(() => (button.textContent = "Copy"), SHOWN_FOR_MS);
}

function reference(label: string, text: string, href: string | null | undefined): HTMLElement {
  const shown = href
    ? Object.assign(link(href, ...breakable(label)), { target: "_blank", rel: "noreferrer" })
    : element("span", "", ...breakable(label));
  const button = element("button", "copy", "Copy");
  button.ariaLabel = `Copy ${printable(label)}`;
  button.addEventListener("click", () => void copy(printable(text), shown, button));
  return element("span", "reference", shown, button);
}

export function unitReference(code: PackedCode, unit: Unit): HTMLElement {
  const where = code.unit === "function" ? `${unit.path}:${unit.startLine}` : unit.path;
  return reference(where, where, unitLink(code, unit));
}

export function commitReference({ forge }: PackedCode, hash: string): HTMLElement {
  return reference(hash.slice(0, 10), hash, forge && commitLink(forge, hash));
}

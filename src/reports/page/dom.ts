import { printable } from "../../base/printable.js";

/** Strings among the children become text, never markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: readonly (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children.map((child) => (typeof child === "string" ? printable(child) : child)));
  return made;
}

export const byId = (id: string): HTMLElement => document.getElementById(id)!;

/** A path or a dotted name that wraps between its parts, and not within them. */
export const breakable = (text: string): (Node | string)[] =>
  text.split(/(?<=\/)|(?<=\.)(?=[A-Z])/).flatMap((part) => [part, element("wbr", "")]);

export function link(href: string, ...children: readonly (Node | string)[]): HTMLAnchorElement {
  return Object.assign(element("a", "", ...children), { href });
}

export function swatch(tier: number): HTMLElement {
  const made = element("span", "swatch");
  made.style.background = `var(--tier-${tier})`;
  return made;
}

import { existsSync, readFileSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { runPage } from "./support/doc-examples.js";
import { busyRepository, isolate } from "./support/repository.js";

const runnable = ["README.md", "docs/library.md", "docs/methods.md", "docs/ranking.md"];

test.each(runnable)("the examples of %s run", (page) => {
  isolate();
  const { git, root } = busyRepository();
  return runPage(page, (folder) => git("clone", "--quiet", root, join(folder, "shop")));
});

const pages = [
  "README.md",
  "CHANGELOG.md",
  "CONTRIBUTING.md",
  ...readdirSync("docs")
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];

/** The anchors that GitHub gives a page's headings. */
const anchorsOf = (path) =>
  [...readFileSync(path, "utf8").matchAll(/^#+ (.*)$/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

function leadsSomewhere(page, link) {
  const [file, anchor] = link.split("#");
  const path = file ? join(dirname(page), file) : page;
  return existsSync(path) && (!anchor || anchorsOf(path).includes(anchor));
}

test.each(pages)("the links of %s lead somewhere", (page) => {
  const links = [...readFileSync(page, "utf8").matchAll(/\]\(([\w./#-]+)\)/g)].map(([, link]) => link);
  expect(links.filter((link) => !leadsSomewhere(page, link))).toEqual([]);
});

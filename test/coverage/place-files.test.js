import fc from "fast-check";
import { expect, test } from "vitest";
import { foldersAbove, indexPaths } from "../../src/mining/coverage/path-index.js";
import { placeFiles } from "../../src/mining/coverage/place-files.js";

const words = (text) => text.trim().split(/\s+/);

/** Each name's file, with "-" for none and "?" for an ambiguous name. */
function place(paths, names, { at = "lcov.info", sources = [] } = {}) {
  const report = { records: new Map(names.map((name) => [name, {}])), sources };
  const places = placeFiles(report, { root: "/home/shop/", homes: foldersAbove(at) }, indexPaths(paths));
  return Array.from(places.values(), (found) => (found.length > 1 ? "?" : (found[0] ?? "-")));
}

const PACKAGES = words(
  "src/index.js src/main.js api/src/index.js api/src/db.js web/src/index.js web/src/cart.js",
);

test.each([
  ["from the top", "src/index.js web/src/index.js", "src/index.js web/src/index.js"],
  ["from the report's package", "src/index.js", "web/src/index.js", { at: "web/coverage/lcov.info" }],
  ["never outside that package", "src/index.js src/main.js", "web/src/index.js -", { at: "web/lcov.info" }],
  ["up from that package", "../src/index.js", "src/index.js", { at: "web/lcov.info" }],
  ["by the other names", "src/index.js src/db.js", "api/src/index.js api/src/db.js"],
  [
    "nowhere, if joined from packages",
    "src/index.js src/db.js src/cart.js",
    "? api/src/db.js web/src/cart.js",
  ],
  ["nowhere, if alike", "index.js", "?"],
  ["on this machine", "/home/shop/src/index.js /home/shop/dist/src/main.js", "src/index.js -"],
  ["from two machines", "/ci/src/index.js D:/a/b/src/index.js", "src/index.js src/index.js"],
  ["from a container", "/app/src/index.js /app/src/cart.js", "web/src/index.js web/src/cart.js"],
  ["from a folder named like a package", "/web/src/index.js /web/src/main.js", "src/index.js src/main.js"],
  ["not from a package's files", "/ci/node_modules/x/src/index.js", "-"],
  [
    "not from a copy",
    "/ci/src/main.js /ci/web/src/cart.js /ci/out/src/index.js",
    "src/main.js web/src/cart.js -",
  ],
  ["not from another project", "/x/lib/cart.js /x/lib/a.js /x/lib/b.js", "- - -"],
  ["by Cobertura's source", "index.js", "api/src/index.js", { sources: ["/ci/api/src"] }],
  ["by several sources", "db.js index.js", "api/src/db.js ?", { sources: ["/ci/api/src", "/ci/web/src"] }],
])("names are placed %s", (_, names, expected, options = {}) => {
  expect(place(PACKAGES, words(names), options)).toEqual(words(expected));
});

test("a Go module need not lie at the top, nor a Python package where it was installed", () => {
  const paths = words("main.go svc/main.go svc/db/db.go src/shop/cart.py");
  const names = words("example.com/shop/main.go example.com/shop/db/db.go /env/site-packages/shop/cart.py");
  expect(place(paths, names)).toEqual(words("svc/main.go svc/db/db.go src/shop/cart.py"));
});

test("a Java class goes to its report's module", () => {
  const paths = words("a/src/main/java/shop/A.java b/src/main/java/shop/A.java");
  expect(place(paths, ["shop/A.java"], { at: "b/target/site/jacoco.xml" })).toEqual([paths[1]]);
  expect(place(paths, ["shop/A.java"])).toEqual(["?"]);
});

test("a report of a whole package, left in it, lands on its files from any machine", () => {
  const folder = fc.constantFrom("", "a/", "b/", "a/b/");
  const file = fc.tuple(folder, fc.constantFrom("x.js", "y.js", "z.js")).map((parts) => parts.join(""));
  const files = fc.uniqueArray(file, { minLength: 1 });
  const machine = fc.constantFrom("", "./", "/app/", "C:/ci/web/", "/home/shop/web/");
  const property = fc.property(files, files, files, machine, (top, api, web, start) => {
    const own = web.map((path) => `web/${path}`);
    const paths = [...top, ...api.map((path) => `api/${path}`), ...own];
    const names = web.map((path) => start + path);
    expect(place(paths, names, { at: "web/coverage/lcov.info" })).toEqual(own);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

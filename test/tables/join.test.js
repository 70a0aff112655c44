import { dirname } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { matchNames } from "../../src/tables/join/match-names.js";
import { readProblem, readProjects } from "../../src/tables/read-project.js";
import { contentOf, readText, saved, xlsxOf } from "../support/table-files.js";

const FILES = ["src/shop/Cart.java", "src/shop/Price.java", "src/till/Cart.java", "src/till/Stock.java"];
const exportOf = (names) => `file,loc\n${names.map((name, i) => `${name},${10 + i}`).join("\n")}`;
const joined = (list, table = exportOf(FILES), options = {}) =>
  readText(table, { labels: saved("bugs.txt", list), ...options });

describe("--labels", () => {
  test.each([
    ["a bare list", "src/shop/Cart.java\nsrc/till/Stock.java\n"],
    [
      "a heading, empty lines and a repeat",
      "Buggy files\r\n\r\nsrc/shop/Cart.java\r\nsrc/till/Stock.java\r\nsrc/shop/Cart.java",
    ],
    ["backslashes and capitals", ".\\SRC\\shop\\Cart.java\n.\\SRC\\till\\stock.java"],
    ["absolute paths", "C:\\work\\app\\src\\shop\\Cart.java\nC:\\work\\app\\src\\till\\Stock.java"],
    ["short paths", "shop/Cart.java\nStock.java"],
    ["a project's keys", "app:src/shop/Cart.java\napp:src/till/Stock.java"],
    ["classes", "shop.Cart$Item\ntill.Stock"],
    ["counts before the names", "  3 src/shop/Cart.java\n  1 src/till/Stock.java"],
    ["one line", "src/shop/Cart.java, src/till/Stock.java"],
    ["JSON", JSON.stringify([FILES[0], FILES[3]], null, 2)],
    ["a sheet with no header", xlsxOf({ bugs: [[FILES[0]], [FILES[3]]] })],
    [
      "a tracker's export",
      'Bug,Summary,Files\nAPP-1,Slow,"shop/Cart.java; Stock.java"\nAPP-2,Wrong,Stock.java',
    ],
    [
      "a tracker's export with other work",
      "Key,Issue Type,Labels,Votes,File\nA-1,Bug,,0,shop/Cart.java\nA-2,Story,,0,Price.java\nA-3,Bug,,1,Stock.java",
    ],
    ["counts of the defective alone", "path;bugs\nsrc/shop/Cart.java;2\nsrc/till/Stock.java;1"],
    ["a label for each", `buggy,name\nyes,${FILES[3]}\nno,${FILES[2]}\nno,${FILES[1]}\nyes,${FILES[0]}`],
  ])("reads %s", async (_, list) => {
    const { labels, notes } = await joined(list);
    expect(labels).toEqual([true, false, false, true]);
    expect(notes.join()).not.toContain("found no row");
  });

  test("finds the same modules under any two starting folders", () => {
    const folder = fc.constantFrom("", "./", "/ci/build/7/", "D:\\work\\", "app/");
    const picked = fc.subarray(FILES, { minLength: 2 });
    const property = fc.property(folder, folder, picked, (listedIn, measuredIn, files) => {
      const { found } = matchNames(
        files.map((file) => listedIn + file),
        FILES.map((file) => measuredIn + file),
      );
      expect([...found.values()].flat()).toEqual(files.map((file) => measuredIn + file));
    });
    fc.assert(property, { seed: 1 });
  });

  test("a file of the same name in another folder is reported, and labels nothing", async () => {
    const { labels, notes } = await joined("test/Price.java\nsrc/till/Stock.java");
    expect(labels).toEqual([false, false, false, true]);
    expect(notes.join()).toContain('found no row for 1 name: "test/Price.java"');
  });

  test("matches by whichever column holds the names, and labels each row of a file", async () => {
    const table = "class,file,loc\nCart,src/Cart.java,9\nItem,src/Cart.java,4\nPrice,src/Price.java,7";
    expect((await joined("src/Cart.java", table)).labels).toEqual([true, true, false]);
  });

  test("a table with clean rows leaves the others unknown, and gives its counts", async () => {
    const { labels, bugs } = await joined("file,n\nPrice.java,0\nStock.java,3", undefined, { label: "n" });
    expect([labels, [...bugs]]).toEqual([
      [null, false, null, true],
      [0, 0, 0, 3],
    ]);
  });

  test.each([
    ["Cart.java", /could be "src\/shop\/Cart.java" or "src\/till\/Cart.java"/],
    ["lib/none.c", /No name in .* matches a row/],
    ["\n", /is empty/],
    ["file,n\nPrice.java,0\nStock.java,3", /If "n" is one, name it with --label/],
    ["file,bug\nPrice.java,0\nPrice.java,1", /both defective and clean/],
  ])("refuses %j", (list, cause) => expect(joined(list)).rejects.toThrow(cause));

  test("labels the earlier release and not the target, and spares a source's own labels", async () => {
    const [old, target] = ["old.csv", "new.csv"].map((name) => saved(name, exportOf(FILES)));
    const labels = saved("bugs.txt", "Stock.java");
    const next = await readProblem({ sources: [old], target }, { labels });
    expect([next.sources[0].labels, next.target.labels]).toEqual([[false, false, false, true], null]);
    const own = saved("own.csv", "file,loc,bugs\nPrice.java,3,1\nStock.java,4,0");
    const across = await readProblem({ sources: [own], target }, { labels });
    expect([across.sources[0].labels, across.target.labels]).toEqual([
      [true, false],
      [false, false, false, true],
    ]);
  });

  test("a manifest gives each table its own list", async () => {
    const manifest = saved("manifest.csv", "file,project,labels_file\na.csv,a,a.txt\nb.csv,b,b.txt");
    const folder = dirname(manifest);
    for (const [name, list] of [
      ["a", "Price.java"],
      ["b", "Stock.java"],
    ]) {
      saved(`${name}.csv`, exportOf(FILES), folder);
      saved(`${name}.txt`, list, folder);
    }
    const projects = await readProjects([folder], { manifest });
    expect(projects.map(({ labels }) => labels.indexOf(true))).toEqual([1, 3]);
  });
});

describe("options that name columns", () => {
  const read = async (table, options) => (await readProjects([saved("t.csv", table)], options))[0];

  test("--size adds columns up, unless one has that very name", async () => {
    expect(contentOf(await read("la,ld\n1,2\n30,4", { size: "LA + ld" })).size).toEqual([3, 34]);
    expect(contentOf(await read("a,b,a+b\n1,2,9", { size: "a+b" })).size).toEqual([9]);
    await expect(read("la,ld\n1,2", { size: "la+lx" })).rejects.toThrow('--size names "lx"');
  });

  test.each(["Zeilen=loc", "loc=zeilen"])("--map %s makes one metric of two names", async (pair) => {
    const files = [saved("a.csv", "Zeilen,wmc\n5,1"), saved("b.csv", "loc,wmc\n7,1")];
    const [first] = await readProjects(files, { map: [pair] });
    expect(first).toMatchObject({ metrics: ["loc", "wmc"], size: { name: "loc" } });
    await expect(readProjects(files.slice(1), { map: [pair] })).rejects.toThrow(/--map names "zeilen"/i);
  });

  test("patterns pick columns, a name outranks them, and --keep spares the label", async () => {
    const table = "v(g),APP-1,APP-2,bug_age,bugs\n1,2,3,4,1";
    expect((await read(table, { ignore: ["app-*"], keep: ["APP-2"] })).metrics).toEqual(["v(g)", "APP-2"]);
    expect(await read(table, { ignore: ["v(?)", "A*"], keep: ["bug*"] })).toMatchObject({
      metrics: ["bug_age"],
      labels: [true],
    });
    await expect(read(table, { ignore: ["x*"] })).rejects.toThrow('--ignore names "x*"');
  });
});

test.each(["file,bugs\n,count", "file,post release\n,bugs"])(
  "a table of labels under a header of two rows is refused, and not taken for a list: %j",
  async (header) => {
    const rows = FILES.map((file, i) => `${file},${i % 2}`).join("\n");
    await expect(joined(`${header}\n${rows}`)).rejects.toThrow("--label");
  },
);

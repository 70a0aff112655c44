// Histories that teams really have, and the fixes that each function should be given.
import { beforeEach, describe, expect, test } from "vitest";
import { scan } from "../../src/index.js";
import { openReader } from "../../src/mining/read-options.js";
import { takeSamples } from "../../src/mining/sample.js";
import { isolate, source, temporaryRepository } from "../support/repository.js";

beforeEach(() => void isolate());

/** Each function has a file of its own, and `edit` changes one. */
function repositoryOf(...names) {
  const repository = temporaryRepository();
  let edits = 0;
  const filesOf = (chosen) =>
    Object.fromEntries(chosen.map((name) => [`${name}.js`, source({ [name]: edits })]));
  const edit = (name, message, day) => (edits++, repository.commit(message, filesOf([name].flat()), day));
  const merge = (branch, message, ...flags) =>
    repository.git("merge", "--no-ff", ...flags, "--message", message, branch);
  repository.commit("Start", filesOf(names), 0);
  repository.commit("Open the year", {}, 800);
  return { ...repository, edit, merge };
}

const scanOf = (repo, options) => scan({ repo, cache: false, ...options });

async function fixesIn(repo, show = (fixes) => fixes.length) {
  const { units } = await scanOf(repo);
  return Object.fromEntries(
    units.filter(({ fixes }) => fixes.length > 0).map(({ name, fixes }) => [name, show(fixes)]),
  );
}

describe("a merge", () => {
  const request = (title, branch = "cart") => `Merge pull request #4 from team/${branch}\n\n${title}`;
  const twoFixes = ["Fix the total", "Fix a crash"];

  test.each([
    [request("Fix the empty cart"), ["Try this", "Try that"], 1],
    [request("Fix the empty cart", "master"), twoFixes, 1],
    [request("Add coupons"), twoFixes, 0],
    [request("Coupons"), ["Add coupons", "Fix my slip"], 0],
    [request("The empty cart"), ["Fix the empty cart", "Answer the review"], 1],
    ["Fix the empty cart (#4)", twoFixes, 1],
    ["Merge branch 'cart'", twoFixes, 2],
    ["Resolve conflicts", twoFixes, 2],
    [request("Bug fixes", "develop"), twoFixes, 2],
    [request("Release 2.1"), twoFixes, 2],
    [request("Rework the cart"), Array(16).fill("Fix a crash"), 16],
  ])("%j of %j gives %i", async (message, subjects, expected) => {
    const { root, git, edit, merge } = repositoryOf("pay", "list");
    git("switch", "--create", "side");
    for (const subject of subjects) edit("pay", subject);
    git("switch", "main");
    edit("list", "Meanwhile");
    merge("side", message);
    expect(await fixesIn(root)).toEqual(expected > 0 ? { pay: expected } : {});
  });

  test("of months of work under a title that says nothing is opened", async () => {
    const { root, git, edit, merge } = repositoryOf("pay", "list");
    git("switch", "--create", "side");
    for (const day of [810, 850, 890]) edit("list", "Sort", day);
    for (const day of [900, 930]) edit("pay", "Fix a crash", day);
    git("switch", "main");
    merge("side", request("The second quarter"));
    expect(await fixesIn(root)).toEqual({ pay: 2 });
  });

  test("of a pull request that changes many files is opened", async () => {
    const names = Array.from({ length: 12 }, (_, i) => `f${i}`);
    const { root, git, edit, merge } = repositoryOf(...names);
    git("switch", "--create", "side");
    edit(names, "Rename everything");
    edit("f3", "Fix a crash");
    git("switch", "main");
    merge("side", request("Rework the cart"));
    expect(await fixesIn(root)).toEqual({ f3: 1 });
  });

  test("of one hotfix into two branches counts once, and one that was thrown away not at all", async () => {
    const { root, git, edit, merge } = repositoryOf("pay", "list", "add");
    git("switch", "--create", "develop");
    edit("list", "Sort the list");
    git("switch", "--create", "hotfix", "main");
    edit("pay", "Check the sum");
    for (const branch of ["main", "develop"]) {
      git("switch", branch);
      merge("hotfix", request("Fix the sum"));
    }
    git("switch", "--create", "old", "main");
    edit("add", "Fix what main has no need of");
    git("switch", "main");
    merge("develop", "Merge branch 'develop'");
    merge("old", "Merge branch 'old'", "--strategy=ours");
    expect(await fixesIn(root)).toEqual({ pay: 1 });
  });

  test("of three branches, or of one that edits a file which main renamed, loses nothing", async () => {
    const { root, git, edit, merge, commit } = repositoryOf("pay", "list", "add");
    for (const name of ["pay", "list", "add"]) {
      git("switch", "--create", name, "main");
      edit(name, "Fix a crash");
    }
    git("switch", "main");
    git("merge", "--no-ff", "--no-edit", "pay", "list");
    git("mv", "add.js", "basket.js");
    commit("Rename the file");
    merge("add", "Merge branch 'add'");
    expect(await fixesIn(root)).toEqual({ pay: 1, list: 1, add: 1 });
  });
});

test("a fix that is reverted and made again counts twice", async () => {
  const { root, git, edit } = repositoryOf("pay");
  const fix = edit("pay", "Fix a crash");
  git("revert", "--no-edit", fix);
  git("cherry-pick", fix);
  expect(await fixesIn(root)).toEqual({ pay: 2 });
});

test("a fix keeps its count when it flips the line ends of many files", async () => {
  const names = Array.from({ length: 12 }, (_, i) => `f${i}`);
  const { root, commit } = repositoryOf(...names);
  const files = names.map((name) => [
    `${name}.js`,
    source({ [name]: name === "f3" ? 1 : 0 }).replaceAll("\n", "\r\n"),
  ]);
  commit("Fix a crash", Object.fromEntries(files));
  expect(await fixesIn(root)).toEqual({ f3: 1 });
});

describe("dates", () => {
  const [LONG_AGO, FAR_AHEAD] = [-9000, 30_000];

  test.each([
    ["one that is too old", [801, 802, LONG_AGO, 804]],
    ["a run that is too old", [801, LONG_AGO, LONG_AGO + 1, 804]],
    ["most of them too old", [801, 802, LONG_AGO, LONG_AGO + 1, LONG_AGO + 2, 804]],
    ["one in the future", [801, FAR_AHEAD, 803, 804]],
    ["one that is years late", [801, 3000, 803, 804]],
    ["the last in the future", [801, 802, 803, FAR_AHEAD]],
    ["the last too old", [801, 802, 803, LONG_AGO]],
  ])("lose no fix with %s", async (_, days) => {
    const { root, edit } = repositoryOf("pay");
    for (const day of days) edit("pay", "Fix a crash", day);
    const { date, units } = await scanOf(root);
    expect([date, ...units[0].fixes.map((fix) => fix.date)].map((each) => each.slice(0, 7))).toEqual(
      Array(days.length + 1).fill("2017-03"),
    );
  });

  test("are the author's after a rebase, unless the author's is wrong", async () => {
    const { root, git, edit } = repositoryOf("pay", "list");
    edit("pay", "Fix a crash", 900);
    git("commit", "--amend", "--no-edit", "--date=2017-04-01T12:00Z");
    edit("list", "Fix a crash", 901);
    git("commit", "--amend", "--no-edit", "--date=1999-01-01T12:00Z");
    expect(await fixesIn(root, ([{ date }]) => date)).toEqual({ pay: "2017-04-01", list: "2017-06-20" });
  });

  test("decide a label, and the day of the merge does not", async () => {
    const { root, git, commit } = temporaryRepository();
    const file = (versions) => ({ "a.js": source({ early: 0, inside: 0, late: 0, other: 0, ...versions }) });
    commit("Start", file({}), 0);
    git("switch", "--create", "1.x");
    commit("Fix too early", file({ early: 1 }), 50);
    commit("Fix in time", file({ early: 1, inside: 1 }), 200);
    commit("Fix too late", file({ early: 1, inside: 1, late: 1 }), 500);
    git("switch", "main");
    const rev = commit("Grow", file({ other: "1;\n  more(a)" }), 100);
    commit("Wait", {}, 600);
    git("merge", "--no-edit", "1.x");
    const { value } = await takeSamples(
      await openReader(root, {}),
      { rev, days: 365, snapshots: 1 },
      {},
    ).next();
    expect(value.functions.filter((_, i) => value.laterFixes[i].length > 0).map(({ name }) => name)).toEqual([
      "inside",
    ]);
  });
});

describe("--since", () => {
  async function since(before, after, options) {
    const { root, commit } = temporaryRepository();
    commit("Start", before);
    commit("Change", after);
    const { units, notes } = await scanOf(root, { since: "HEAD~1", ...options });
    return { names: units.map(({ name }) => name), units, notes: notes.join("\n"), root };
  }

  test("keeps each unit's rank in the whole repository", async () => {
    const { root, edit } = repositoryOf("pay", "list");
    for (const name of ["pay", "pay", "list"]) edit(name, name === "pay" ? "Fix a crash" : "Sort");
    for (const unit of ["function", "file"])
      expect((await scanOf(root, { since: "HEAD~1", unit })).units).toMatchObject([
        { path: "list.js", rank: 2 },
      ]);
  });

  test("goes by tokens", async () => {
    const file = (text, comment) => ({
      "a.js": `function words(s) {\n  return s.split("${text}");\n}\nfunction same(s) {\n  ${comment}\n  return s;\n}\n`,
    });
    expect((await since(file(" ", "// One."), file("", "/* Two\n   * lines. */"))).names).toEqual(["words"]);
    expect((await since(file(" ", "// One."), file(" ", ""))).notes).toContain("No function has changed");
  });

  test.each([
    [
      "a deleted function",
      { "a.js": `const LIMIT = 1;\n${source({ pay: 0 })}` },
      "1 function was deleted: list (a.js)",
    ],
    ["a deleted file", { "a.js": null }, "2 functions were deleted"],
    [
      "a constant",
      { "a.js": `const LIMIT = 2;\n${source({ pay: 0, list: 0 })}` },
      "outside the functions changed in 1 file: a.js",
    ],
    [
      "a move",
      { "a.js": `const LIMIT = 1;\n${source({ pay: 0 })}`, "b.js": source({ list: 0 }) },
      "moved to another file: list (b.js)",
    ],
    ["another language", { "b.ex": "defmodule B do\nend\n" }, "b.ex (unsupported: Elixir)"],
    ["a setting", { "app.yml": "debug: true\n" }, "app.yml (not source code)"],
  ])("tells of %s", async (_, after, expected) => {
    const { names, notes } = await since(
      { "a.js": `const LIMIT = 1;\n${source({ pay: 0, list: 0 })}` },
      after,
    );
    expect(names).toEqual([]);
    expect(notes).toContain(expected);
    expect(notes).not.toContain("No function has changed");
  });
});

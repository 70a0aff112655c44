import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { fixRule, wordingHidesFixes } from "../../src/repository/history/fixes.js";
import { cherryPickedFrom, culpritsOf, readMessage } from "../../src/repository/history/messages.js";

const parts = (message) => {
  const [subject, ...body] = message.split("\n\n");
  return [subject, body.join("\n\n")];
};
const isFix = (message) => fixRule()(...parts(message));
const lines = (text) => text.trim().split(/\n\s*/);

const squashed = (title) =>
  `commit ${"a1".repeat(20)}\nAuthor: A <a@example.com>\nDate:   Mon\n\n    ${title}\n`;

/** Each wraps a title, and names the branch `cart` or none. */
const FORGES = {
  GitHub: [(title) => `Merge pull request #12 from ann/cart\n\n${title}`, "cart"],
  "GitHub, squashed": [(title) => `${title} (#12)\n\n* Start\n\n* Fix a crash\n\nFixes #3`, null],
  GitLab: [(title) => `Merge branch 'cart' into 'main'\n\n${title}\n\nSee merge request a/b!12`, "cart"],
  "GitLab, squashed": [(title) => `${title}\n\nSee merge request a/b!12`, null],
  "Bitbucket Cloud": [(title) => `Merged in cart (pull request #12)\n\n${title}\n\n* Fix a crash`, "cart"],
  "Bitbucket Server": [
    (title) =>
      `Pull request #12: ${title}\n\nMerge in A/b from cart to main\n\n* commit 'abc':\n  Fix a crash`,
    "cart",
  ],
  "Azure DevOps": [(title) => `Merged PR 12: ${title}\n\n- Fix a crash\n\nRelated work items: #3`, null],
  Gitea: [(title) => `Merge pull request '${title}' (#12) from ann/b:cart into main`, "cart"],
  Gerrit: [(title) => `Merge "${title}" into main`, null],
  homu: [(title) => `Auto merge of #12 - ann:cart, r=bob\n\n${title}`, "cart"],
  bors: [(title) => `Merge #12\n\n12: ${title} r=bob a=ann`, null],
  "git merge --squash": [
    (title) => `Squashed commit of the following:\n\n${squashed("Fix a crash")}\n${squashed(title)}`,
    null,
  ],
};

describe.each(Object.entries(FORGES))("a request on %s", (_, [wrap, branch]) => {
  test.each(["", "SHOP-7 ", "[SHOP-7] ", "#341 ", "gh-7: "])("gives its title, after %j", (ticket) => {
    const message = readMessage(...parts(wrap(`${ticket}Fix the cart's total`)));
    expect(message).toMatchObject({ title: "Fix the cart's total", wrapper: "request", branch });
  });

  test("is judged by its title, not by its commits", () => {
    expect(isFix(wrap("Fix a crash on an empty cart"))).toBe(true);
    for (const title of ["Add a bug report form", "Dark theme", 'Revert "Fix a crash"'])
      expect(isFix(wrap(title)), title).toBe(false);
  });
});

test.each([
  ["Merge branch 'fix/cart'", "fix/cart"],
  ["Merge branch 'main' into fix-cart\n\n# Conflicts:\n#\tfix.js", "main"],
  ["Merge branch 'main' of example.com:shop", "main"],
  ["Merge branch 'cart' into 'main'\n\nSee merge request a/b!12", "cart"],
  ["Merge remote-tracking branch 'origin/release/2' into develop", "release/2"],
  ["Merge tag 'v1.2' into develop\n\nBug fixes", "v1.2"],
  ["Merge branches 'a' and 'fix'", null],
  ["Merge commit '0c62d78cf8' into HEAD", null],
  ["Merge https://example.com/fix", null],
  ["Merge pull request #12 from ann/fix/cart", "fix/cart"],
  ["Merge pull request #12 in A/b from cart to main\n\n* commit 'abc':\n  Fix a crash", "cart"],
  ["Merged in cart (pull request #12)\n\nApproved-by: Ann", "cart"],
  ["Merged PR 12: Merge develop into main", null],
  ["Merge #12 #13\n\n12: Fix a crash r=a a=b\n\n13: Add a theme r=a a=b", null],
])("%j has no title", (message, branch) => {
  expect(readMessage(...parts(message))).toMatchObject({ wrapper: "merge", branch });
  expect(isFix(message)).toBe(false);
});

test.each(["Merge adjacent ranges", "UTF-8 names are kept", "SHOP-7"])("%j is its own title", (title) => {
  expect(readMessage(title, "")).toEqual({ title, written: title, body: "", wrapper: null, branch: null });
});

describe("the built-in rule", () => {
  test.each([
    ...lines(`
      fix: comment form loses its text
      fix: build invoice total with tax
      fix: do not strip comments
      fix(build): keep the source map
      fix(parser)!: keep the last token
      [FIX] sale: round the total
      Fix comments endpoint returning 500
      Fixed a crash and added a test
      unix: fix a leak when the test socket closes
      Address crash in parser
      Release lock on error to fix deadlock
      Add a missing null check
      🐛 Keep the last row
      :ambulance: Keep the last row
      修复空指针
      ログインの不具合を直す
      로그인 오류 수정
      Исправлена ошибка входа
      Corrige el total del carrito
      Correção do login
      Absturz behoben
      Merge commit from fork`),
    'Check the length\n\nFixes: 0123456789ab ("Read the header")',
    "Check the length\n\nA regression from the last release.",
    "Handle an empty cart\n\nIt threw.\n\nFixes #123",
    "Add a null check to prevent a crash",
    "Bump the counter to fix an off-by-one",
    "Fix readme renderer crash",
    "Fix formatting of negative dates",
    'Revert "Cache the total"\n\nThis reverts commit 0123abc.\n\nIt broke the checkout.',
    "Take the lock earlier\n\nThe read failed with an error, which leads to a lost row.",
  ])("takes %j for a fix", (message) => expect(isFix(message)).toBe(true));

  test.each([
    ...lines(`
      Fix typo in the parser
      docs: fix the example
      fix(docs): wording
      fix: lint
      fix: failing tests
      Fix failing tests
      test: cover the crash
      ✨ Report a crash
      Use a fixed-size buffer for the prefix
      Split into a fixed number of shards
      Tidy the fixtures and the debugger
      Move helpers out of fix.py
      net: fix unused variable warning
      Bug 1774274 - Show a popup
      修复文档错别字
      Revert "fix: handle an empty cart"`),
    "Add a dark theme\n\nFixes #9",
    "Dark theme\n\n- [ ] Bug fix\n- [x] New feature",
    "Fix unused import",
    "Fix -Wshadow",
    "Fix typo in leak detector",
    "Extract helpers from src/fix/rules.js",
    "Show the bug count on the dashboard",
    "Enable linear regression plots",
    "Remove the workaround for old browsers",
    "Better message for wrong arity",
    'Revert "Fix a crash"\n\nThis reverts commit 0123abc ("Fix what broke").',
    "Sort the names\n\nStyle cleanup, mostly column fixes.",
  ])("does not take %j for one", (message) => expect(isFix(message)).toBe(false));

  test("ends on messages that are huge and repetitive", () => {
    const pieces = [
      " ",
      "a",
      "\n",
      "fix ",
      "A-1 ",
      "(#1)",
      "a:",
      "[a]",
      "Merge ",
      "'",
      "regression ",
      "Date: ",
    ];
    const piece = fc.constantFrom(...pieces);
    const property = fc.property(
      fc.constantFrom("", "Merge ", "fix: "),
      piece,
      piece,
      (start, one, other) => {
        const text = start + one.repeat(100_000) + other.repeat(100_000);
        expect(fixRule()(text, text)).toBeTypeOf("boolean");
        expect(readMessage(text, text).title.length).toBeLessThanOrEqual(400);
      },
    );
    fc.assert(property, { seed: 1, numRuns: 100 });
  });
});

test("a fix pattern sees the whole message as git stores it", () => {
  expect(fixRule("^bug-\\d+")("Cart", "BUG-12")).toBe(true);
  expect(fixRule("^bug-\\d+")("fix: cart", "")).toBe(false);
  expect(fixRule("from \\w+/hot")("Merge pull request #1 from ann/hot", "Cart")).toBe(true);
  expect(() => fixRule("(")).toThrow(/fix pattern is wrong/);
});

test("a message names its culprits and its original", () => {
  const body = `This is a regression from\n1a2b3c4d, broken by commit ABCDEF12.\n\nFixes: 0123456789ab ("Read")`;
  expect(culpritsOf("Check", body)).toEqual(["1a2b3c4d", "abcdef12", "0123456789ab"]);
  expect(culpritsOf("Check", "Fixes: #1234567\nFixes: 1234567\nSee 1a2b3c4d.")).toEqual([]);
  expect(cherryPickedFrom("Why.\n\n(cherry picked from commit 1a2b3c4d)")).toBe("1a2b3c4d");
  expect(cherryPickedFrom("See 1a2b3c4d.")).toBe(null);
});

test("wording is blamed only for few fixes among many changes of no known kind", () => {
  const titles = (title) => Array.from({ length: 100 }, () => title);
  expect(wordingHidesFixes(100, 1, titles("Update the cart"))).toBe(true);
  expect(wordingHidesFixes(100, 8, titles("Update the cart"))).toBe(false);
  expect(wordingHidesFixes(100, 1, titles("feat: a cart"))).toBe(false);
  expect(wordingHidesFixes(5, 0, titles("Update the cart").slice(0, 5))).toBe(false);
});

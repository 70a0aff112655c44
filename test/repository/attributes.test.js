import { execFileSync } from "node:child_process";
import fc from "fast-check";
import { beforeEach, expect, test } from "vitest";
import { readAttributes } from "../../src/repository/code/attributes.js";
import { isolate, temporaryRepository } from "../support/repository.js";

beforeEach(() => void isolate());

const NAMES = ["a", "b.js", "ab.js", "X1.c", ".a", "a b", "é.js", "[a]", "-", "!a", "#a", "{a,b}", "*", "]"];
const FOLDERS = ["", "a/", "a/b/", "b/a/b/", "é/"];
const PATHS = FOLDERS.flatMap((folder) => NAMES.map((name) => folder + name));
const MEANINGS = { set: true, true: true, yes: true, unset: false, false: false };

function askGit({ root, write }, files) {
  write(Object.fromEntries(files.map(({ path, text }) => [path, text])));
  const args = ["-c", "core.ignoreCase=false", "check-attr", "-z", "--stdin"];
  const options = { cwd: root, input: PATHS.join("\0"), encoding: "utf8", stdio: "pipe" };
  const fields = execFileSync("git", [...args, "linguist-generated", "linguist-vendored"], options).split(
    "\0",
  );
  return PATHS.map((path, i) => ({
    path,
    generated: MEANINGS[fields[6 * i + 2]],
    vendored: MEANINGS[fields[6 * i + 5]],
  }));
}

const oneOf = (text) => fc.constantFrom(...text.trim().split(/\s+/));
const some = (piece, maxLength, joiner) =>
  fc.array(piece, { minLength: 1, maxLength }).map((pieces) => pieces.join(joiner));

const piece =
  oneOf(String.raw`* * * a a b .js ? ?? é [ab] [!a] [^a-b] [b-a] []a] [a-] [\]] [[:upper:]] [[:punct:]b]
  [[:nope:]] [[:a] [+-0] [ ] \* \[ \! \# \ ! # {a,b}`);
// Git 2.52 changed what stars mean straight after a pattern's plain start, as in "a**/b".
const part = fc.oneof(
  oneOf("** * a b"),
  some(piece, 3, "").filter((text) => !/^[^*?[\\]+\*\*/.test(text)),
);
const bare = fc
  .tuple(fc.constantFrom("", "", "/"), some(part, 3, "/"), fc.constantFrom("", "", "", "", "/"))
  .map((pieces) => pieces.join(""));
const pattern = fc.oneof(
  { weight: 6, arbitrary: bare },
  { weight: 1, arbitrary: bare.map((text) => `"${text}"`) },
  { weight: 1, arbitrary: fc.constantFrom('"a b"', String.raw`"\303\251.js"`, '"a', " \t*") },
  { weight: 2, arbitrary: oneOf("[attr]made [attr]theirs [attr]linguist-vendored [attr]") },
);
const state =
  oneOf(`linguist-generated linguist-generated linguist-vendored -linguist-generated !linguist-generated
  -linguist-vendored=true linguist-vendored=false linguist-generated=yes made made theirs -made !made made=yes text #no`);
const line = fc
  .tuple(pattern, some(state, 3, " "), fc.constantFrom("", "\r"))
  .map(([p, s, end]) => `${p} ${s}${end}`);
const files = fc.tuple(
  ...["", "a/", "a/b/"].map((folder) =>
    some(line, 8, "\n").map((text) => ({ path: `${folder}.gitattributes`, text })),
  ),
);

test("attributes are what git check-attr says", () => {
  const repository = temporaryRepository();
  const property = fc.property(files, (each) => {
    const declared = readAttributes(each);
    expect(PATHS.map((path) => ({ path, ...declared(path) }))).toEqual(askGit(repository, each));
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test("a macro counts, after a byte order mark too", () => {
  const text = "\uFEFF[attr]made linguist-generated\na/[!x]*.js made\n";
  const declared = readAttributes([{ path: ".gitattributes", text }]);
  expect(["a/x.js", "a/y.js"].map(declared)).toEqual([{}, { generated: true }]);
});

test("a pattern of many stars ends", () => {
  const text = `${"*a".repeat(500)}[b] linguist-generated`;
  expect(readAttributes([{ path: ".gitattributes", text }])("a".repeat(2000))).toEqual({});
});

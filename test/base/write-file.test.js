import * as fs from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { InputError } from "../../src/base/errors.js";
import { withFiles, writeOutput } from "../../src/base/job-files.js";
import { checkWritable, makeFolder, writeWhole } from "../../src/base/write-file.js";
import { temporaryFolder } from "../support/command.js";

function setUp() {
  const folder = temporaryFolder();
  const at = (...names) => join(folder, ...names);
  fs.writeFileSync(at("old.csv"), "old");
  return { at, read: (name) => fs.readFileSync(at(name), "utf8"), list: () => fs.readdirSync(folder).sort() };
}

test("text, bytes and chunks are written in order", async () => {
  const { at, read, list } = setUp();
  const long = "é".repeat(100_000);
  await writeWhole(at("old.csv"), ["a", long, Uint8Array.of(98), "", "c"]);
  await writeWhole(at("empty"), "");
  expect([read("old.csv"), read("empty")]).toEqual([`a${long}bc`, ""]);
  expect(list()).toEqual(["empty", "old.csv"]);
});

test("a failure midway leaves the old file, and no other", async () => {
  const { at, read, list } = setUp();
  function* chunks() {
    yield "x".repeat(200_000);
    throw new RangeError("No more.");
  }
  await expect(writeWhole(at("old.csv"), chunks())).rejects.toThrow(RangeError);
  await expect(writeWhole(at("new.csv"), chunks())).rejects.toThrow(RangeError);
  expect([read("old.csv"), list()]).toEqual(["old", ["old.csv"]]);
});

test.each([
  [["missing", "a.csv"], "its folder does not exist"],
  [["."], "it is a folder"],
])("writing to %j is refused, early and late alike: %s", async (names, cause) => {
  const path = setUp().at(...names);
  const error = new InputError(`Cannot write ${path}: ${cause}.`);
  expect(() => checkWritable(path)).toThrow(error);
  await expect(writeWhole(path, "new")).rejects.toThrow(error);
});

test("checking a path leaves no trace", () => {
  const { at, list } = setUp();
  checkWritable(at("new.csv"));
  expect(list()).toEqual(["old.csv"]);
});

test("a file is no folder", () => {
  expect(() => makeFolder(setUp().at("old.csv"))).toThrow("a file of that name is in the way");
});

describe.skipIf(process.platform === "win32")("with links and permissions", () => {
  test("an input survives under every name", async () => {
    const { at, read } = setUp();
    fs.symlinkSync("old.csv", at("soft.csv"));
    fs.linkSync(at("old.csv"), at("hard.csv"));
    fs.symlinkSync(".", at("here"));
    const write = (out, input) => withFiles({ inputs: [at(input)] }, () => writeOutput(at(out), "new"));
    for (const name of ["old.csv", "soft.csv", "hard.csv", "here/old.csv"]) {
      await expect(write(name, "old.csv")).rejects.toThrow("replace the input");
      await expect(write("old.csv", name)).rejects.toThrow(InputError);
    }
    expect(read("old.csv")).toBe("old");
  });

  test("a link stays a link, even to a file not yet made, and a private file stays private", async () => {
    const { at, read } = setUp();
    fs.chmodSync(at("old.csv"), 0o600);
    for (const name of ["old.csv", "new.csv"]) {
      fs.symlinkSync(name, at(`to-${name}`));
      await writeWhole(at(`to-${name}`), "new");
      expect([read(name), fs.readlinkSync(at(`to-${name}`))]).toEqual(["new", name]);
    }
    expect(fs.statSync(at("old.csv")).mode & 0o777).toBe(0o600);
  });

  test("a read-only file or folder is refused", async () => {
    const { at, read } = setUp();
    fs.chmodSync(at("old.csv"), 0o444);
    fs.mkdirSync(at("shut"), { mode: 0o555 });
    if (process.getuid() === 0) {
      // Permissions do not bind root, so the test acts as an ordinary user who owns the folder.
      fs.chownSync(at("."), 65534, 65534);
      process.seteuid(65534);
      onTestFinished(() => process.seteuid(0));
    }
    await expect(writeWhole(at("old.csv"), "new")).rejects.toThrow("permission is denied");
    expect(() => checkWritable(at("shut", "new.csv"))).toThrow("permission is denied");
    expect(read("old.csv")).toBe("old");
  });
});

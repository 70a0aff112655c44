import { chmodSync } from "node:fs";
import { join } from "node:path";
import Papa from "papaparse";
import { beforeEach, expect, test } from "vitest";
import { scan } from "../../src/mining/scan.js";
import { render } from "../../src/operations/render.js";
import { isolate, temporaryRepository } from "../support/repository.js";

beforeEach(() => void isolate());

const sized = (bytes, start = "") => `${start.padEnd(bytes - 1)}\n`;
const javascript = (bytes) => sized(bytes, "function f(a) {\n  return a;\n}");

function scanOf(files, { committed = true, programs = [] } = {}) {
  const { root, write, commit } = temporaryRepository();
  write(files);
  for (const path of programs) chmodSync(join(root, path), 0o755);
  if (committed) commit("Start");
  return scan({ repo: root, jobs: 1 });
}

const reasonsOf = ({ excluded }) => Object.fromEntries(excluded.map(({ path, reason }) => [path, reason]));

test.each([true, false])(
  "all unread source is listed, and nothing else (committed: %s)",
  async (committed) => {
    const others = "README.md a.json a.yml a.sql a.css a.html LICENSE Makefile a.cmake go.mod logo.png";
    const files = {
      "a.js": javascript(100),
      "lib/b.ex": "x\n",
      "lib/C.PL": "x\n",
      "d.pyw": "x\n",
      "test/b_test.exs": "x\n",
      "large.js": "version https://git-lfs.github.com/spec/v1\noid sha256:abc\nsize 12\n",
      ...Object.fromEntries(others.split(" ").map((path) => [path, "x\n"])),
    };
    expect(reasonsOf(await scanOf(files, { committed }))).toEqual({
      "lib/b.ex": "unsupported: Elixir",
      "lib/C.PL": "unsupported: Perl",
      "d.pyw": "unsupported: .pyw",
      "test/b_test.exs": "test",
      "large.js": "stored in Git LFS",
    });
  },
);

test.skipIf(process.platform === "win32")(
  "a script with no ending is listed, and another program is not",
  async () => {
    const files = { "bin/deploy": "#!/usr/bin/env bash\nls\n", "bin/tool": "\0ELF" };
    expect(reasonsOf(await scanOf(files, { programs: Object.keys(files) }))).toEqual({
      "bin/deploy": "unsupported: bash script",
    });
  },
);

test("the share is of bytes, without tests and vendored code, and a twentieth passes in silence", async () => {
  const aside = { "test/a.ex": sized(900), "vendor/a.js": javascript(900) };
  const { unread } = await scanOf({ "a.js": javascript(950), "b.ex": sized(50), ...aside });
  expect(unread).toEqual({ share: 0.05, files: 1 });
});

test.each([
  [{ "a.js": javascript(400) }, "60%"],
  [{}, "100%"],
])("more is told at the start of every format: %#", async (read, share) => {
  const result = await scanOf({ ...read, "a.ex": sized(250), "b.ex": sized(250), "c.lua": sized(100) });
  const note = `Not read: ${share} of the source code, in 2 Elixir files and 1 Lua file.`;
  expect(result.notes).toContain(note);
  const start = async (format, lines) => (await render(result, { format })).split("\n", lines).join("\n");
  expect(await start("table", 4)).toContain(note);
  expect(await start("json", 3)).toContain(note);
  expect(await start("csv", 1)).toContain(note);
  expect(await start("sarif", 5)).toContain(`{"level":"warning","message":{"text":"${note}"}}`);
  expect(/<li>([^<]*)/.exec(await render(result, { format: "html" }))[1]).toBe(note);
  const { data, errors } = Papa.parse(await render(result, { format: "csv" }), {
    header: true,
    skipEmptyLines: true,
  });
  expect([errors, data.map(({ name }) => name)]).toEqual([[], result.units.map(({ name }) => name)]);
});

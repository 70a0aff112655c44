import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { longestRising } from "../../src/math/rising.js";
import { align } from "../../src/repository/diff/align.js";
import { latestDates } from "../../src/repository/history/dates.js";
import { diffTexts, touches } from "../support/replay.js";

const inFile = (path, texts) => texts.map((text) => ({ [path]: text }));

/** The names of the units that one edit touches, which must not depend on the direction. */
async function touched(path, before, after) {
  const namesIn = async (direction) =>
    Object.entries(await touches(inFile(path, [before, after]), direction)).flatMap(([name, steps]) =>
      steps.length > 0 ? [name] : [],
    );
  const names = await namesIn("backwards");
  expect(await namesIn("forwards")).toEqual(names);
  return names;
}

const js = (body) => `function f(a, b) {\n${body}\n  return a;\n}\n\nfunction g() {\n  return 1;\n}\n`;
const py = (body) => `def f(a, b):\n${body}\n\n\ndef g():\n    return 1\n`;

test.each([
  ["a comment", "a.js", js("  go(a); // Why."), js("  /* Why\n   * not. */\n  go(a); // Because.")],
  ["line ends", "a.js", js("  go(`a\nb`);"), js("  go(`a\nb`);").replaceAll("\n", "\r\n")],
  ["tabs", "a.js", js("  go(a);"), js("  go(a);").replaceAll("  ", "\t")],
  ["wrapping", "a.js", js("  go(a, [b, 2]);"), js("  go(\n    a,\n    [b, 2],\n  );")],
  ["brackets around an arrow's parameter", "a.js", js("  go(a => a);"), js("  go((a) => a);")],
  [
    "brackets that wrap a value",
    "a.py",
    py("    a = a + b\n    return a"),
    py("    a = (\n        a + b\n    )\n    return (a)"),
  ],
  [
    "a comment that clings to a colon",
    "a.py",
    py("    if a:#One\n        go(a)"),
    py("    if a:#Two\n        go(a)"),
  ],
  ["quotes and semicolons", "a.js", js('  go("a");'), js("  go('a');").replaceAll(";", "")],
  ["braces", "a.c", "int f(int a) {\n  return a;\n}\n", "int\nf (int a)\n{\n\treturn a;\n}\n"],
  [
    "a docstring",
    "a.py",
    py('    """Adds.\n\n    Slowly.\n    """\n    go(a)'),
    py("    '''Adds.\n\n    Fast.'''\n    go(a)"),
  ],
  [
    "the width of an indent",
    "a.py",
    py("    if a:\n        go(a)\n    go(b)"),
    py("  if a:\n    go(a)\n  go(b)"),
  ],
])("%s is no change", async (_, path, before, after) => {
  expect(await touched(path, before, after)).toEqual([]);
});

test.each([
  ["a space in a string", "a.js", js('  go(" ");'), js('  go("");')],
  ["a space in a regular expression", "a.js", js("  go(/a b/);"), js("  go(/ab/);")],
  ["a line that starts with a star", "a.js", js("  a = b\n    * 2;"), js("  a = b\n    * 3;")],
  ["code that is commented out", "a.js", js("  go(a);"), js("  /*\n  go(a);\n  */")],
  ["a comment's mark in a string", "a.js", js("  go(`\n// one\n`);"), js("  go(`\n// two\n`);")],
  ["the end of an address", "a.jsx", js("  go(<a>http://one</a>);"), js("  go(<a>http://two</a>);")],
  [
    "code after a glob",
    "a.jsx",
    js("  go(<a>src/*</a>);\n  go(1); /* Why. */"),
    js("  go(<a>src/*</a>);\n  go(2); /* Why. */"),
  ],
  ["a tuple of one", "a.py", py("    go((\n        a\n    ))"), py("    go((\n        a,\n    ))")],
  ["brackets after a comparison", "a.js", js("  a = a == b || 1;"), js("  a = a == (b || 1);")],
  ["brackets before a product", "a.js", js("  a = a + b\n    * 2;"), js("  a = (a + b)\n    * 2;")],
  ["a stray semicolon", "a.js", js("  if (a);\n  go(a);"), js("  if (a)\n  go(a);")],
  ["a break after return", "a.js", js("  if (a) return\n  b;"), js("  if (a) return b;")],
  ["the order of statements", "a.js", js("  one(a);\n  two(b);"), js("  two(b);\n  one(a);")],
  [
    "a statement's block",
    "a.py",
    py("    if a:\n        go(a)\n        go(b)"),
    py("    if a:\n        go(a)\n    go(b)"),
  ],
  [
    "a string that is no docstring",
    "a.py",
    py('    go(\n        """one"""\n    )'),
    py('    go(\n        """two"""\n    )'),
  ],
  ["a floor division", "a.py", py("    go(a // 2)"), py("    go(a // 3)")],
  ["a last statement", "a.py", py("    go(a)\n    go(b)"), py("    go(a)")],
  ["a decorator", "a.py", py("    go(a)"), `@cache\n${py("    go(a)")}`],
])("%s is a change", async (_, path, before, after) => {
  expect(await touched(path, before, after)).toEqual(["f"]);
});

describe("a function's history", () => {
  const method = (name, value = 0) =>
    `  @Override\n  public int ${name}(int a) {\n    check(a, ${value});\n    return a;\n  }\n\n`;
  const java = (...methods) => `class A {\n${methods.join("")}}\n`;

  test("starts when it is written, and is not that of a neighbour that came or went", async () => {
    const versions = inFile("A.java", [
      java(method("a"), method("gone"), method("c")),
      java(method("a"), method("gone", 1), method("c")),
      java(method("a"), method("c")),
      java(method("a"), method("b"), method("c")),
      java(method("a"), method("b", 2), method("c")),
    ]);
    expect(await touches(versions)).toEqual({ "A.a": [], "A.b": [3, 4], "A.c": [] });
    expect(await touches(versions, "forwards")).toEqual({ "A.a": [], "A.gone": [1, 2], "A.c": [] });
  });

  test("outlasts a new name and a new signature", async () => {
    const text = (heading, value) => `${heading} {\n  const limit = ${value};\n  return check(limit);\n}\n`;
    const versions = [
      text("function old(a)", 0),
      text("function old(a)", 1),
      text("export const now = async () =>", 1),
    ];
    expect(await touches(inFile("a.js", versions))).toEqual({ now: [1, 2] });
  });

  test("follows it to another file, also when it is edited or replaced on the way", async () => {
    const versions = [
      { "A.java": java(method("a"), method("b")) },
      { "A.java": java(method("a", 1), method("b")) },
      { "A.java": java(method("c"), method("b")), "B.java": java(method("a", 2)) },
    ];
    expect(await touches(versions)).toEqual({ "A.a": [1, 2], "A.b": [], "A.c": [2] });
  });

  test("follows it to another file when a formatter leaves no line as it was", async () => {
    const text = (name, value) =>
      `function ${name}(x) {\n  let ${name}Sum = ${value};\n  if (x > 1) {\n    add(x);\n  }\n}\n`;
    const formatted = text("a", 1).replaceAll(";", "").replaceAll(") {", ")\n{");
    const versions = [
      { "a.js": text("a", 0) + text("b", 0) },
      { "a.js": text("a", 1) + text("b", 0) },
      { "a.js": text("b", 0), "b.js": formatted },
    ];
    expect(await touches(versions)).toEqual({ a: [1], b: [] });
  });

  test("gains only the fix when a formatter runs in the same commit", async () => {
    const names = Array.from({ length: 40 }, (_, i) => `f${i}`);
    const plain = (fixed) =>
      names.map((name) => `function ${name}(a) { return go(a, 'x', ${name === fixed ? 1 : 0}); }\n`).join("");
    const formatted = plain("f7")
      .replaceAll("'", '"')
      .replaceAll(/([{(,;]) ?/g, "$1\r\n    ");
    const versions = inFile("a.js", [plain("f3"), plain(), formatted]);
    expect(await touches(versions)).toEqual({
      ...Object.fromEntries(names.map((name) => [name, []])),
      f3: [1],
      f7: [2],
    });
  });
});

test("random edits and moves of like functions are credited to them, in both directions", async () => {
  const names = ["one", "two", "three", "four", "five"];
  const edit = fc.record({
    unit: fc.nat(4),
    at: fc.nat(),
    removed: fc.nat(2),
    added: fc.nat(3),
    file: fc.nat(1),
    place: fc.nat(99),
  });
  const commits = fc.array(fc.uniqueArray(edit, { selector: ({ unit }) => unit, maxLength: 3 }), {
    maxLength: 8,
  });
  const styles = {
    js: ({ name, body }) =>
      `function ${name}(a) {\n${body.map((n) => `  step${n}(a);\n`).join("")}  return a;\n}\n\n`,
    py: ({ name, body }) => `def ${name}(a):\n    a += 1\n${body.map((n) => `    step${n}(a)\n`).join("")}\n`,
  };
  await fc.assert(
    fc.asyncProperty(commits, fc.constantFrom("js", "py"), async (run, ending) => {
      let next = 0;
      const fresh = (length) => Array.from({ length }, () => next++);
      const units = names.map((name, i) => ({ name, body: fresh(5), file: i % 2, place: i }));
      const textOf = (file) =>
        units
          .filter((unit) => unit.file === file)
          .sort((a, b) => a.place - b.place)
          .map(styles[ending])
          .join("");
      const version = () => ({ [`a.${ending}`]: textOf(0), [`b.${ending}`]: textOf(1) });
      const expected = Object.fromEntries(names.map((name) => [name, []]));
      const versions = [version()];
      for (const edits of run) {
        for (const { unit, at, removed, added, file, place } of edits) {
          const { name, body } = units[unit];
          if (body.splice(at % (body.length + 1), removed, ...fresh(added)).length + added > 0)
            expected[name].push(versions.length);
          if (place % 2 === 0) Object.assign(units[unit], { file, place });
        }
        versions.push(version());
      }
      expect(await touches(versions)).toEqual(expected);
      expect(await touches(versions, "forwards")).toEqual(expected);
    }),
    { seed: 1, numRuns: 150 },
  );
});

test("any two texts give links and gaps that lie inside them", () => {
  const bits = [
    "\n",
    "\r\n",
    "  ",
    "\t",
    "a",
    "f(x)",
    "{",
    "}",
    "(",
    ")",
    '"',
    "'",
    "`",
    '"""',
    "/*",
    "*/",
    "//",
    "#",
    "\\",
    "/",
    "@",
    ",",
    ";",
    "é",
    "\0",
    "<<~A",
    "return",
  ];
  const text = fc
    .array(fc.constantFrom(...bits), { maxLength: 80, size: "max" })
    .map((parts) => parts.join(""));
  fc.assert(
    fc.property(
      text,
      text,
      text,
      fc.constantFrom("a.js", "a.py", "a.rs", "a.cs", "a.cpp"),
      (start, old, now, path) => {
        const [before, after] = [start + old + start, start + now + start];
        const [diff] = diffTexts([{ path, before, after }]);
        expect(diff.before.lines).toBeLessThanOrEqual(before.split("\n").length);
        expect(diff.after.lines).toBeLessThanOrEqual(after.split("\n").length);
        for (const [, oldStart, newStart, count] of diff.links) {
          expect(Math.min(oldStart, newStart, count)).toBeGreaterThan(0);
          expect(oldStart + count - 1).toBeLessThanOrEqual(diff.before.lines);
          expect(newStart + count - 1).toBeLessThanOrEqual(diff.after.lines);
        }
        expect(diffTexts([{ path, before, after: before }])[0]).toMatchObject({
          checksum: 0,
          after: { gaps: [] },
        });
      },
    ),
    { seed: 1, numRuns: 1000 },
  );
});

test("the examples in the comments hold", () => {
  expect(longestRising([5, 1, 7, 8])).toEqual([0, 2, 3]);
  expect([...align(Int32Array.of(7, 8, 9), Int32Array.of(7, 9))]).toEqual([0, -1, 1]);
  expect(latestDates([10, 20, 1, 30, 99], 0, 50)).toEqual([10, 20, 30, 30, 50]);
  const tax = "function tax(x) {\n  return x / 5;\n}\n";
  const [a, b] = diffTexts([
    {
      path: "a.js",
      before: `function pay(x) {\n  round(x);\n  send(x, 1);\n}\n${tax}`,
      after: "function pay(x) {\n  send(x, 2);\n}\n",
    },
    { path: "b.js", after: tax },
  ]);
  expect([...a.links, ...b.links]).toEqual([
    [0, 1, 1, 1, 0],
    [0, 3, 2, 1, 1],
    [0, 4, 3, 1, 0],
    [0, 5, 1, 3, 0],
  ]);
  expect(a.before.gaps[0]).toEqual([1, 3, [[2, 2, 1, "plain"]]]);
});

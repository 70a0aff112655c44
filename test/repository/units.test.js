import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { measure, names, read } from "../support/units.js";

const BODY = "  if (req.user) {\n    res.send(1);\n  }\n";
const handler = (call) => `${call}, (req, res) => {\n${BODY}});\n`;

describe("callbacks outside functions", () => {
  test("are units that take in their call", async () => {
    const text = `import app from "./app.js";\n${handler('app.post("/login"')}`;
    expect(await measure("a.js", text)).toMatchObject([
      {
        name: 'app.post("/login")',
        spans: [[2, 6]],
        lines: 5,
        complexity: 2,
        parameters: 2,
        remainder: false,
      },
    ]);
  });

  test.each([
    ["a.js", "app.get('/a', auth, guard(async () => {}));", ['app.get("/a")']],
    ["a.js", "app.get(`/a/${id}`, () => {});", ['app.get("/a/${id}")']],
    [
      "a.js",
      'router\n  .route("/a")\n  .get(() => {})\n  .put(() => {});',
      ['router.route("/a").get()', 'router.route("/a").put()'],
    ],
    ["a.js", 'cli.command("add").option("-f").action(() => {});', ['cli.command("add").action()']],
    ["a.js", "app.use(() => {});\napp.use(() => {});", ["app.use()", "app.use() #2"]],
    ["a.ts", "ipc.handle<A>(Channel.Save, () => {});", ["ipc.handle(Channel.Save)"]],
    ["a.ts", "export const search = _.debounce(() => go(1));", ["search"]],
    ["a.py", 'signal.connect("saved", lambda x: x)', ['signal.connect("saved")']],
    ["a.go", "package p\nvar Serve = http.HandlerFunc(func(w W, r *R) { x() })", ["Serve"]],
    [
      "a.go",
      'package p\nvar addCmd = &cobra.Command{\nUse: "add",\nRunE: func() error { return nil },\n}',
      ["addCmd.RunE"],
    ],
    [
      "a.java",
      "class A {\nstatic { load(); }\n{ reset(); }\nRunnable r = () -> go();\n}",
      ["A.(static)", "(top level)", "A.r"],
    ],
    [
      "a.cs",
      'var app = Make();\napp.MapGet("/a", () => 1).Secure();\napp.Run();',
      ["(top level)", 'app.MapGet("/a")'],
    ],
    ["a.rs", "static NAMES: Lazy<A> = Lazy::new(|| load());", ["NAMES"]],
    ["a.cpp", "static auto twice = [](int n) { return 2 * n; };", ["twice"]],
    ["a.c", "#define ID(a) (a)\n#define MAX(a, b) ((a) > (b) ? (a) : (b))\n", ["MAX"]],
    ["a.rs", "macro_rules! ready {\n  ($e:expr) => { if $e { return; } };\n}", ["ready!"]],
  ])("%s: %j", async (path, text, expected) => {
    expect(await names(path, text)).toEqual(expected);
  });
});

describe("a wrapper", () => {
  const events = handler('socket.on("login"') + handler('socket.on("logout"');

  test("is looked into at any depth, and keeps its own logic", async () => {
    const text = `(async () => {\nawait start();\nio.on("connection", (socket) => {\n${events}if (socket.user) greet();\n});\n})();\n`;
    expect(await measure("a.js", text)).toMatchObject([
      { name: "(top level)", spans: [[2, 2]], remainder: true },
      {
        name: 'io.on("connection")',
        spans: [
          [3, 3],
          [14, 15],
        ],
        lines: 3,
        complexity: 2,
        remainder: true,
      },
      { name: 'socket.on("login")', spans: [[4, 8]] },
      { name: 'socket.on("logout")', spans: [[9, 13]] },
    ]);
  });

  test("without logic of its own is no unit", async () => {
    expect(await names("a.js", `export function listen(socket) {\n${events}}`)).toEqual([
      'socket.on("login")',
      'socket.on("logout")',
    ]);
  });

  test("may be Go's main", async () => {
    const route = (path) => `http.HandleFunc("${path}", func(w W, r *R) {\nif r.ok { w.Write(r.body) }\n})\n`;
    expect(await names("a.go", `package p\nfunc main() {\n${route("/a")}${route("/b")}serve()\n}\n`)).toEqual(
      ["main", 'http.HandleFunc("/a")', 'http.HandleFunc("/b")'],
    );
  });

  test.each([
    ["a handler with one callback", `app.get("/a", () => {\n${handler('db.query("select"')}});`],
    [
      "a component",
      `function Page() {\nconst save = () => {\n${BODY}};\nuseEffect(() => {\n${BODY}});\nreturn <p />;\n}`,
    ],
  ])("is not %s", async (_, text) => {
    expect(await measure("a.jsx", text)).toMatchObject([{ startLine: 1, remainder: false }]);
  });
});

describe("the top level", () => {
  test("holds the statements with logic, and no imports or constants", async () => {
    const text = `import sys
LIMIT = 3
def f(): pass
for line in sys.stdin:
    if line:
        print(line)
class A:
    size = 1
    if DEBUG:
        size = 2
`;
    expect((await measure("a.py", text))[1]).toMatchObject({
      name: "(top level)",
      spans: [
        [4, 6],
        [9, 10],
      ],
      lines: 5,
      complexity: 4,
      remainder: true,
    });
  });

  test.each([
    ["a.js", '"use strict";\nconst { a } = require("a");\nexport const B = [1, 2];\nmodule.exports = { a };'],
    [
      "a.ts",
      'import a from "a";\ntype B<T> = T extends 1 ? 2 : 3;\n@Entity("c")\nclass C { @Column() d = 1; }',
    ],
    ["a.py", '"""About."""\nimport logging\nlog = logging.getLogger(__name__)\nA = {"b": 1}\n'],
    ["a.java", "class A { static final Logger LOG = Logs.get(A.class); List<B> b = new ArrayList<>(); }"],
    ["a.go", 'package p\nimport "errors"\nconst A = 1\nvar ErrB = errors.New("b")\n'],
    ["a.h", "#if defined(A) && B > 1\nint f(int);\n#endif\nstruct s { BIT(a); };\n"],
    ["a.cs", "namespace N;\n[Table(1)] class A { List<int> b = new List<int>(); int C { get; set; } }"],
    ["a.rs", "use a::b;\n#[derive(Debug)]\nstruct C;\nconst D: u8 = 1;\n"],
  ])("is no unit with declarations alone in %s", async (path, text) => {
    expect(await names(path, text)).toEqual([]);
  });
});

test.each([
  ["a.py", '@app.route("/a")\n@login\ndef f():\n    go()\n'],
  ["a.ts", 'class A { // B\n@Get("/a")\n@Login()\nf() {\ngo(); }\n}'],
  ["a.java", 'class A { // B\n@Get("/a")\n@Login\nvoid f() {\ngo(); }\n}'],
  ["a.cs", 'class A { // B\n[Get("/a")]\n[Login]\nvoid f() {\ngo(); }\n}'],
  ["a.rs", '#[get("/a")]\n#[login]\nfn f() {\ngo(); }\n'],
])("decorators belong to their function, and call nothing, in %s", async (path, text) => {
  expect(await measure(path, text)).toMatchObject([{ lines: 4, calls: 1 }]);
});

describe("components", () => {
  const script =
    '<script lang="ts" generic="T extends A<B>">\nfunction save(a: number) {\n  return a ? 1 : 2;\n}\n</script>\n';

  test("keep the lines of their file", async () => {
    const markup = "<template>\n  <p>é 😀</p><!-- <script>old()</script> -->\n</template>\n";
    expect(await measure("A.vue", markup + script)).toMatchObject([
      { name: "save", startLine: 5, complexity: 2 },
    ]);
    expect(await measure("A.svelte", `${script}<p>{a}</p>\n`)).toMatchObject([
      { name: "save", startLine: 2 },
    ]);
  });

  test("may have options, a second script and data", async () => {
    const text = `<script>
export default {
  props: ["a"],
  data() { return {}; },
  methods: { save() {} },
};
</script>
<script type="application/ld+json">{ "a": 1, "b": 2 }</script>
<script setup>
watch(route, () => {});
if (ready) load();
</script>`;
    expect(await names("A.vue", text)).toEqual(["data", "save", "watch(route)", "(top level)"]);
  });
});

test("every line with a decision lies in exactly one unit", async () => {
  const block = fc.letrec((tie) => ({
    item: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom("if (a) b();", "const c = 1;", "// Why.", ""),
      fc
        .tuple(
          fc.constantFrom(
            ['on("x", () => {', "});"],
            ["use(function () {", "});"],
            ["function f() {", "}"],
            ["(() => {", "})();"],
            ["const o = { m() {", "} };"],
            ["class K { m() {", "} }"],
            ["const list = [() => {", "}];"],
            ["try {", "} finally {}"],
          ),
          tie("items"),
        )
        .map(([[open, close], inside]) => [open, inside, close].join("\n")),
    ),
    items: fc.array(tie("item"), { maxLength: 4 }).map((items) => items.join("\n")),
  })).items;
  await fc.assert(
    fc.asyncProperty(block, async (text) => {
      const units = await measure("a.js", text);
      const lines = text.split("\n");
      const holders = (line) =>
        units.filter(({ spans }) => spans.some(([a, b]) => a <= line && line <= b)).length;
      lines.forEach((line, i) => expect(line.startsWith("if") ? [1] : [0, 1]).toContain(holders(i + 1)));
      const decisions = units.reduce((total, { complexity }) => total + complexity - 1, 0);
      expect(decisions).toBe(lines.filter((line) => line.startsWith("if")).length);
    }),
    { seed: 1, numRuns: 300 },
  );
});

describe("digests", () => {
  const digests = async (path, text) => {
    const { units, digest } = await read(path, text);
    return { units: units.map((unit) => unit.digest), file: digest };
  };

  test.each([
    [
      "a.js",
      "function f(a) { return g('x', a) }",
      '// Why.\r\nfunction f(a) {\r\n  return g(\r\n"x", /* b */ a,\r\n);\r\n}\r\n',
    ],
    [
      "a.py",
      "def f(a):\n  return (a +\n    1)\n",
      'def f(a):\n    """Adds."""\n    # Why.\n    return (a + 1)\n',
    ],
    ["a.py", "def f(a):\n  if a: return a + \\\n 1\n", "def f(a):\n  if a:\n    return a + 1\n"],
    ["a.jsx", "const A = () => <p>a b</p>;", "const A = () => <p>\n  a\n  b\n</p>;"],
    ["a.go", "package p\nfunc f() { g(`a\nb`) }", "package p\r\n\r\nfunc f() {\r\n\tg(`a\r\nb`)\r\n}\r\n"],
    ["a.c", "#define M(a) do { a; } while (0)\n", "#define M(a) \\\n  do { a; } \\\n  while (0)\n"],
    ["a.rs", "fn f() {}\n#[test]\nfn t() { a(); }", "/// Why.\nfn f() {}\n#[test]\nfn t() { b(); }"],
  ])("are blind to comments and layout in %s", async (path, before, after) => {
    expect(await digests(path, after)).toEqual(await digests(path, before));
  });

  test.each([
    ["a.js", 'function f() { g("a b"); }', 'function f() { g("a  b"); }'],
    ["a.js", "function f() { g(`a ${b}`); }", "function f() { g(`a${b}`); }"],
    ["a.js", "function f() { return a; }", "function f() { return\na; }"],
    ["a.js", "function f() { if (a) b(); }", "function f() { if (a); b(); }"],
    ["a.js", "function f() { a - -b; }", "function f() { a + -b; }"],
    ["a.py", "def f():\n  if a:\n    b()\n    return\n", "def f():\n  if a:\n    b()\n  return\n"],
    ["a.py", "def f():\n  return (a,)\n", "def f():\n  return (a)\n"],
    ["a.py", "@a\ndef f(): pass\n", "@b\ndef f(): pass\n"],
    ["a.rs", "fn f() -> u8 { g() }", "fn f() -> u8 { g(); }"],
    ["a.c", '#define M(a) if (a) puts("a b");\n', '#define M(a) if (a) puts("ab");\n'],
    [
      "a.c",
      "void f() {\n#if A\nif (a) {\n#else\nif (b) {\n#endif\n}\n}",
      "void f() {\n#if A\nif (a) {\n#else\nif (c) {\n#endif\n}\n}",
    ],
  ])("see a change of meaning in %s: %j", async (path, before, after) => {
    const [old, changed] = [await digests(path, before), await digests(path, after)];
    expect(changed.units).not.toEqual(old.units);
    expect(changed.file).toBe(old.file);
  });

  test.each([
    ["a.js", "const LIMIT = 1;\nfunction f() {}", "const LIMIT = 2;\nfunction f() {}"],
    [
      "a.vue",
      '<template><p v-if="a" /></template><script>f();</script>',
      '<template><p v-if="!a" /></template><script>f();</script>',
    ],
  ])("of a file see what lies in no unit in %s", async (path, before, after) => {
    const [old, changed] = [await digests(path, before), await digests(path, after)];
    expect(changed.units).toEqual(old.units);
    expect(changed.file).not.toBe(old.file);
  });
});

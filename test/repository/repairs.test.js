import { expect, test } from "vitest";
import { TOO_COMPLEX, UNPARSED } from "../../src/repository/code/find-functions.js";
import { measure, names, read } from "../support/units.js";

test.each([
  [
    "both arms of an #if open a brace",
    "a.c",
    "int open(int n) {\n#ifdef WIDE\n  if (n < 9) {\n#else\n  if (n < 5) {\n#endif\n    return n;\n  }\n}\nint close(int n) { return n; }\n",
    "open close",
  ],
  [
    "each arm defines a function",
    "a.c",
    "#if A\nint a() { return 1; }\n#else\nint b() { return 2; }\n#endif\n",
    "a b",
  ],
  [
    "each arm has a signature",
    "a.c",
    "#if A\nint f(int a)\n#else\nint f(long a)\n#endif\n{ return a; }\nint g() {}\n",
    "f g",
  ],
  [
    "an #if in C#",
    "a.cs",
    "class A {\n#if NET\n  void F(Span<int> a) {\n#else\n  void F(int[] a) {\n#endif\n    Go(a);\n  }\n  void G() {}\n}\n",
    "A.F A.G",
  ],
  [
    "an export macro",
    "a.hpp",
    "class SHOP_API Till final : public Base {\n public:\n  int open() { return 1; }\n};\n",
    "Till.open",
  ],
  ["a short export macro", "a.hpp", "struct API Till {\n  int open() { return 1; }\n};\n", "Till.open"],
  [
    "Qt's macros",
    "a.h",
    "class A : public QObject {\n  Q_OBJECT\npublic slots:\n  void f() { emit done(); }\nsignals:\n  void done();\n};\n",
    "A.f",
  ],
  [
    "attribute macros",
    "a.c",
    "static void printflike(1, 2)\nsay(char *s, ...)\n{\n}\nvoid warn(__unused int a) LIB_PRINTF(1, 2)\n{\n}\n",
    "say warn",
  ],
  [
    "a calling convention",
    "a.c",
    "static int WINAPI run(int a) { return a; }\nAPI(int) stop(void) { return 0; }\n",
    "run stop",
  ],
  [
    "a function that a macro declares",
    "a.c",
    "PHP_FUNCTION(strlen)\n{\n  go();\n}\nSYSCALL_DEFINE1(close, int, fd)\n{\n  go();\n}\n",
    "PHP_FUNCTION(strlen) SYSCALL_DEFINE1(close)",
  ],
  [
    "C++ in .h",
    "a.h",
    "struct Vec {\n  Vec(float x) : x(x) {}\n  float dot(const Vec& o) const { return x; }\n};\n",
    "Vec.Vec Vec.dot",
  ],
  ["a C++ struct that C almost reads", "a.h", "struct Vec {\n  int size() { return 1; }\n};\n", "Vec.size"],
  ["C++ in .inl", "a.inl", "inline int twice(int n) { return 2 * n; }\n", "twice"],
  [
    "items in Rust's macros",
    "a.rs",
    "cfg_if::cfg_if! {\n  if #[cfg(unix)] {\n    fn a() { if b { c } else { d } }\n  } else {\n    fn e() {}\n  }\n}\nimpl T {\n  cfg_rt! {\n    fn f(a: [u8; 2]) {}\n  }\n}\n",
    "a e T.f",
  ],
  ["items in a macro's round brackets", "a.rs", "feature!(\n  pub fn a() {}\n);\nfn b() {}\n", "a b"],
  [
    "import types",
    "a.ts",
    'export function save(row: import("./kit").Row<number>) {\n  return go(row);\n}\nfunction last() {}\n',
    "save last",
  ],
  [
    "call signatures without semicolons",
    "a.ts",
    "interface I {\n  <A>(a: A): B<A>\n\n  <A>(a: A, b: A): B<A>\n}\nfunction last() {}\n",
    "last",
  ],
  [
    "Flow's types",
    "a.js",
    "type A = { b: number };\nfunction f(a: A): Array<string> {\n  return [];\n}\nclass C<T> { m(a: ?T): void {} }\n",
    "f C.m",
  ],
  [
    "a less indented line in brackets",
    "a.py",
    "class Bill:\n    def total(self, a, b):\n        t = (a +\n    b)\n        return t\n\n    def tax(self, a):\n        return a / 5\n",
    "Bill.total Bill.tax",
  ],
])("reads %s", async (_, path, text, expected) => {
  expect(await names(path, text)).toEqual(expected.split(" "));
});

const method = (head) => (name, statement) =>
  `  ${head(name)} {\n    run(1);\n    ${statement}\n    stop(2);\n  }\n\n`;
const FILES = {
  "a.js": ["class A {\n", method((name) => `${name}(x)`), "}\n"],
  "a.ts": ["class A {\n", method((name) => `${name}(x: number)`), "}\n"],
  "a.java": ["class A {\n", method((name) => `void ${name}(int x)`), "}\n"],
  "a.cs": ["class A {\n", method((name) => `void ${name}(int x)`), "}\n"],
  "a.cpp": ["class A {\n", method((name) => `void ${name}(int x)`), "};\n"],
  "a.rs": ["impl A {\n", method((name) => `fn ${name}(x: u8)`), "}\n"],
  "a.c": ["", method((name) => `void ${name}(int x)`), ""],
  "a.go": ["package p\n", (name, statement) => `func ${name}(x int) {\n\trun(1)\n\t${statement}\n}\n\n`, ""],
  "a.py": [
    "class A:\n",
    (name, statement) => `  def ${name}(x):\n    run(1)\n    ${statement}\n    stop(2)\n\n`,
    "",
  ],
};
const FAULTS = [
  "if (x) {",
  "run(x, [",
  "}",
  "x = y |> z <- @@ ?;",
  "when x is { 1 -> 2 } else ::;",
  'say("open);',
];

test.each(Object.keys(FILES))("an error costs at most its own unit in %s", async (path) => {
  const [head, write, tail] = FILES[path];
  const file = (fault) =>
    head + write("first", "") + write("broken", fault) + write("third", "") + write("last", "") + tail;
  const others = async (fault) =>
    (await measure(path, file(fault))).filter(({ name }) => /(first|third|last)$/.test(name));
  const sound = await others("");
  expect(sound).toHaveLength(3);
  for (const fault of FAULTS) expect(await others(fault), fault).toEqual(sound);
});

test("a file that is mostly errors gets a reason", async () => {
  expect(await read("a.java", "{% for x in items %}\n<li>{{ x }} ]] </li>\n{% endfor %}\n".repeat(5))).toBe(
    UNPARSED,
  );
});

test("the parser gives up after too much work, and then parses the next file", async () => {
  expect(await read("a.cpp", "/* a\n".repeat(20_000))).toBe(TOO_COMPLEX);
  expect(await names("a.cpp", "void next() {}")).toEqual(["next"]);
});

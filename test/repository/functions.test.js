import { describe, expect, test } from "vitest";
import { Parser } from "web-tree-sitter";
import { LANGUAGES } from "../../src/repository/code/languages.js";
import { loadGrammar } from "../../src/repository/code/grammar.js";
import { measure, names } from "../support/units.js";

// As a program might that uses tree-sitter itself.
await Parser.init();

// One function in ten languages. A loop, an `if` with `&&` and an `else if` are four decisions, two levels deep.
const braces = (head, loop, tail = "") => `${head} {
  // Counts.

  ${loop} {
    if (a > 0 && b > 0) {
      f(a);
    } else if (b > 1) {
      g(b); /* and
      more */
    }
  }
}${tail}`;

const SAME_FUNCTION = {
  "a.js": braces("function walk(a, b)", "while (a)"),
  "a.ts": braces("export function walk(a: number, b?: number): void", "for (const x of a)"),
  "a.tsx": braces("const walk = <T,>(a: T, b = <p />) =>", "while (a)"),
  "a.java": braces("class A { void walk(int a, int b)", "for (int x : a)", "}"),
  "a.go": braces("package p; func walk(a, b int)", "for a > 0"),
  "a.c": braces("static int *walk(int a, int b)", "for (;;)"),
  "a.cpp": braces("auto &walk(A &&a, int b = 0)", "for (auto &&x : a)"),
  "a.cs": braces("class A { void walk(int a, int b)", "foreach (var x in a)", "}"),
  "a.rs": braces("fn walk(a: &&u8, b: u8)", "for x in a"),
};

describe("McCabe and size", () => {
  test.each(Object.keys(SAME_FUNCTION))("%s", async (path) => {
    const [unit, ...others] = await measure(path, SAME_FUNCTION[path]);
    expect(others).toEqual([]);
    expect(unit.name).toMatch(/^(A\.)?walk$/);
    // Of its 12 lines, one is blank and two hold only comments.
    expect(unit).toMatchObject({
      startLine: 1,
      endLine: 12,
      lines: 9,
      complexity: 5,
      nesting: 2,
      parameters: 2,
      calls: 2,
    });
  });

  test("a.py", async () => {
    const text = `def walk(a, *, b):
    """Counts,
    twice."""
    for x in a:
        # Why.
        if a > 0 and b > 0:
            f(a)
        elif b > 1:
            g(b)
`;
    expect(await measure("a.py", text)).toMatchObject([
      {
        name: "walk",
        startLine: 1,
        endLine: 9,
        lines: 6,
        complexity: 5,
        nesting: 2,
        parameters: 2,
        calls: 2,
      },
    ]);
  });

  // Two cases, a handler and a conditional; the default case decides nothing.
  test.each([
    ["a.js", "function f() { switch (a) { case 1: case 2: default: } try {} catch {} return a ? 1 : 2; }", 5],
    [
      "a.java",
      "class A { int f() { switch (a) { case 1: case 2: default: } try {} catch (E e) {} return a ? 1 : 2; } }",
      5,
    ],
    [
      "a.cpp",
      "int f() { switch (a) { case 1: case 2: default: ; } try {} catch (...) {} return a ? 1 : 2; }",
      5,
    ],
    [
      "a.cs",
      "class A { int f() { try {} catch {} return a switch { 1 => b ? 1 : 2, 2 => 0, _ => 1 }; } }",
      5,
    ],
    ["a.py", "def f():\n  try: [x for x in a if x]\n  except E: return 1 if a else 2\n", 5],
    ["a.go", "package p\nfunc f() { switch a { case 1: case 2: default: } }", 3],
    ["a.rs", "fn f() { match a { 1 => g()?, 2 => || 1, _ => 0 } }", 4],
    ["a.ts", "function f(a?: string) { return a?.b ?? 'if (x && y)'; }", 2],
  ])("other decisions in %s", async (path, text, complexity) => {
    expect(await measure(path, text)).toMatchObject([{ complexity }]);
  });
});

describe("counts mean the same in every language", () => {
  // A case, a guarded case and a catch-all: two arms and a guard decide.
  test.each([
    ["a.py", "def f(n):\n  match n:\n    case 1: pass\n    case 2 if ready(): pass\n    case _: pass\n"],
    [
      "a.java",
      "class A { int f(B n) { return switch (n) { case C c -> 1; case D d when ready() -> 2; case null, default -> 0; }; } }",
    ],
    ["a.cs", "class A { int f(int n) => n switch { 1 => 1, 2 when ready() => 2, _ => 0 }; }"],
    [
      "a.cs",
      "class A { void f(int n) { switch (n) { case 1: break; case 2 when ready(): break; default: break; } } }",
    ],
    ["a.rs", "fn f(n: u8) -> u8 { match n { 1 => 1, 2 if ready() => 2, _ => 0 } }"],
  ])("guards and catch-all arms in %s", async (path, text) => {
    expect(await measure(path, text)).toMatchObject([{ complexity: 4, nesting: 1, calls: 1 }]);
  });

  test.each([
    ["a.ts", "function f() { if(a) a (1); b.c<D>(2); a(3)(4); new E\n(); }"],
    ["a.py", "def f():\n  if(a): a (1); b.c(2); a(3)(4); E(x for x in y)\n"],
    ["a.java", "class A { void f() { if(a) a (1); b.<D>c(2); a(3); new E<List<F>>\n(); } }"],
    ["a.cs", "class A { void f() { if(a) a (1); b?.c<D>(2); a(3)(4); new E<F>\n(); } }"],
    ["a.cpp", "void f() { if(a) a (1); b->c<D>(2); a(3)(4); new E\n(); }"],
    ["a.c", "void f() { if(a) a (1); b->c(2); a(3)(4); (*e)\n(sizeof(x)); }"],
    ["a.go", "package p\nfunc f() { if(a) { a (1) }; b.c(2); a(3)(4); e() }"],
    ["a.rs", "fn f() { if(a) { a (1); } b.c::<D>(2); a(3)(4); e!\n(); }"],
  ])("calls, however they are laid out, in %s", async (path, text) => {
    expect(await measure(path, text)).toMatchObject([{ calls: 3 }]);
  });
});

describe("Halstead", () => {
  test.each([
    // Operators: function ( , { return + *              Operands: f a b a b a
    ["a.js", "function f(a, b) { return a + b * a; }", 7, 7, 6, 3],
    // Operators: ( , { return + +                       Operands: int f int a int b a b 1
    ["a.c", "int f(int a, int b) { return a + b + 1; }", 6, 5, 9, 5],
    // Operators: def ( : return + +                     Operands: f a a "x y" "x y"
    ["a.py", 'def f(a):\n    return a + "x y" + "x y"\n', 6, 5, 5, 3],
    // Operators: func ( { return -                      Operands: f a int int a 1
    ["a.go", "package p\nfunc f(a int) int {\n\treturn a - 1\n}\n", 5, 5, 6, 4],
    // Operators: fn ( : -> { *                          Operands: f a u8 u8 a a
    ["a.rs", "fn f(a: u8) -> u8 { a * a }", 6, 6, 6, 3],
  ])("%s", async (path, text, operators, distinctOperators, operands, distinctOperands) => {
    expect(await measure(path, text)).toMatchObject([
      { operators, distinctOperators, operands, distinctOperands },
    ]);
  });
});

describe("units", () => {
  test("are outermost, and named by declaration or assignment", async () => {
    const text = `
      function outer() { function inner() {} }
      const arrow = async (x) => x, plain = 1;
      exports.assigned = function () {};
      const api = { pair: () => 1, "quoted": function () {}, method() {} };
      class Shop { static open() {} field = () => 1; get size() { return 1; } }
      const Button = React.forwardRef((props, ref) => <b />);
      const doubled = items.map((x) => 2 * x);
      listen(() => { function insideCallback() {} });
      export default function () {}`;
    expect(await names("a.jsx", text)).toEqual(
      "outer arrow exports.assigned pair quoted method Shop.open Shop.field Shop.size Button doubled listen() default".split(
        " ",
      ),
    );
  });

  test.each([
    [
      "a.ts",
      "interface I { f(): void }\nabstract class A { abstract g(): void; h() {} }\nfunction o(): void;\nfunction o() {}",
      "A.h o",
    ],
    ["a.py", "class A:\n  @property\n  async def f(self): pass\nkey = lambda x: x\n", "A.f key"],
    ["a.java", "interface I { void f(); default void g() {} } enum E { A; E() {} }", "I.g E.E"],
    ["a.go", "package p\nfunc (s *Shop[T]) Open() {}\nvar hook = func() {}\n", "Shop.Open hook"],
    ["a.c", "int declared(void);\nint (*pick(int a))(int) { return 0; }", "pick"],
    [
      "a.h",
      "namespace n {\nclass LIB_API A { A() {} ~A() {} int f(); };\nLIB_INLINE bool A::g() {}\n}",
      "A.A A.~A A::g",
    ],
    [
      "a.cs",
      "class A { int Auto { get; set; } int P => 1; int Q { get { return 1; } } A() {} }",
      "A.P A.Q.get A.A",
    ],
    [
      "a.rs",
      "trait T { fn f(); } impl<X> T for A<X> { fn f() {} }\n#[test]\nfn t() {}\n#[cfg(test)]\nmod tests { fn helper() {} }",
      "A.f",
    ],
  ])("in %s", async (path, text, expected) => {
    expect(await names(path, text)).toEqual(expected.split(" "));
  });

  const inside = "function first() { return 1 + 1; }\nfunction second() { return 2 + 2; }\n";
  test.each([
    `(function () {\n${inside}})();`,
    `(function lib() {\n${inside}}());`,
    `var lib = (() => {\n${inside}})();`,
    `define([], function factory() {\n${inside}});`,
    `module.exports = function (app) {\n${inside}};`,
  ])("lie inside a wrapper around the module: %j", async (text) => {
    expect(await names("a.js", text)).toEqual(["first", "second"]);
  });

  test("survive syntax errors", async () => {
    const text =
      "int before(void) { return 1; }\n@@ ) oops\nint after(void) { FOR_EACH(x) { y = ; } return 2; }\n";
    expect(await names("a.c", text)).toEqual(["before", "after"]);
  });

  test("are the same with CRLF and with characters beyond ASCII", async () => {
    const text = SAME_FUNCTION["a.js"];
    expect(await measure("a.js", text.replace("Counts", "数える 😀").replaceAll("\n", "\r\n"))).toEqual(
      await measure("a.js", text),
    );
  });

  test("may be nested deeper than the call stack allows", async () => {
    const [unit] = await measure(
      "a.js",
      `function deep() { return ${"[".repeat(30_000)}${"]".repeat(30_000)}; }`,
    );
    expect(unit.operators).toBe(30_000 + 4);
  });
});

test.each(LANGUAGES)(
  "the table of $grammar names functions and literals that its grammar has",
  async (language) => {
    const { types } = (await loadGrammar(language)).parser.language;
    for (const type of `${language.functions} ${language.literals}`.split(" ")) expect(types).toContain(type);
  },
);

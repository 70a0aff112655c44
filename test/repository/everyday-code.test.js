import { describe, expect, test } from "vitest";
import { measure, names } from "../support/units.js";

describe("names", () => {
  test.each([
    ["a.js", 'app.get(["/x", "/y"], (req) => go(req));', ['app.get("/x")']],
    ["a.js", 'app.get("/x", function show(req) { go(req); });', ['app.get("/x") show']],
    ["a.js", 'app.get("/x", [guard, (req) => go(req)]);', ['app.get("/x")']],
    [
      "a.js",
      'export default [{ url: "/a", handler: () => 1 },\n{ path: "/b", handler() {} }];',
      ["/a handler", "/b handler"],
    ],
    ["a.js", "const tick = timer || function () { go(); };", ["tick"]],
    [
      "a.js",
      'module.exports = (app) => {\n  app.get("/x", (req, res) => {\n    if (req.user) res.send(load(req.id));\n  });\n};',
      ['app.get("/x")'],
    ],
    [
      "a.ts",
      "class A { static accessor a = () => 1; }\nfunction b() { for (using x of y) go(x); }",
      ["A.a", "b"],
    ],
    [
      "a.cs",
      "class A {\n  void B()\n    => C(async: false).Wait();\n  int C(bool async) => async ? 1 : 2;\n}",
      ["A.B", "A.C"],
    ],
    ["a.c", "LIB_EXPORT(int size(struct heap* h)) { return 1; }", ["size"]],
    ["A.JS", "function a() {}", ["a"]],
    ["A.CPP", "int A::a() { return 1; }", ["A::a"]],
    ["a.C", "class A { int a() { return 1; } };", ["A.a"]],
    ["a.pyw", "def a(): pass", ["a"]],
    ["a.c", "LIB_API int WINAPI a(void) { return 1; }\nstatic int __init b(void) { return 0; }", ["a", "b"]],
    ["a.hpp", 'class LIB_API LIB_OLD("x") A { int a() { return 1; } };', ["A.a"]],
    ["a.hpp", "template <class T> class API A<T*> final { int a() { return 1; } };", ["A.a"]],
    ["a.hpp", "class dll_export A { int a() { return 1; } };", ["A.a"]],
    ["a.hpp", "struct alignas(8) API A { int a() { return 1; } };", ["A.a"]],
    ["a.cpp", 'API std::string A::a() const { return ""; }\nAPI A::A() : n(1) { go(); }', ["A::a", "A::A"]],
    ["a.hpp", "struct A {\n  LIB_CONSTEXPR A(int n) noexcept\n      : n(n) {}\n};", ["A.A"]],
    ["a.rs", "wrap!(pub fn a() { go(); });\nwrap![\n    fn b() { go(); }\n];", ["a", "b"]],
    ["a.go", "package p\nfunc (s *S[T]) Map[U any](u U) { go1(u) }", ["S.Map"]],
    [
      "a.cs",
      "static class A {\n  extension(string s) {\n    bool Empty => s == null;\n  }\n  static int B() => 1;\n}",
      ["A.Empty", "A.B"],
    ],
    [
      "A.vue",
      '<script setup>\nconst a = computed(() => 1)\n</script>\n<template>{{ "<script>" }}</template>',
      ["a"],
    ],
    ["A.vue", '<template><p title="<script>" /></template>\n<script>\nfunction a() {}\n</script>', ["a"]],
  ])("in %s: %s", async (path, text, expected) => expect(await names(path, text)).toEqual(expected));
});

describe("the top level", () => {
  test.each([
    ["a.js", "export default defineConfig({ plugins: [vue()], root: resolve(here) });"],
    ["a.js", 'const FLAGS = [new Flag("a"), new Flag("b")];\nmodule.exports = Object.freeze(FLAGS);'],
    ["a.py", 'urls = [path("a/", a)]\nclass Row(Model):\n    name = Text(length=3)\n'],
    ["a.go", 'package p\nvar word = regexp.MustCompile("a")'],
    ["a.rs", "const FLAGS: &[Flag] = &[flag(1), flag(2)];"],
    ["a.php", "<?php\nreturn ['host' => env('HOST')];"],
    ["a.kt", "val flags = listOf(flag(1), flag(2))"],
  ])("of settings and tables is no unit: %s %s", async (path, text) =>
    expect(await names(path, text)).toEqual([]),
  );

  test.each([
    ["a.js", "const app = make();\napp.listen(80);"],
    ["a.js", "export default defineConfig({ port: local ? 80 : 443 });"],
    ["A.svelte", "<script>\nconst all = $derived(merge(a, b));\n</script>"],
    ["a.py", "rows = load()\nprint(rows)\n"],
  ])("that acts or decides is one: %s %s", async (path, text) =>
    expect(await names(path, text)).toEqual(["(top level)"]),
  );
});

test.each([
  ["a.kt", "fun f(n: Any) = when (n) { is Int if ready() -> 1; else -> 0 }"],
  ["a.kt", "fun f(n: Int) = when (n) {\n  1 -> 1\n  else if ready -> 2\n  else -> 0\n}"],
  [
    "a.cs",
    "class A { int F(int n) { switch (n) { case 1 when Ready(): return 1; case var m: return m; } } }",
  ],
])("a guard decides and a catch-all arm does not: %s %s", async (path, text) =>
  expect(await measure(path, text)).toMatchObject([{ complexity: 3 }]),
);

describe("a flaw in one method leaves the others as they were", () => {
  const FLAWS = ["go(1,", "if (b) {", "}", "x = [1, 2", 's = "open', "x = = 3", ")", "<<<<<<< HEAD"];
  test.each([
    ["a.ts", "NAME(a: number): void"],
    ["a.java", "void NAME(int a)"],
    ["a.cs", "void NAME(int a)"],
    ["a.cpp", "void NAME(int a)"],
    ["a.kt", "fun NAME(a: Int)"],
    ["a.swift", "func NAME(a: Int)"],
  ])("%s", async (path, head) => {
    const method = (name, extra = "go(2);") =>
      `  ${head.replace("NAME", name)} {\n    if (a) {\n      ${extra}\n    }\n    stop(2);\n  }\n`;
    const others = async (flaw) => {
      const text = `class K {\n${method("one")}${method("two", flaw)}${method("three")}};\n`;
      const units = await measure(path, text);
      return units.filter(({ name }) => /one|three/.test(name)).map(({ name, digest }) => [name, digest]);
    };
    const sound = await others();
    expect(sound).toHaveLength(2);
    for (const flaw of FLAWS) expect(await others(flaw), flaw).toEqual(sound);
  });
});

test.each([
  ["a.js", "function f(n) {\n  go(n, [1])\n}", "function f(n) {\n  go(\n    n,\n    [1,],\n  );\n}"],
  ["a.rb", "each { |n| go(n) }", "each do |n| go(n) end"],
])("a formatter's choices change no count of operators: %s", async (path, ...texts) => {
  const [[first], [second]] = await Promise.all(texts.map((text) => measure(path, text)));
  expect(second.operators).toBe(first.operators);
});

test("a flaw costs one function where braces are indented with their block", async () => {
  const define = (name, extra = "") =>
    ` static int\n${name}\n (int n)\n{\n\tif (n) {\n\t\tgo(n);\n${extra}\t\t}\n\treturn n;\n\t}\n\n`;
  const text = define("one") + define("two", "\t\tif (n) {\n") + define("three") + define("four");
  expect(await names("a.c", text)).toEqual(expect.arrayContaining(["one", "three", "four"]));
});

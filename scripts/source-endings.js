// Draws from Linguist which endings mean source code. Loading its 800 modules would slow every scan.
import * as linguist from "linguist-languages";

/** Linguist calls these programming, but they configure builds, deployments and tools, or hold text and data. */
const NOT_SOURCE = new Set(
  `Makefile, CMake, Dockerfile, Meson, Starlark, Just, HCL, Nix, Bicep, Jsonnet, Dhall, CUE, Pkl, BitBake, QMake, M4, M4Sugar,
  Module Management System, Linker Script, NSIS, Inno Setup, Gherkin, RobotFramework, Fluent, FreeMarker, Smarty, Mako,
  XSLT, Typst, ShellSession, BibTeX Style, G-code, Thrift, Cap'n Proto, Smithy, WebIDL, AIDL, LLVM, VHS, Hurl`.split(
    /,\s+/,
  ),
);

/** Linguist calls these markup, but their files hold a program's logic. */
const WITH_LOGIC = new Set(["Astro", "HTML+Razor", "Jupyter Notebook", "Marko", "Riot"]);

/** Endings that mostly mean a manifest, declarations or data, whatever language claims them. */
const NOT_SOURCE_ENDINGS = new Set(
  "app builder com gemspec gyp gypi jbuilder pkg podspec psd1 pyi rbi resource rockspec sbt sig story tape vimrc wast pb rd mf".split(
    " ",
  ),
);

/** Of the languages that share an ending, the one that it usually means. */
const USUAL = {
  asm: "Assembly",
  bat: "batch",
  cls: "Apex",
  cmd: "batch",
  d: "D",
  f: "Fortran",
  fs: "F#",
  gd: "GDScript",
  gts: "Glimmer TS",
  l: "Lex",
  m: "Objective-C or MATLAB",
  ml: "OCaml",
  mm: "Objective-C++",
  pl: "Perl",
  pm: "Perl",
  r: "R",
  s: "Assembly",
  scm: "Scheme",
  sol: "Solidity",
  t: "Perl",
  vim: "Vim script",
};

const isSource = ({ name, type }) => (type === "programming" ? !NOT_SOURCE.has(name) : WITH_LOGIC.has(name));

/** Each ending of source code, in lower case, with its language, or with "" if several may be meant. */
export function sourceEndings() {
  const claims = new Map();
  for (const language of Object.values(linguist)) {
    for (const extension of language.extensions ?? []) {
      const ending = extension.slice(1).toLowerCase();
      claims.set(ending, [...(claims.get(ending) ?? []), language]);
    }
  }
  const endings = {};
  for (const [ending, languages] of claims) {
    if (ending.includes(".") || NOT_SOURCE_ENDINGS.has(ending) || !languages.every(isSource)) continue;
    const main =
      languages.length === 1
        ? languages
        : languages.filter(({ extensions }) => extensions[0] === `.${ending}`);
    endings[ending] = main.length === 1 ? main[0].name : "";
  }
  return { ...endings, inc: "", phtml: "", ...USUAL };
}

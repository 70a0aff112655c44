import type { Language } from "./language.js";
import { languageOf } from "./languages.js";

export const TEST = "test";
export const VENDORED = "vendored";
export const GENERATED = "generated";
export const MINIFIED = "minified";
export const BINARY = "binary";
export const NOT_SOURCE = "template, data or settings";
export const LFS_POINTER = "stored in Git LFS";

// Each pattern matches whole words of a path, so `attestation.ts` and `Latest.java` are no tests.

const VENDORED_FOLDERS =
  /(^|\/)(_?vendor(ed)?|node_modules|bower_components|(third|3rd)[-_]?party|site-packages|\.?venv|\.yarn)\/|^(deps|extern(al)?)\/|(^|\/)(gradlew|mvnw)(\.\w+)?$/i;

/** Elsewhere, `pods` and `vendors` may be what a product is about. */
const PACKAGE_FOLDERS = /(^|\/)(Pods|Carthage|(assets|static|public|js|javascripts?|libs?)\/vendors)\//;

const HELPERS =
  "(test(s|ing)?[-_]?(utils?|utilities|helpers?|support|lib|kit|tools|common|harness|setup|env)|spec[-_]?helpers?)";

/** What holds tests and their helpers in any language. */
const TESTS: readonly RegExp[] = [
  /(^|\/)(([^/]*[-_.])?(unit|self)?tests?|__(tests?|mocks|fixtures)\w*__|test[-_]?(data|suite|cases)|testing|fixtures|mocks|fakes|e2e)\//i,
  /^(specs?|x?t|regress|mock)\/|(^|\/)spec\/(support|helpers)\//i,
  new RegExp(`(^|[-_./])${HELPERS}(/|\\.\\w+$)`, "i"),
  /(^|\/)([^/]*([a-z]|UI)(Tests?|Test(Fixtures|Utils?|Helpers?|Support))|testFixtures)\//,
  /(^|\/)(tests?_[^/]*|(unit)?tests?\.\w+)$/,
  // In a web application, a `t/` further down is part of an address.
  /\/t\/.*\.(c|h|cc|cpp|py|go|rs|sh|pl|pm|lua)$/,
];

/** The names of tests in the languages that have no file of their own here. */
const OTHER_TESTS = /([-_.](unit)?tests?|[_.]spec|[a-z](Tests?|Spec))\.\w+$|\.(t|bats)$/;

const GENERATED_PATHS =
  /(^|\/)((__)?generated(__)?|single[-_]?(include|header)|amalgamat(ed|ion))\/|amalgamat(ed|ion)\.(c|h|cc|cpp|hpp)$|\.(gen|generated)\.\w+$|\.(g|pb|freezed)\.dart$/i;

/** Why a file is left out on purpose, as far as its path tells. */
export function exclusionsByPath(path: string): string[] {
  const language = languageOf(path);
  const reasons: string[] = [];
  if (VENDORED_FOLDERS.test(path) || PACKAGE_FOLDERS.test(path)) reasons.push(VENDORED);
  if ((language?.testPaths ?? OTHER_TESTS).test(path) || TESTS.some((pattern) => pattern.test(path)))
    reasons.push(TEST);
  if (language?.minifiedPaths?.test(path)) reasons.push(MINIFIED);
  if (GENERATED_PATHS.test(path) || language?.generatedPaths?.test(path)) reasons.push(GENERATED);
  if (language?.notSourcePaths?.test(path)) reasons.push(NOT_SOURCE);
  return reasons;
}

const COMMENT = String.raw`\/\/.*|#(?!include|define|import).*|\/\*[^]*?\*\/|"""[^]*?"""|'''[^]*?'''|<!--[^]*?-->`;

/** With the lines that must come first in a file. */
const OPENING_COMMENTS = new RegExp(
  String.raw`^(\s*(${COMMENT}|<\?php|["']use \w+["'];?|package [\w.]+;?(?=\s+\/\/ Code)))*`,
);

const AUTO = "(auto(matically |-| )?|machine[- ])";

/** What only a tool writes, or a sentence about this very file. */
const CERTAIN_MARK = new RegExp(
  String.raw`^\W*(@generated\b(?! [a-z]+ [a-z]+ [a-z]+\.)|(form implementation|file) generated from\b|` +
    String.raw`((note|warning|attention|do not (edit|modify))\W+)?(this|the following) (file|code|class|source( file| code)?) ` +
    String.raw`(is|was|has been) ${AUTO}?generated\b(?! (at run|once|when|for each|per|on (demand|the fly))))`,
  "i",
);

/** A tool only gave the file its start. */
const INVITATION =
  /(?<!not |n't )\b(meant|safe|free|supposed) to (be )?(edit|modif|chang)|\bedit (it )?freely|\bnow (maintained|edited)/i;

const WARNING =
  /(do not|don't|never) (hand[- ])?(edit|modify|change)(?! (them|these|those|the (?!file|class|code)))|will be (overwritten|lost)/i;

const MARK = new RegExp(
  String.raw`^(\W|do not edit( this file)?|it is |this is an? )*(code |file )?${AUTO}?generated\b(.*)`,
  "i",
);

/** What follows the mark is no other noun, as it is in "generated passwords". */
const ABOUT_ITSELF =
  /^(\s*($|[^\w\s])| (by|from|with|using|on|at|via|file|code|source|class|automatically|do)\b)/i;

/** What follows the mark in a header: nothing, or the tool's name, as in "by Cython 3.0". */
const TOOL =
  /^( file| code)?(\W*$| (by|from|with|using) (?!(the|an?|our|your) )(?!.*\b(is|are|when|if|must|can|and)\b))/i;

/** Whether the comments that open a file say that it was generated, and do not just speak of generated things. */
function saysGenerated(comments: string): boolean {
  if (!/generated/i.test(comments) || INVITATION.test(comments)) return false;
  return comments.split("\n").some((line, i, lines) => {
    if (CERTAIN_MARK.test(line)) return true;
    const rest = MARK.exec(line)?.at(-1);
    if (rest === undefined) return false;
    const continuesSentence = /^\W*[a-z]/.test(line) && /[a-z]+ [a-z]+,?\s*$/.test(lines[i - 1] ?? "");
    return (ABOUT_ITSELF.test(rest) && WARNING.test(comments)) || (TOOL.test(rest) && !continuesSentence);
  });
}

/** Handwritten code has lines of about 35 characters. */
const MINIFIED_LINE_LENGTH = 200;

export function exclusionByText(text: string, language: Language | undefined): string | undefined {
  if (text.includes("\0")) return BINARY;
  if (text.startsWith("version https://git-lfs.github.com/spec/")) return LFS_POINTER;
  // Qt keeps translations in `.ts` files, and Tiled keeps tiles in `.tsx` files.
  if (text.startsWith("<?xml") && !text.includes("<?php")) return NOT_SOURCE;
  const comments = OPENING_COMMENTS.exec(text.slice(0, 4000))![0];
  if (language?.generatedMark?.test(comments) || saysGenerated(comments)) return GENERATED;
  if (!language) return undefined;
  let lines = 1;
  for (let i = text.indexOf("\n"); i >= 0; i = text.indexOf("\n", i + 1)) lines++;
  return text.length > 1000 && text.length / lines > MINIFIED_LINE_LENGTH ? MINIFIED : undefined;
}

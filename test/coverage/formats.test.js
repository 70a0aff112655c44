import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { InputError } from "../../src/base/errors.js";
import { indexPaths } from "../../src/mining/coverage/path-index.js";
import { placeFiles } from "../../src/mining/coverage/place-files.js";
import { parseReport } from "../../src/mining/coverage/read-reports.js";

const outcomes = (text, kind = "lines") =>
  Object.fromEntries(
    Array.from(parseReport(text, "report").records, ([name, record]) => [name, { ...record[kind] }]),
  );

/** In each, line 3 of p/a&b.x ran and line 4 did not. */
const REPORTS = {
  LCOV: "TN:\nSF:p\\a&b.x\nFN:2,f\nFNDA:1,f\nDA:3,1e+06,checksum\nDA:4,0\nend_of_record\nSF:p/a&b.x\nDA:3,0\n",
  Cobertura: `<?xml version="1.0" ?>
    <!DOCTYPE coverage SYSTEM "coverage-04.dtd">
    <coverage><sources><source>/ci</source></sources><packages><package name="p"><classes>
      <class name="a" filename="p/a&amp;b.x">
        <methods><method name="f" hits="1"><lines><line number="2" hits="1"/></lines></method></methods>
        <lines><line number="3" hits="2" branch="true"><conditions><condition number="4"/></conditions></line></lines>
      </class>
      <class name="b" filename='p/a&amp;b.x'><lines><line hits="0" number="4"/></lines></class>
    </classes></package></packages></coverage>`,
  JaCoCo: `<?xml version="1.0"?><!DOCTYPE report PUBLIC "-//JACOCO//DTD Report 1.1//EN" "report.dtd">
    <report name="shop"><group name="g"><package name="p"><class name="p/A"><method name="f" line="3"/></class>
    <sourcefile name="a&amp;b.x"><line nr="3" mi="1" ci="1"/><line nr="4" mi="2" ci="0"/></sourcefile>
    </package></group></report>`,
  Go: "mode: count\np/a&b.x:3.2,4.1 1 0\np/a&b.x:4.2,4.9 1 0\np/a&b.x:7.2,8.2 0 0\nmode: count\np/a&b.x:3.2,4.1 1 5\n",
};

describe.each(Object.entries(REPORTS))("%s", (_, text) => {
  test.each(["\n", "\r\n"])("is read, with %j ending its lines", (end) => {
    expect(outcomes(text.replaceAll("\n", end))).toEqual({ "p/a&b.x": { 3: true, 4: false } });
  });

  test("gives a result or an InputError however it is damaged", () => {
    const junk = fc.constantFrom(
      ..."<>\"'&,:/.\n-".split(""),
      "",
      "..",
      "9".repeat(400),
      "__proto__",
      "&#x110000;",
      "<![CDATA[",
    );
    const edit = fc.tuple(fc.nat(text.length), fc.nat(20), fc.oneof(junk, fc.string({ unit: "binary" })));
    const index = indexPaths(["p/a&b.x", "q/p/a&b.x"]);
    const property = fc.property(fc.array(edit, { minLength: 1, maxLength: 4 }), (edits) => {
      const damaged = edits.reduce((s, [at, cut, put]) => s.slice(0, at) + put + s.slice(at + cut), text);
      let report;
      try {
        report = parseReport(damaged, "report");
      } catch (error) {
        return error instanceof InputError;
      }
      return placeFiles(report, { root: "/r/", homes: [""] }, index).size === report.records.size;
    });
    fc.assert(property, { seed: 1, numRuns: 2000 });
  });
});

test("calls are read from both of LCOV's forms, and from Cobertura's methods", () => {
  const old = "SF:a\nFN:1,f\nFN:5,9,g<a,b>\nFN:12,f\nFNDA:0,f\nFNDA:3,g<a,b>\nFNDA:1,f\nDA:1,1\n";
  expect(outcomes(old, "calls")).toEqual({ a: { 1: false, 5: true, 12: true } });
  expect(outcomes("SF:a\nFNL:0,4,6\nFNA:0,0,f\nDA:4,1\n", "calls")).toEqual({ a: { 4: false } });
  expect(outcomes(REPORTS.Cobertura, "calls")).toEqual({ "p/a&b.x": { 2: true } });
});

test("an entity is never expanded", () => {
  const text = REPORTS.JaCoCo.replace(/PUBLIC.*dtd"/, '[<!ENTITY a "p"><!ENTITY b "&a;&a;">]');
  expect(Object.keys(outcomes(text.replace('name="p"', 'name="&b;"')))).toEqual(["&b;/a&b.x"]);
});

test.each([
  [REPORTS.JaCoCo.slice(0, -12), /cut short/],
  [REPORTS.Cobertura.split("</classes>")[0], /cut short/],
  ['<coverage><project><file><line num="1" count="1"/></file></project></coverage>', /Clover/],
  ['{"total": {}}', /not an LCOV file, Cobertura/],
  ["\n", /is empty/],
  ["mode: set\n", /says of no line/],
  ["mode: set\na.go:1.1,999999999.2 1 1\n", /over the limit/],
])("a bad report is refused: %#", (text, message) => {
  expect(() => parseReport(text, "report")).toThrow(message);
});

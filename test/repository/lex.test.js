import fc from "fast-check";
import { expect, test } from "vitest";
import { LANGUAGES } from "../../src/repository/code/languages.js";
import { lex } from "../../src/repository/diff/lex.js";

const MARKS =
  String.raw`/* */ // # " ' """ ${"`"} \ ( ) [ ] / = R"x( )x" <<END END r#" "# @" %w[ return`.split(" ");

const plainLine = fc.nat(40).map((n) => `${" ".repeat(n % 3)}total${n} = price${n} * count${n} + ${n};`);
const oddLine = fc
  .array(fc.constantFrom(...MARKS, " ", "a", "\r"), { maxLength: 4 })
  .map((marks) => marks.join(""));
const line = fc.oneof({ arbitrary: plainLine, weight: 6 }, { arbitrary: oddLine, weight: 1 });
const edit = fc.tuple(fc.nat(80), fc.nat(3), fc.array(fc.oneof(plainLine, oddLine), { maxLength: 3 }));

test("reusing an earlier version's lines never changes what is read", () => {
  const property = fc.property(
    fc.constantFrom(...LANGUAGES.map(({ syntax }) => syntax)),
    fc.array(line, { minLength: 40, maxLength: 80 }),
    fc.array(fc.array(edit, { maxLength: 3 }), { minLength: 1, maxLength: 3 }),
    (syntax, first, commits) => {
      const lines = [...first];
      let earlier = lex(lines.join("\n"), syntax);
      for (const edits of commits) {
        for (const [place, removed, added] of edits) lines.splice(place, removed, ...added);
        earlier = lex(lines.join("\n"), syntax, earlier);
        expect(JSON.stringify(earlier)).toBe(JSON.stringify(lex(lines.join("\n"), syntax)));
      }
    },
  );
  fc.assert(property, { seed: 1, numRuns: 500 });
});

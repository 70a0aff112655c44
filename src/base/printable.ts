// Control codes, and the marks that reorder or break a line, would let a name from a file drive the terminal.
const CONTROL = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/u;

/** The bracket of `##[` or `##vso[`, which the runners of GitHub and Azure obey anywhere in a line of a log. */
export const LOG_COMMAND: RegExp = /\[(?<=##\[|##vso\[)/;

// GitHub's runner obeys `::error::` and the like at the start of a line, where wrapping can put any word.
// Only its own commands are matched, so that `::Shop::Cart` and `std::error::Error` stay as they are.
const WORKFLOW_COMMAND =
  /:(?<!\S:)(?=:(?:error|warning|notice|debug|group|endgroup|echo|[a-z]+-[a-z-]+)(?:\s|::|$))/;

const UNPRINTABLE = new RegExp(
  [CONTROL, LOG_COMMAND, WORKFLOW_COMMAND].map(({ source }) => source).join("|"),
  "giu",
);

/** A bell becomes `\u0007`. */
export const spellOut = (character: string): string =>
  `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;

/** One line of text that neither a terminal nor the reader of a CI log takes for a command. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, spellOut);
}

/**
 * A number alone could be a size or a year, so it names a bug only with a sign: `#12`, `bug 12`, `issues/12`,
 * `[12]`, or, from three digits up, after a verb, or where it opens a message or a branch's name.
 */
const NUMBERED = new RegExp(
  String.raw`(?:(?:#|\b(?:bugs?|issues?|tickets?|defects?|cases?|items?|id|gh|bz|bpo)(?: (?:no\.?|number))?[-_/=:# ]{0,2})(\d+)` +
    String.raw`|(?<!\w)[[(](\d+)(?=[\])])` +
    String.raw`|(?:^|(?<=[a-z])/|\b(?:fix(?:e[sd])?|close[sd]?|resolve[sd]?|refs?|references|see|re|pr):? ?)(\d{3,}))(?![\p{L}\d]|\.\d)`,
  "gu",
);

const WORD = /[\p{L}\d]+/gu;

/**
 * Whether a message names one of the ids, whole and in any letter case.
 *
 * @example
 * idMatcher(["SHOP-12", "7"])("SHOP-123 Wait 7 seconds"); // false
 */
export function idMatcher(ids: readonly string[]): (message: string) => boolean {
  const known = new Set(ids.map((id) => id.toLowerCase()));
  const lengths = new Set([...known].filter((id) => /\D/.test(id)).map(({ length }) => length));
  return (message) => {
    const text = message.toLowerCase();
    for (const [, marked, bracketed, long] of text.matchAll(NUMBERED))
      if (known.has((marked ?? bracketed ?? long)!)) return true;
    if (lengths.size === 0) return false;
    const words = [...text.matchAll(WORD)];
    const ends = new Set(words.map((word) => word.index + word[0].length));
    const isIdAt = (start: number, length: number): boolean => {
      const id = text.slice(start, start + length);
      return ends.has(start + length) && known.has(id) && /\D/.test(id);
    };
    return words.some(({ index }) => [...lengths].some((length) => isIdAt(index, length)));
  };
}

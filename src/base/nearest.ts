const plain = (name: string): string => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/** Levenshtein's distance, one row of its table at a time. */
function editsBetween(a: string, b: string): number {
  let row = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 0; i < a.length; i++) {
    let left = i + 1;
    const next = row
      .slice(1)
      .map((above, j) => (left = Math.min(left + 1, above + 1, row[j]! + Number(a[i] !== b[j]))));
    row = [i + 1, ...next];
  }
  return row.at(-1)!;
}

/** The name that a misspelt one most likely stands for: "methd" gives "method". */
export function nearestName(misspelt: string, names: readonly string[]): string | undefined {
  const given = plain(misspelt.slice(0, 100));
  const edits = names.map((name) => editsBetween(given, plain(name)));
  const fewest = Math.min(...edits);
  return fewest <= Math.max(2, given.length / 3) && fewest < given.length
    ? names[edits.indexOf(fewest)]
    : undefined;
}

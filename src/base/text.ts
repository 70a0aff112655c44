/** `count(1, "row")` is "1 row"; `count(1200, "fix", "fixes")` is "1,200 fixes". */
export function count(amount: number, one: string, many: string = `${one}s`): string {
  return `${groupDigits(amount)} ${amount === 1 ? one : many}`;
}

/** `toLocaleString` would load locale data, which costs a short run more than its own work. */
export function groupDigits(amount: number): string {
  return String(Math.round(amount)).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** "a, b and c". Past `most` names, the rest are counted. */
export function listNames(names: readonly string[], most: number = 8, joiner: string = "and"): string {
  // A name that looks like a flag is quoted, so that nobody takes it for one.
  const shown = names.slice(0, most).map((name) => (/(^| )--[a-z]/.test(name) ? JSON.stringify(name) : name));
  if (names.length > most) shown.push(`${names.length - most} more`);
  return shown.length < 2 ? shown.join("") : `${shown.slice(0, -1).join(", ")} ${joiner} ${shown.at(-1)}`;
}

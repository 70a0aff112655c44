import { posix } from "node:path";
import { seededRandom } from "../../src/math/random.js";
import { judgeTrust } from "../../src/ranking/verdict.js";

/** A scan of `size` generated functions. `named` gives every name, so that a test can make them awkward. */
export function generatedScan(size, named = (plain) => plain) {
  const random = seededRandom("scan");
  const pick = (choices) => Math.floor(random() * choices);
  const units = Array.from({ length: size }, (_, i) => {
    const file = pick(Math.ceil(size / 12));
    const lines = Math.ceil(Math.exp(1 + 4 * random() * random()));
    const fixes = Array.from({ length: i < size / 10 ? 1 + pick(2) : 0 }, () => pick(50)).map((commit) => ({
      hash: String(commit).padEnd(40, "f"),
      date: "2024-03-05",
      subject: named(`Fix crash ${commit}`),
    }));
    return {
      path: `src/${named(`part${file % 5}`)}/area${file % 23}/${named(`file${file}`)}.ts`,
      name: named(`run${i + 1}`),
      startLine: 10 + i,
      endLine: 10 + i + lines,
      lines,
      complexity: 1 + (i % 9),
      edits: fixes.length,
      rank: i + 1,
      score: 1 / (i + 2),
      reasons: [`${lines} lines`, `${fixes.length} fixes in two years`],
      fixes,
    };
  });
  const folders = [...new Set(units.map(({ path }) => posix.dirname(path)))]
    .slice(0, 5)
    .map((path, i) => ({ ...units[i], path, name: path }));
  return {
    kind: "scan",
    unread: { share: 0, files: 0 },
    repository: named("shop"),
    revision: "a".repeat(40),
    date: "2024-06-01",
    method: "history",
    model: "The history model ranked these.",
    unit: "function",
    since: null,
    measured: {
      files: new Set(units.map(({ path }) => path)).size,
      functions: size,
      lines: units.reduce((sum, { lines }) => sum + lines, 0),
    },
    notes: [named("A note.")],
    excluded: [
      { path: named("test/a.ts"), reason: "test" },
      { path: "test/b.ts", reason: "test" },
      { path: "vendor/c.ts", reason: "vendored" },
    ],
    budget: null,
    folders,
    units,
  };
}

/** Each order catches `share ** power` of the fixes, so a lower power is a better order. */
export function generatedBacktest(powers = { model: 0.5, random: 1, size: 0.9, hotspot: 0.7 }) {
  const orders = Object.entries(powers).map(([order, power]) => {
    const at = (share) => ({ share, fixes: share ** power, touches: share ** (power + 0.1) });
    const curve = Array.from({ length: 101 }, (_, i) => at(i / 100));
    return { order, caught: [0.05, 0.1, 0.2].map(at), curve, top: { lines: 1200, fixed: 0.25 } };
  });
  const { repository, revision, date, method, model, measured } = generatedScan(30);
  const counts = { days: 365, until: "2025-06-01", fixes: 80, touches: 130, conclusive: true };
  return {
    kind: "backtest",
    repository,
    revision,
    date,
    method,
    model,
    measured,
    ...counts,
    orders,
    verdict: judgeTrust(orders, counts.fixes, false),
    notes: [],
  };
}

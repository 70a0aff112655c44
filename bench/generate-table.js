// Tables that no method was tuned to: skewed counts and ratios driven by a few hidden factors, as metrics are.
import { closeSync, openSync, writeSync } from "node:fs";
import { join } from "node:path";
import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";

const dateOf = (share) =>
  new Date(Date.UTC(2010, 0, 1 + Math.floor(3650 * share))).toISOString().slice(0, 10);

/** Writes a CSV file with a name and `columns` metrics in each row, and gives its path. */
export function generateTable(
  folder,
  { rows, columns = 20, seed, name = `generated${seed}x${rows}`, ...kind },
) {
  const { continuous = false, dated = false, labelled = true } = kind;
  const generator = xoroshiro128plus(seed);
  generator.jump();
  const bell = () =>
    2 * (uniformFloat64(generator) + uniformFloat64(generator) + uniformFloat64(generator) - 1.5);
  const path = join(folder, `${name}.csv`);
  const file = openSync(path, "w");
  const metrics = Array.from({ length: columns }, (_, j) => (j === 0 ? "loc" : `metric_${j}`));
  let text = `name,${metrics.join()}${dated ? ",date" : ""}${labelled ? ",bug" : ""}\n`;
  for (let i = 0; i < rows; i++) {
    const factors = [bell(), bell(), bell(), bell()];
    const cells = metrics.map((_, j) => {
      const value = Math.exp(
        3.5 - (j % 7) / 2 + 0.8 * factors[0] + 0.5 * factors[1 + (j % 3)] + 0.3 * bell(),
      );
      return continuous || j % 4 === 3 ? value.toFixed(3) : Math.round(value);
    });
    if (dated) cells.push(dateOf(i / rows));
    if (labelled) cells.push(Number(factors[0] + 0.5 * factors[1] + 1.2 * bell() > 1.5));
    text += `module${i},${cells.join()}\n`;
    if (text.length < 1e6 && i < rows - 1) continue;
    writeSync(file, text);
    text = "";
  }
  closeSync(file);
  return path;
}

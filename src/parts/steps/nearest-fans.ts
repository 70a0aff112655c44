import { InputError } from "../../base/errors.js";
import { groupDigits } from "../../base/text.js";
import { rowStep } from "../contracts/parts.js";
import { keepSources, sourceRows } from "../contracts/data.js";
import { takeRows } from "../../math/matrix.js";
import { withNeighbours } from "../../math/neighbours.js";
import { distinctRows, sortRows, squaredDistance } from "../../math/rows.js";

/** At worst the search takes the product of the two sides' rows. */
const MOST_ROWS = 200_000;

/**
 * The filter of Peters et al. (2013): each source row is a fan of its nearest target row, and each target row
 * keeps its nearest fan. Fans that are equally near all stay, and so do known rows.
 */
export const nearestFans = rowStep({
  kind: "nearest-fans",
  role: "filter",
  summary: "Keeps, for each target row, the nearest of the source rows that have it as their nearest.",
  settings: {},
  adapts: true,
  run({ train, target }) {
    const sources = sourceRows(train);
    if (Math.max(sources.length, target.x.rows) > MOST_ROWS) {
      throw new InputError(
        `The Peters filter takes at most ${groupDigits(MOST_ROWS)} rows on each side. The sources have ` +
          `${groupDigits(sources.length)}, and the target ${groupDigits(target.x.rows)}. Use fewer rows, or another method.`,
      );
    }
    const fans = takeRows(train.x, sources);
    const idols = distinctRows(sortRows(target.x)).x;
    const idolOf = withNeighbours(idols, (search) => search.ofPoints(fans, 1)).rows;
    const distances = Float64Array.from(idolOf, (idol, fan) => squaredDistance(fans, fan, idols, idol));
    const least = new Float64Array(idols.rows).fill(Infinity);
    idolOf.forEach((idol, fan) => (least[idol] = Math.min(least[idol]!, distances[fan]!)));
    return keepSources(
      train,
      sources.filter((_, fan) => distances[fan] === least[idolOf[fan]!]),
    );
  },
});

import { rowStep } from "../contracts/parts.js";
import { integer } from "../contracts/settings.js";
import { keepSources, sourceRows } from "../contracts/data.js";
import { takeRows } from "../../math/matrix.js";
import { withNeighbours } from "../../math/neighbours.js";
import { take } from "../../math/vector.js";

/** The relevancy filter of Turhan et al. (2009). Known rows are always kept. */
export const nearestSources = rowStep({
  kind: "nearest-sources",
  role: "filter",
  summary: "Keeps the source rows that are among some target row's nearest.",
  settings: { neighbours: integer(10, [1, 1000], "how many source rows each target row picks") },
  adapts: true,
  run({ train, target }, { neighbours }) {
    const sources = sourceRows(train);
    const nearest = withNeighbours(takeRows(train.x, sources), (search) =>
      search.ofPoints(target.x, neighbours),
    );
    return keepSources(train, take(sources, nearest.rows));
  },
});

import { rowStep } from "../contracts/parts.js";
import { classRows, takeTraining, type Training } from "../contracts/data.js";
import { withNeighbours } from "../../math/neighbours.js";
import { indicesWhere, take } from "../../math/vector.js";

/** The clean members of the links. A link has a defective member, so the search starts from those rows. */
function linkedCleanRows({ x, y }: Training): Set<number> {
  return withNeighbours(x, (search) => {
    const defective = classRows(y, 1);
    const nearest = search.ofRows(defective, 1).rows;
    const crossing = indicesWhere(nearest.length, (i) => y[nearest[i]!] === 0);
    const clean = take(nearest, crossing);
    const back = search.ofRows(clean, 1).rows;
    return new Set(clean.filter((_, i) => back[i] === defective[crossing[i]!]));
  });
}

/** Tomek (1976), in one pass. */
export const tomek = rowStep({
  kind: "tomek",
  role: "clean",
  summary: "Drops each clean row that is a defective row's nearest neighbour, and has it as its own.",
  settings: {},
  run({ train }) {
    const dropped = linkedCleanRows(train);
    return takeTraining(
      train,
      indicesWhere(train.y.length, (i) => !dropped.has(i)),
    );
  },
});

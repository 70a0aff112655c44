import { rowStep } from "../contracts/parts.js";
import { choice } from "../contracts/settings.js";
import { fileRows } from "../contracts/data.js";

export const balance = rowStep({
  kind: "balance",
  role: "weight",
  summary: "Gives the two classes of each file the same weight.",
  settings: {
    classes: choice(["equal", "natural"], "equal weights each row by 0.5 / its class's share of the file"),
    files: choice(["natural", "equal"], "equal gives every file the same weight, whatever its size"),
  },
  run({ train }, { classes, files }) {
    const weights = train.weights.slice();
    const groups = fileRows(train);
    for (const rows of groups) {
      const byClass = [0, 0];
      for (const i of rows) byClass[train.y[i]!]! += weights[i]!;
      const total = byClass[0]! + byClass[1]!;
      const fileFactor = files === "equal" ? weights.length / groups.length / total : 1;
      for (const i of rows) {
        weights[i]! *= fileFactor * (classes === "equal" ? (0.5 * total) / byClass[train.y[i]!]! : 1);
      }
    }
    return { ...train, weights };
  },
});

import { flagAbove, learner } from "../contracts/parts.js";
import { randomIndex } from "../../math/random.js";

/** The finaliser of MurmurHash3: every bit of the result depends on every bit of the word. */
function scramble(word: number): number {
  const first = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  const second = Math.imul(first ^ (first >>> 13), 0xc2b2ae35);
  return (second ^ (second >>> 16)) >>> 0;
}

/** A score is a seeded hash of the row's metrics. Drawn in turn, it would depend on the row's place in the file. */
export const random = learner({
  kind: "random",
  summary: "Gives each distinct row a uniform random score.",
  scale: "unit",
  unsupervised: true,
  settings: {},
  fit: (_, __, context) => ({ key: randomIndex(2 ** 32, context.random()) }),
  score({ key }, { x: { rows, columns, data } }) {
    const words = new Uint32Array(data.buffer, data.byteOffset, 2 * data.length);
    const scores = new Float64Array(rows).map((_, i) => {
      let hash = key;
      for (let at = 2 * i * columns; at < 2 * (i + 1) * columns; at++) hash = scramble(hash ^ words[at]!);
      return hash / 2 ** 32;
    });
    return flagAbove(scores, 0.5);
  },
  coefficients: (_, { metrics }) => metrics.map(() => 0),
});

import { InputError } from "../base/errors.js";
import type { Given, Options, ValueType } from "../base/options/option.js";
import { count } from "../base/text.js";
import type { Measures } from "../measures/catalogue.js";
import { WITHOUT_FLAGS } from "../studies/run-trial.js";
import { judgeRanking } from "../measures/judge.js";
import { effortsOf } from "../measures/tie-groups.js";
import { defineOperation } from "./operation.js";

function column<T>(each: string, fits: (value: unknown) => boolean): ValueType<ArrayLike<T>> {
  return {
    accepts: `a list in which each is ${each}`,
    holds: (values): values is ArrayLike<T> =>
      (Array.isArray(values) || ArrayBuffer.isView(values)) && Array.from(values as unknown[]).every(fits),
  };
}

const CLASSES = column<boolean | number>("true, false, 1 or 0", (value) =>
  [true, false, 1, 0].includes(value as number),
);
const NUMBERS = column<number>("a finite number", Number.isFinite);

const OPTIONS = {
  defective: { type: CLASSES, help: "each row's label", required: true },
  scores: { type: NUMBERS, help: "each row's score, where higher is riskier", required: true },
  flagged: { type: CLASSES, help: "the rows that the method calls defective" },
  sizes: { type: NUMBERS, help: "each row's lines of code" },
  bugs: {
    type: column<number>("a count", (value) => Number.isInteger(value) && (value as number) >= 0),
    help: "each row's number of bugs",
  },
} as const satisfies Options;

export type MeasureOptions = Given<typeof OPTIONS>;

export const operation = defineOperation({
  options: OPTIONS,
  examples: ["measure({ defective: [1, 0, 1, 0], scores: [3, 2, 2, 1] })"],
  async run({ defective, scores, flagged, sizes, bugs }): Promise<Measures> {
    const { length } = defective;
    if (length === 0) throw new InputError("There are no rows to measure.");
    for (const [name, values] of Object.entries({ scores, flagged, sizes, bugs })) {
      if (values && values.length !== length)
        throw new InputError(
          `\`${name}\` has ${count(values.length, "value")}, and \`defective\` has ${length}.`,
        );
    }
    const { measures } = judgeRanking(
      Uint8Array.from(defective, Number),
      {
        scores: Float64Array.from(scores),
        flagged: flagged ? Uint8Array.from(flagged, Number) : new Uint8Array(length),
        efforts: sizes ? effortsOf(sizes) : null,
      },
      { bugs: bugs && Float64Array.from(bugs) },
    );
    return flagged ? measures : { ...measures, ...WITHOUT_FLAGS };
  },
});

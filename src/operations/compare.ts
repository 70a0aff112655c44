import { InputError } from "../base/errors.js";
import { isRecord } from "../base/json.js";
import type { Given, Options, ValueType } from "../base/options/option.js";
import { MEASURE_NAMES } from "../measures/catalogue.js";
import { addResults, type OutsideResult } from "../studies/add-results.js";
import type { EvaluateResult } from "../studies/evaluate-result.js";
import { defineOperation } from "./operation.js";

const NUMBERS: readonly string[] = [...MEASURE_NAMES, "runs", "targetLabels", "aucSd"];

function faultOf(result: unknown): string | undefined {
  const { method, target, source = "", ...numbers } = isRecord(result) ? result : {};
  if (![method, target, source].every((name) => typeof name === "string"))
    return 'needs a "method" and a "target" as text';
  for (const [name, value] of Object.entries(numbers)) {
    if (!NUMBERS.includes(name))
      return `has ${JSON.stringify(name)}, which is no measure. Those are ${MEASURE_NAMES.join(", ")}`;
    if (!Number.isFinite(value ?? 0)) return `needs a finite number or null as "${name}"`;
  }
  return undefined;
}

const RESULTS: ValueType<readonly OutsideResult[]> = {
  accepts: "a list of results, such as [{ method, target, auc }]",
  holds(results): results is OutsideResult[] {
    if (!Array.isArray(results)) return false;
    for (const [i, result] of results.entries()) {
      const fault = faultOf(result);
      if (fault) throw new InputError(`Result ${i + 1} ${fault}.`);
    }
    return results.length > 0;
  },
};

const STUDY: ValueType<EvaluateResult> = {
  accepts: "what evaluate gives",
  holds: (study): study is EvaluateResult => isRecord(study) && study["kind"] === "evaluate",
};

const OPTIONS = {
  results: { type: RESULTS, help: "one for each method, source and target", required: true },
  study: { type: STUDY, help: "a study whose methods join the comparison" },
} as const satisfies Options;

export type CompareOptions = Given<typeof OPTIONS>;

export const operation = defineOperation({
  options: OPTIONS,
  examples: ['compare({ study, results: [{ method: "theirs", target: "ant-1.7", auc: 0.8 }] })'],
  run: async ({ results, study }) => addResults(results, study),
});

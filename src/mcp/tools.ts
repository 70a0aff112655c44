// A call is data from an agent, which may have been misled by what it read. So it gets only the options listed here.
import { checkOptions, pickOptions, type Options } from "../base/options/option.js";
import { choice } from "../base/options/types.js";
import { isRecord } from "../base/json.js";
import { printable } from "../base/printable.js";
import { OPERATIONS } from "../operations/index.js";
import { libraryCall } from "../operations/library.js";
import type { Operation } from "../operations/operation.js";
import { RANKING_OUTPUT_OPTIONS } from "../operations/output-options.js";
import { render } from "../operations/render.js";
import type { Result } from "../operations/views.js";
import { confine, type Bounds } from "./bounds.js";

const DESCRIPTIONS = {
  scan:
    "Ranks the functions of a git repository, riskiest first, with reasons. It reads a commit, and not " +
    "uncommitted work. Use it to find where to review or add tests.",
  review:
    "Reviews a change, by default all uncommitted work. It lists the changed functions, riskiest first, and what " +
    "the change may have missed: a file that usually changes too, an earlier fix that it rewrites, untested " +
    "lines. Use it after editing and before committing.",
  explain:
    "Says all that is known of one function, file or folder: its rank and why, and its past edits and fixes. " +
    "Use it before changing code that you do not know.",
};

/** None of these writes, connects or runs code. `method` is missing because it can name a module. */
const OFFERED = [
  "repo",
  "path",
  "rev",
  "since",
  "staged",
  "commits",
  "unit",
  "budget",
  "coverage",
  "model",
  "exclude",
  "include",
  "dismiss",
  "fixIds",
  "fixPattern",
];

const TOP = 10;

const ANSWER_OPTIONS = {
  top: { type: RANKING_OUTPUT_OPTIONS.top.type, help: "how many rows of a list to give", default: TOP },
  format: { type: choice("format", ["table", "json"]), help: "short text, or every field", default: "table" },
} as const satisfies Options;

/** Wide enough that a row is seldom wrapped. */
const WIDTH = 200;

export type Tool = {
  readonly name: string;
  readonly description: string;
  readonly operation: Operation;
  readonly options: Options;
};

export function loadTools(): Promise<Tool[]> {
  return Promise.all(
    Object.entries(DESCRIPTIONS).map(async ([name, description]) => {
      const { operation }: { operation: Operation } =
        await OPERATIONS[name as keyof typeof DESCRIPTIONS].load();
      const offered = pickOptions(operation.options, (_, key) => OFFERED.includes(key));
      return { name, description, operation, options: { ...offered, ...ANSWER_OPTIONS } };
    }),
  );
}

/** The help says "such as 20%", and an agent takes it at its word. */
const withBudget = ({ budget }: Options, given: unknown): unknown =>
  budget && isRecord(given) && typeof given.budget === "string"
    ? { ...given, budget: budget.type.parse!(given.budget) }
    : given;

/** Runs one call, and gives its result as text. `call` holds the signal and the listener for progress. */
export async function answer(
  { operation, options }: Tool,
  bounds: Bounds,
  given: unknown,
  call: object,
): Promise<string> {
  const { top = TOP, format, ...asked } = checkOptions(options, withBudget(options, given ?? {}));
  const run = libraryCall(async () => ({ operation }));
  const result = (await run({ ...(await confine(bounds, options, asked)), ...call })) as Result;
  const text = await render(result, { top, format, width: WIDTH } as never);
  const notes = format !== "json" && "notes" in result ? result.notes : [];
  return notes.map((note) => `Note: ${printable(note)}\n`).join("") + text;
}

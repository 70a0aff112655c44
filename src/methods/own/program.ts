// A method that the user wrote as a program in any language: two tables go in, and scores come out.
import { mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { realPath } from "../../base/inputs.js";
import { hashJson } from "../../base/json.js";
import { hashAt } from "../../base/own-files.js";
import { count } from "../../base/text.js";
import { writeWhole } from "../../base/write-file.js";
import { row, type Matrix } from "../../math/matrix.js";
import { permutation, seededRandom } from "../../math/random.js";
import { range, take } from "../../math/vector.js";
import type { Training } from "../../parts/contracts/data.js";
import { csvChunks, type CsvCell } from "../../tables/write-csv.js";
import { OwnCodeError } from "./failure.js";
import { isFile } from "./module.js";
import { runCommand } from "./run-command.js";

/** How a study, its folder and a task through Redis name a program. */
export type ProgramName = { readonly name: string; readonly sha256: string };

export type Program = ProgramName & { readonly command: string; readonly seconds: number };

export type ProgramInput = {
  readonly metrics: readonly string[];
  readonly train: Training;
  /** The name of the file that a training row came from, by its entry in `train.files`. */
  readonly sourceOf: (file: number) => string;
  readonly target: Matrix;
  readonly seed: number;
};

export type ProgramOutput = { readonly scores: Float64Array; readonly flagged: Uint8Array | null };

const WORD = /(?:"[^"]*"|'[^']*'|\\.|[^\s"';&|<>()])+/g;

/** The files that a command names, also as in `--weights=w.bin` and `python -m mine`. */
export function filesOf(command: string): string[] {
  const words = (command.match(WORD) ?? []).map((word) => word.replace(/["']|\\(.)/g, "$1"));
  const expanded = words
    .flatMap((word) => [word, word.slice(word.indexOf("=") + 1), `${word.replaceAll(".", "/")}.py`])
    .map((word) => word.replace(/^~(?=\/)/, "$HOME"))
    .map((word) => word.replace(/\$\{?(\w+)\}?/g, (_, name: string) => process.env[name] ?? ""));
  return [...new Set(expanded)].filter(isFile);
}

/** A study asks after every trial, and a command may name a large file. */
const hashes = new Map<string, string | undefined>();

function hashFile(path: string): string | undefined {
  const { dev, ino, size, ctimeNs } = statSync(path, { bigint: true });
  const state = [dev, ino, size, ctimeNs].join();
  if (!hashes.has(state)) hashes.set(state, hashAt(realPath(path)));
  return hashes.get(state);
}

export const hashCommand = (command: string): string => hashJson([command, filesOf(command).map(hashFile)]);

/** Sorted before it is shuffled, so that not even the seed leads back to the file's order, which can carry labels. */
function hiddenOrder(x: Matrix, seed: number): Int32Array {
  const { columns, data } = x;
  const sorted = range(x.rows).sort((a, b) => {
    let j = 0;
    while (j < columns - 1 && data[a * columns + j] === data[b * columns + j]) j++;
    return data[a * columns + j]! - data[b * columns + j]!;
  });
  return take(sorted, permutation(x.rows, seededRandom(seed, "program")));
}

function* trainingRows({ train: { x, y, files }, sourceOf }: ProgramInput): Generator<CsvCell[]> {
  for (let i = 0; i < x.rows; i++) yield [...row(x, i), sourceOf(files[i]!), y[i]];
}

function* rowsInOrder(x: Matrix, order: Int32Array): Generator<CsvCell[]> {
  for (const i of order) yield [...row(x, i)];
}

const LINE =
  /^\s*([-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?)\s*(?:,\s*(?:(1|1\.0+|true)|(0|0\.0+|false))\s*)?$/i;
/** Far more than a line needs, and it stops a program that prints for ever. */
const BYTES_PER_LINE = 400;

function readOutput(text: string, order: Int32Array, fail: (problem: string) => Error): ProgramOutput {
  const lines = text.trim() === "" ? [] : text.trimEnd().split("\n");
  if (lines.length !== order.length) {
    throw fail(
      `printed ${count(lines.length, "line")} for ${count(order.length, "target row")}. It must print one for each, and nothing else`,
    );
  }
  const [scores, flagged] = [new Float64Array(order.length), new Uint8Array(order.length)];
  let flags = 0;
  lines.forEach((line, i) => {
    const [, score, yes, no] = LINE.exec(line) ?? [];
    if (!Number.isFinite(Number(score))) {
      throw fail(
        `printed ${JSON.stringify(line.trim().slice(0, 60))} on line ${i + 1}. A line is a finite number, and perhaps a comma and 0 or 1`,
      );
    }
    scores[order[i]!] = Number(score);
    flagged[order[i]!] = yes ? 1 : 0;
    if (yes ?? no) flags++;
  });
  if (flags % lines.length > 0)
    throw fail(`gave a flag on ${flags} of ${count(lines.length, "line")}. It must give one on all or none`);
  return { scores, flagged: flags > 0 ? flagged : null };
}

/** Runs one fit. `on` says in a failure's message which fit that was. */
export async function runProgram(
  { name, command, seconds }: Program,
  input: ProgramInput,
  { on, signal }: { readonly on: string; readonly signal?: AbortSignal },
): Promise<ProgramOutput> {
  const { target, seed } = input;
  const metrics = input.metrics.map((metric) => metric.replace(/^(source|defective)$/, "$1_metric"));
  const order = hiddenOrder(target, seed);
  const folder = mkdtempSync(join(tmpdir(), "faultcast-program-"));
  const tidy = (): void => rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  // The process may exit on Ctrl-C before this function ends.
  process.once("exit", tidy);
  try {
    const files = [join(folder, "train.csv"), join(folder, "target.csv")] as const;
    await writeWhole(files[0], csvChunks([...metrics, "source", "defective"], trainingRows(input)));
    await writeWhole(files[1], csvChunks(metrics, rowsInOrder(target, order)));
    const { output, lastWords, problem } = await runCommand(command, files, {
      env: { FAULTCAST_SEED: String(seed) },
      mostBytes: BYTES_PER_LINE * (target.rows + 1000),
      seconds,
      signal,
    });
    const said = lastWords && ` Its standard error ends: \`${lastWords}\``;
    const fail = (what: string): Error => new OwnCodeError(`On ${on}, the program ${name} ${what}.${said}`);
    if (problem) throw fail(problem);
    return readOutput(output, order, fail);
  } finally {
    process.off("exit", tidy);
    tidy();
  }
}

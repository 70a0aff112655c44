import { isRecord } from "../base/json.js";
import { flagOf, type Values } from "../base/options/option.js";
import { printable } from "../base/printable.js";
import { count, groupDigits } from "../base/text.js";
import { inPieces, type Content } from "../base/write-file.js";
import { guarded, present, settle, type Operation } from "../operations/operation.js";
import { rowsWritten } from "../operations/output-options.js";
import type { Progress } from "../tasks/runner-options.js";
import { watchInterrupts } from "./interrupts.js";
import { tell } from "./messages.js";
import { outputOf, type Output } from "./output.js";
import { openProgressBar } from "./progress-bar.js";

/** Checks the options and the output first, then does the work and writes its notes and its result. */
export async function runInSession(operation: Operation, given: Values): Promise<void> {
  const { options } = operation;
  const values = await settle(options, given, (key, option) =>
    option.argument ? `<${key}>` : flagOf(key, option),
  );
  const output = outputOf(values.out as string | undefined);
  await guarded(options, { ...values, out: output.file }, () => runTo(output, operation, values));
}

async function runTo(output: Output, operation: Operation, values: Values): Promise<void> {
  const bar = await openProgressBar();
  const kept =
    typeof values.dir === "string" ? ` What was finished is kept in ${printable(values.dir)}.` : "";
  const { signal, heedTermination, exitIfInterrupted } = watchInterrupts(
    `faultcast: Interrupted.${kept}\n`,
    bar.clear,
  );
  const onNote = (note: string): void => {
    bar.clear();
    tell(`Note: ${note}`);
  };
  const hooks = {
    signal,
    onNote,
    onProgress(progress: Progress) {
      heedTermination(); // A batch returns to the event loop often, and has things to tidy.
      bar.update(progress);
    },
    onResume: (held: number, total: number) =>
      onNote(`The study folder already holds ${groupDigits(held)} of ${count(total, "trial")}.`),
  };
  // A command with no output serves until it is stopped, and keeps this thread free.
  if (!operation.options.out) heedTermination();

  function* untilInterrupted(content: Content): Generator<string | Uint8Array> {
    for (const piece of inPieces(content)) {
      exitIfInterrupted();
      heedTermination();
      yield piece;
    }
  }

  try {
    const result = await operation.run({ ...values, ...hooks }, rowsWritten(values)).finally(bar.clear);
    if (isRecord(result) && Array.isArray(result.notes)) result.notes.forEach(onNote);
    if (operation.lastNote) onNote(operation.lastNote(values));
    const { isTerminal } = output;
    const screen = {
      width: (isTerminal && process.stdout.columns) || undefined,
      color: isTerminal && process.stdout.hasColors(),
    };
    const content = await present(operation, result, { ...values, ...screen });
    if (content !== undefined) await output.write(untilInterrupted(content));
    for (const failure of operation.failures?.(result) ?? []) {
      tell(`faultcast: ${failure}`);
      process.exitCode = 3;
    }
  } catch (error) {
    // Ctrl-C also reaches child processes such as git, whose failure is then no news.
    exitIfInterrupted();
    throw error;
  }
}

import { printable } from "../base/printable.js";
import { inPieces, type Content } from "../base/write-file.js";
import type { Session } from "./command.js";
import { watchInterrupts } from "./interrupts.js";
import { tell } from "./messages.js";
import { withOutput, type Output } from "./output.js";
import { openProgressBar } from "./progress-bar.js";

type Flags = Readonly<Record<string, unknown>>;
type Work = (session: Session) => Promise<Content | void>;

/** Checks the output first, then does the work and writes its result. */
export function runInSession(flags: Flags, work: Work): Promise<void> {
  return withOutput(flags, (output) => runTo(output, flags, work));
}

async function runTo(output: Output, flags: Flags, work: Work): Promise<void> {
  const bar = await openProgressBar();
  const kept = typeof flags.dir === "string" ? ` What was finished is kept in ${printable(flags.dir)}.` : "";
  const { signal, heedTermination, exitIfInterrupted } = watchInterrupts(
    `faultcast: Interrupted.${kept}\n`,
    bar.clear,
  );
  const { isTerminal } = output;
  const session: Session = {
    runner: {
      signal,
      onProgress(progress) {
        heedTermination(); // A batch returns to the event loop often, and has things to tidy.
        bar.update(progress);
      },
    },
    heedTermination,
    note(...notes) {
      bar.clear();
      for (const note of notes) tell(`Note: ${note}`);
    },
    screen: {
      width: (isTerminal && process.stdout.columns) || undefined,
      color: isTerminal && process.stdout.hasColors(),
    },
  };

  function* untilInterrupted(content: Content): Generator<string | Uint8Array> {
    for (const piece of inPieces(content)) {
      exitIfInterrupted();
      heedTermination();
      yield piece;
    }
  }

  try {
    const content = await work(session).finally(bar.clear);
    if (content !== undefined) await output.write(untilInterrupted(content));
  } catch (error) {
    // Ctrl-C also reaches child processes such as git, whose failure is then no news.
    exitIfInterrupted();
    throw error;
  }
}

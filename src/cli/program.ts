import { Command } from "commander";
import { VERSION } from "../base/package.js";
import type { Operation } from "../operations/operation.js";
import { reportFailure } from "./messages.js";
import { storedHelp } from "./stored-help.js";

type Listed = { readonly summary: string; readonly load: () => Promise<{ operation: Operation }> };

/** Runs the command that the process's arguments name, and sets the exit code. */
export async function runProgram(operations: Readonly<Record<string, Listed>>): Promise<void> {
  // A failed write is handled where it is made; unheard, its event would end the process with a stack trace.
  for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});

  const program = new Command("faultcast")
    .description("Learn from other projects' defects, and rank the code of one that has no defect history.")
    .version(VERSION, "-V, --version", "show the version")
    .helpOption("-h, --help", "show this help")
    .helpCommand("help [command]", "show a command's options and examples")
    .configureHelp({ subcommandTerm: (command) => command.name() })
    .configureOutput({ outputError() {} })
    .exitOverride();

  try {
    const [first, second] = process.argv.slice(2);
    for (const [name, { summary, load }] of Object.entries(operations)) {
      const command = program.command(name).description(summary);
      if (name !== (first === "help" || first === "--" ? second : first)) continue;
      const [{ attachOperation }, { operation }] = await Promise.all([
        import("./command.js"),
        storedHelp(name, process.argv.slice(2)) ?? load(),
      ]);
      attachOperation(command, operation);
    }
    await program.parseAsync();
  } catch (error) {
    process.exitCode = reportFailure(error);
  }
}

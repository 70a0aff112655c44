import { Argument, Option as Flag, type Command } from "commander";
import { InputError } from "../base/errors.js";
import { flagOf, type Option, type Values } from "../base/options/option.js";
import type { Operation } from "../operations/operation.js";

function helpOf({ help, type: { schema }, default: usual }: Option): string {
  const choices = Array.isArray(schema?.enum) ? `: ${schema.enum.join(", ")}` : "";
  const shown = usual === undefined || usual === true ? "" : ` (default: ${usual})`;
  return help.replace(/(?= \(default: )|$/, choices) + shown;
}

function argumentOf(key: string, option: Option): Argument {
  const name = option.type.repeat ? `${key}...` : key;
  return new Argument(option.required ? `<${name}>` : `[${name}]`, helpOf(option));
}

function flagFor(key: string, option: Option): Flag {
  const { placeholder, parse = String, repeat } = option.type;
  const name = flagOf(key, option);
  const flag = new Flag(placeholder ? `${name} <${placeholder}>` : name, helpOf(option));
  if (option.group) flag.helpGroup(option.group);
  flag.makeOptionMandatory(option.required !== undefined);
  if (!placeholder) return flag;
  return flag.argParser((word, earlier: unknown) => {
    if (earlier === undefined) return parse(word);
    if (repeat) return repeat(earlier, parse(word));
    // Commander would keep the last value and drop the first in silence.
    throw new InputError(`Give ${name} only once.`);
  });
}

/** Gives a command the arguments, flags and examples of its operation. */
export function attachOperation(command: Command, operation: Operation): void {
  const { options, examples } = operation;
  for (const [key, option] of Object.entries(options)) {
    if (option.argument) command.addArgument(argumentOf(key, option));
    else if (option.type.schema) command.addOption(flagFor(key, option));
  }
  const heading = examples.length === 1 ? "Example" : "Examples";
  command.addHelpText("after", `\n${heading}:\n${examples.map((line) => `  ${line}`).join("\n")}`);
  command.action(async () => {
    const byPosition = command.registeredArguments.map((argument, i) => [
      argument.name(),
      command.processedArgs[i],
    ]);
    const given: Values = { ...command.opts(), ...Object.fromEntries(byPosition) };
    await (await import("./session.js")).runInSession(operation, given);
  });
}

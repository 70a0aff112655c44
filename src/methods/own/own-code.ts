// The code that the user's own command line or call has named. It goes to this machine's threads, and never through Redis.
import { resolve } from "node:path";
import { InputError } from "../../base/errors.js";
import { spare } from "../../base/job-files.js";
import { isRecord } from "../../base/json.js";
import type { Given, Options, ValueType } from "../../base/options/option.js";
import { whole } from "../../base/options/types.js";
import { isModulePath } from "./module.js";
import { filesOf, hashCommand, type Program } from "./program.js";

export type OwnCode = { readonly modules: readonly string[]; readonly programs: readonly Program[] };

type Commands = Readonly<Record<string, string>>;

const NAME = /^[\p{L}\p{N}][\p{L}\p{N}_.+-]*$/u;
const USUAL_SECONDS = 3600;

const COMMANDS: ValueType<Commands> = {
  accepts: 'commands by name, such as { mine: "python3 mine.py" }',
  holds: (value): value is Commands =>
    isRecord(value) &&
    Object.entries(value).every(
      ([name, command]) =>
        NAME.test(name) && typeof command === "string" && /^\s*[^\s\0][^\0]*$/.test(command),
    ),
  schema: { type: "object" },
  placeholder: "name=command",
  parse(word) {
    const [, name = "", command] = /^\s*([^=]*?)\s*=\s*(\S.*)$/s.exec(word) ?? [];
    if (NAME.test(name)) return { [name]: command };
    throw new InputError(
      `Write --program as name=command, such as "mine=python3 mine.py", not ${JSON.stringify(word)}.`,
    );
  },
  repeat(earlier, later) {
    const [name] = Object.keys(later as Commands);
    if (Object.hasOwn(earlier as Commands, name!)) throw new InputError(`Two programs are named ${name}.`);
    return { ...(earlier as Commands), ...(later as Commands) };
  },
};

export const PROGRAM_OPTIONS = {
  program: { type: COMMANDS, help: "a method of your own, as a program in any language; may be repeated" },
  programTimeout: {
    type: { ...whole(1, 1_000_000), placeholder: "seconds" },
    help: `stop a program after this long on one fit (default: ${USUAL_SECONDS})`,
  },
} as const satisfies Options;

export function ownCodeOf({
  method,
  program = {},
  programTimeout: seconds = USUAL_SECONDS,
}: Given<typeof PROGRAM_OPTIONS> & { readonly method?: unknown }): OwnCode {
  spare(Object.values(program).flatMap(filesOf));
  return {
    modules: [method].flat().flatMap((one) => (isModulePath(one) ? resolve(one) : [])),
    programs: Object.entries(program).map(([name, command]) => ({
      name,
      command,
      seconds,
      sha256: hashCommand(command),
    })),
  };
}

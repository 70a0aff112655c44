// An option is defined once. Its flag, its help, its type and check in the library, its key in faultcast.json
// and its JSON Schema all come from that definition. zod would do, but takes longer to load than --help may.
import { InputError } from "../errors.js";
import { isRecord, type Json } from "../json.js";
import { nearestName } from "../nearest.js";
import { listNames } from "../text.js";

export type Schema = { readonly [keyword: string]: Json | undefined };

/** The values that an option takes. */
export type ValueType<T> = {
  /** As a phrase: "a whole number from 1 up". */
  readonly accepts: string;
  /** It may throw, to say more than `accepts` does. `name` is the option's, as its caller spells it. */
  holds(value: unknown, name: string): value is T;
  /** Its values in JSON. A type without one exists only in the library. */
  readonly schema?: Schema;
  /** What follows the flag in --help. With "..." it takes several words, and a switch has none. */
  readonly placeholder?: string;
  /** Reads one word of the command line. Whatever it cannot read, it leaves for `holds` to refuse. */
  readonly parse?: (word: string) => unknown;
  /** Joins what a flag says to what it said before. Without this, a flag can be given only once. */
  readonly repeat?: (earlier: unknown, later: unknown) => unknown;
};

export type Option = {
  readonly type: ValueType<unknown>;
  readonly help: string;
  /** Its heading in --help, if it is not the command's own. */
  readonly group?: string;
  /** "command" requires it on the command line only. */
  readonly required?: true | "command";
  /** A switch that is on by default becomes `--no-name`. */
  readonly default?: string | number | boolean;
  /** The command line takes it by position. */
  readonly argument?: true;
  /** It names what the command reads, which no output may replace. "tables" are files or folders of them. */
  readonly reads?: "file" | "tables" | "repository";
  /** It chooses where faultcast writes or connects, which only the user's own call may. */
  readonly writes?: true;
  /** faultcast.json may set it. */
  readonly config?: true;
};

/** Options by their names in the library. */
export type Options = Readonly<Record<string, Option>>;

export type Values = Readonly<Record<string, unknown>>;

type ValueOf<One extends Option> = One["type"] extends ValueType<infer T> ? T : never;

type With<O extends Options, Trait> = {
  readonly [Key in keyof O as O[Key] extends Trait ? Key : never]: ValueOf<O[Key]>;
} & { readonly [Key in keyof O as O[Key] extends Trait ? never : Key]?: ValueOf<O[Key]> | undefined };

/** What a caller passes. */
export type Given<O extends Options> = With<O, { required: true }>;

/** What an operation gets: checked, and with the defaults filled in. */
export type Settled<O extends Options> = With<O, { required: true } | { default: unknown }>;

/** `costRatio` is `--cost-ratio`. */
export function flagOf(key: string, option: Option): string {
  return `--${option.default === true ? "no-" : ""}${key.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
}

export function pickOptions(options: Options, wanted: (option: Option, key: string) => unknown): Options {
  return Object.fromEntries(Object.entries(options).filter(([key, option]) => wanted(option, key)));
}

function show(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (Array.isArray(value)) return value.length === 0 ? "an empty list" : "this list";
  return Object(value) === value ? `this ${typeof value}` : String(value);
}

/** Only the command line reads "20%", though a type's `accepts` offers it at every door. */
function percentHint(type: ValueType<unknown>, value: unknown, name: string): string {
  const share = typeof value === "string" && value.endsWith("%") ? type.parse?.(value) : undefined;
  return typeof share === "number" && type.holds(share, name) ? ` Here, give it as the number ${share}.` : "";
}

/** Refuses an unknown, wrong or missing option, and gives those that have a value. */
export function checkOptions(
  options: Options,
  given: unknown,
  spell: (key: string, option: Option) => string = (key) => `\`${key}\``,
): Values {
  if (!isRecord(given)) throw new InputError(`The options must be an object, not ${show(given)}.`);
  const names = Object.keys(options);
  const values = Object.entries(given).filter(([, value]) => value !== undefined);
  for (const [key, value] of values) {
    if (!names.includes(key)) {
      const nearest = nearestName(key, names);
      const advice = nearest
        ? `Did you mean \`${nearest}\`?`
        : `The options are ${listNames(names, Infinity)}.`;
      throw new InputError(`There is no option ${JSON.stringify(key)}. ${advice}`);
    }
    const [{ type }, name] = [options[key]!, spell(key, options[key]!)];
    if (!type.holds(value, name))
      throw new InputError(
        `${name} must be ${type.accepts}, not ${show(value)}.${percentHint(type, value, name)}`,
      );
  }
  for (const [key, option] of Object.entries(options)) {
    if (option.required === true && given[key] === undefined)
      throw new InputError(`Give ${spell(key, option)}: ${option.help}.`);
  }
  return Object.fromEntries(values);
}

export function withDefaults(options: Options, values: Values): Values {
  const defaults = Object.entries(options).flatMap(([key, option]) =>
    "default" in option ? [[key, option.default]] : [],
  );
  return { ...Object.fromEntries(defaults), ...values };
}

/** The JSON Schema of an object that holds these options. */
export function schemaOf(options: Options): Schema & { readonly properties: Schema } {
  const entries = Object.entries(pickOptions(options, ({ type }) => type.schema));
  const describe = ({ type, help, default: usual }: Option): Schema => ({
    ...type.schema,
    description: help,
    default: usual,
  });
  return {
    type: "object",
    properties: Object.fromEntries(entries.map(([key, option]) => [key, describe(option)])),
    required: entries.filter(([, { required }]) => required === true).map(([key]) => key),
    additionalProperties: false,
  };
}

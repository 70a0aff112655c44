export type SettingValue = number | string | boolean;

export type Setting<T extends SettingValue = SettingValue> = {
  readonly initial: T;
  readonly summary: string;
  /** The values it takes, as a phrase: "a whole number from 1 to 100". */
  readonly accepts: string;
  /** Reads a value, or its text from the command line. Undefined means that it is not accepted. */
  readonly read: (value: SettingValue) => T | undefined;
};

export type Settings = Readonly<Record<string, Setting>>;

export type ValuesOf<S extends Settings> = { readonly [Key in keyof S]: S[Key]["initial"] };

type Bounds = readonly [low: number, high: number];

export function real(initial: number, [low, high]: Bounds, summary: string): Setting<number> {
  const read = (value: SettingValue): number | undefined => {
    const number = typeof value === "string" && value.trim() !== "" ? Number(value) : value;
    return typeof number === "number" && low <= number && number <= high ? number : undefined;
  };
  return { initial, summary, accepts: `a number from ${low} to ${high}`, read };
}

export function integer(initial: number, bounds: Bounds, summary: string): Setting<number> {
  const read = (value: SettingValue): number | undefined => {
    const number = real(initial, bounds, summary).read(value);
    return Number.isInteger(number) ? number : undefined;
  };
  return { initial, summary, accepts: `a whole number from ${bounds.join(" to ")}`, read };
}

/** The first option is the default. */
export function choice<const T extends string>(options: readonly [T, ...T[]], summary: string): Setting<T> {
  const read = (value: SettingValue): T | undefined =>
    options.find((option) => option === String(value).toLowerCase());
  return { initial: options[0], summary, accepts: options.join(" or "), read };
}

export function word(initial: string, summary: string): Setting<string> {
  return { initial, summary, accepts: "a name", read: (value) => String(value) || undefined };
}

/** Lets a number be "auto", which is then the default. */
export function orAuto({ summary, accepts, read }: Setting<number>): Setting<number | "auto"> {
  return {
    initial: "auto",
    summary,
    accepts: `auto or ${accepts}`,
    read: (value) => (value === "auto" ? value : read(value)),
  };
}

export function readSwitch(value: SettingValue): boolean | undefined {
  if (/^(on|true|yes)$/i.test(String(value))) return true;
  return /^(off|false|no|none)$/i.test(String(value)) ? false : undefined;
}

export function toggle(initial: boolean, summary: string): Setting<boolean> {
  return { initial, summary, accepts: "on or off", read: readSwitch };
}

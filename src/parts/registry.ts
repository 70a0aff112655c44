// Which step or learner a recipe's part stands for. Nothing is registered globally: a part of the user's own holds
// its definition under a symbol. So it reaches only the calls that are given it, and JSON can never hold one.
import { InputError } from "../base/errors.js";
import { isRecord } from "../base/json.js";
import { listNames } from "../base/text.js";
import { ROLES, type Learner, type Step } from "./contracts/parts.js";
import type { SettingValue, ValuesOf } from "./contracts/settings.js";
import * as builtInLearners from "./learners/built-in.js";
import * as builtInSteps from "./steps/built-in.js";

/** A step or a learner, by its kind, with any of its settings. */
export type Part = { readonly kind: string; readonly [setting: string]: SettingValue };

type Definition = Step | Learner;
type Definitions = Readonly<Record<string, Definition>>;
type Sort = "step" | "learner";

type Builders<D extends Definitions> = {
  readonly [Name in keyof D]: (settings?: Partial<ValuesOf<D[Name]["settings"]>>) => Part;
};

const byRole = (a: Step, b: Step): number => ROLES.indexOf(a.role) - ROLES.indexOf(b.role);

export const STEPS: readonly Step[] = Object.values<Step>(builtInSteps).sort(byRole);
export const LEARNERS: readonly Learner[] = Object.values(builtInLearners);
const BUILT_IN: readonly Definition[] = [...STEPS, ...LEARNERS];

/** Shared by all copies of faultcast, since a user's code may import another than the one that runs it. */
const OWN = Symbol.for("faultcast.definition");

/** The definition that a part holds, if it is the user's own. */
export const ownDefinition = (part: object): Definition | undefined => (part as { [OWN]?: Definition })[OWN];

export const withDefinition = (part: Part, definition: Definition | undefined): Part =>
  definition ? { ...part, [OWN]: definition } : part;

function partOf(definition: Definition, settings: object = {}): Part {
  return { ...settings, kind: definition.kind, ...(!BUILT_IN.includes(definition) && { [OWN]: definition }) };
}

function buildersOf<D extends Definitions>(definitions: D): Builders<D> {
  const entries = Object.entries(definitions).map(([name, own]) => [name, partOf.bind(null, own)]);
  return Object.fromEntries(entries) as Builders<D>;
}

/** Makes the steps of a recipe, with their settings type-checked: `steps.tca({ k: 5 })`. */
export const steps: Builders<typeof builtInSteps> = buildersOf(builtInSteps);

/** Makes the learner of a recipe: `learners.logistic({ penalty: 2 })`. */
export const learners: Builders<typeof builtInLearners> = buildersOf(builtInLearners);

/** Refuses own parts whose kind has another meaning too. Seeds, shared work and `--set` all go by the kind. */
export function checkKinds(parts: readonly Part[]): void {
  const own = [...new Set(parts.flatMap((part) => ownDefinition(part) ?? []))];
  const taken = new Set<string>(["learner", "alignment", ...ROLES, ...BUILT_IN.map(({ kind }) => kind)]);
  for (const { kind } of own) {
    if (taken.has(kind)) throw new InputError(`The kind "${kind}" is taken. Give your part another.`);
    taken.add(kind);
  }
}

/** What a definition from plain JavaScript lacks, if anything. */
function lackOf(definition: unknown): string | undefined {
  if (!isRecord(definition)) return "to be made by featureStep, rowStep or learner";
  const { kind, settings, role, scale } = definition;
  const place = ROLES.findIndex((known) => known === role);
  if (typeof kind !== "string" || !/^[a-z][a-z\d-]*$/.test(kind)) return 'a "kind" such as "my-part"';
  const isSetting = ([key, value]: [string, unknown]) => key !== "kind" && isRecord(value) && value["read"];
  if (!isRecord(settings) || !Object.entries(settings).every(isSetting))
    return '"settings" made by integer, real, choice or toggle, and none named "kind"';
  if ("role" in definition ? place < 0 : !["unit", "log-odds", "order"].includes(scale as string))
    return `a step's "role" (${ROLES.join(", ")}) or a learner's "scale" (unit, log-odds, order)`;
  const needed = place >= ROLES.indexOf("filter") ? ["run"] : ["fit", place < 0 ? "score" : "apply"];
  return needed
    .filter((name) => typeof definition[name] !== "function")
    .map((name) => `a function "${name}"`)[0];
}

/** Makes the user's own steps and learners fit for recipes: `defineParts({ clip }).clip({ share: 0.1 })`. */
export function defineParts<D extends Definitions>(definitions: D): Builders<D> {
  for (const [name, definition] of Object.entries(definitions)) {
    const lack = lackOf(definition);
    if (lack) throw new InputError(`The part ${name} needs ${lack}.`);
  }
  checkKinds(Object.values(definitions).map((definition) => partOf(definition)));
  return buildersOf(definitions);
}

function definitionOf(part: Readonly<Record<string, unknown>>, sort: Sort): Definition {
  const own = ownDefinition(part);
  if (own && "role" in own === (sort === "step")) return own;
  const known: readonly Definition[] = sort === "step" ? STEPS : LEARNERS;
  const found = known.find(({ kind }) => kind === part["kind"]);
  if (found) return found;
  const kinds = known.map(({ kind }) => kind);
  throw new InputError(
    `There is no ${sort} ${JSON.stringify(part["kind"])}. Use ${listNames(kinds, Infinity, "or")}.`,
  );
}

export const stepOf = (part: Part): Step => definitionOf(part, "step") as Step;

export const learnerOf = (part: Part): Learner => definitionOf(part, "learner") as Learner;

/** Checks a part from anywhere, and writes out every setting. */
export function completePart(part: unknown, sort: Sort): Part {
  const example = sort === "step" ? "rank" : "anchored";
  if (!isRecord(part)) throw new InputError(`A ${sort} must be an object such as { "kind": "${example}" }.`);
  if (typeof (part["fit"] ?? part["run"]) === "function")
    throw new InputError(`Pass your own ${sort} through defineParts, and call what that gives.`);
  const definition = definitionOf(part, sort);
  const { kind, settings } = definition;
  const stray = Object.keys(part).find((key) => key !== "kind" && !Object.hasOwn(settings, key));
  if (stray !== undefined) {
    const known = listNames(Object.keys(settings), Infinity) || "none";
    throw new InputError(`The ${sort} ${kind} has no setting ${JSON.stringify(stray)}. It has ${known}.`);
  }
  const values = Object.entries(settings).map(([key, setting]) => {
    const given = part[key] ?? setting.initial;
    const value = typeof given === "object" ? undefined : setting.read(given as SettingValue);
    if (value !== undefined) return [key, value] as const;
    throw new InputError(
      `The setting ${key} of ${kind} must be ${setting.accepts}, not ${JSON.stringify(given)}.`,
    );
  });
  return partOf(definition, { kind, ...Object.fromEntries(values) });
}

import type { Settings, ValuesOf } from "../parts/contracts/settings.js";
import { LEARNERS_BY_NAME } from "../parts/learners/index.js";
import { STEPS_BY_NAME } from "../parts/steps/index.js";
import type { Part } from "./recipe.js";

type Definitions = Readonly<Record<string, { readonly kind: string; readonly settings: Settings }>>;

type Builders<D extends Definitions> = {
  readonly [Name in keyof D]: (settings?: Partial<ValuesOf<D[Name]["settings"]>>) => Part;
};

function buildersOf<D extends Definitions>(definitions: D): Builders<D> {
  const entries = Object.entries(definitions).map(([name, { kind }]) => [
    name,
    (settings = {}) => ({ ...settings, kind }),
  ]);
  return Object.fromEntries(entries) as Builders<D>;
}

/** Makes the steps of a recipe, with their settings type-checked: `steps.tca({ k: 5 })`. */
export const steps: Builders<typeof STEPS_BY_NAME> = buildersOf(STEPS_BY_NAME);

/** Makes the learner of a recipe: `learners.logistic({ penalty: 2 })`. */
export const learners: Builders<typeof LEARNERS_BY_NAME> = buildersOf(LEARNERS_BY_NAME);

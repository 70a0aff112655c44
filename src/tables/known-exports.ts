// Kinds of table in which a name means something else than it does alone. Each is known by its other columns.
import { bare } from "./column-names.js";
import type { RoleChoice } from "./roles.js";

type Export = {
  /** The table has a name of each of these forms. */
  readonly signs: readonly RegExp[];
  readonly choices: readonly (readonly [RegExp, RoleChoice])[];
};

/** The role of a column that looks like a label and is none. */
export const FINDINGS: RoleChoice = [
  "outcome",
  "it counts what SonarQube finds in the code, and not real defects",
];

const FIX: readonly [RegExp, RoleChoice] = [
  /^(?:is)?(?:bug)?fix$/,
  ["metric", "it says whether the commit is itself a fix"],
];
const ADDED: RoleChoice = ["size", "it counts the lines that the commit adds"];
const LINES_ADDED = /^(?:linesadded|addedlines|additions|insertions)$/;

const EXPORTS: readonly Export[] = [
  // Commits, under the names of Kamei et al. (2013), or spelled out.
  { signs: [/^la$/, /^(?:ld|lt|nf)$/], choices: [FIX, [/^la$/, ADDED]] },
  {
    signs: [
      /^(?:commit(?:id|hash|sha)?|sha)$/,
      LINES_ADDED,
      /^(?:nf|fileschanged|changedfiles|numfiles|files)$/,
    ],
    choices: [FIX, [LINES_ADDED, ADDED]],
  },
  // SmartSHARK's releases. Its issue and fix counts come from the commits before the release, but for the label.
  {
    signs: [/^bugfixcount$/, /^(?:sm(?:file|class|method)[a-z]+|moser[a-z]+)$/],
    choices: [
      [/^bugfixcount$/, ["label", "it is SmartSHARK's count of defects after the release"]],
      [/^moserbugfix$|^issue[a-z]+$/, ["metric", "it is history from before the release"]],
    ],
  },
  {
    signs: [/^ncloc$/, /^(?:codesmells|sqale[a-z]+|reliabilityrating|securityhotspots|violations)$/],
    choices: [[/^bugs$/, FINDINGS]],
  },
];

/** Gives the role that a name has in a table with these names, where that differs from its usual one. */
export function rolesInContext(names: readonly string[]): (name: string) => RoleChoice | undefined {
  const keys = names.map(bare);
  const known = EXPORTS.filter(({ signs }) => signs.every((sign) => keys.some((key) => sign.test(key))));
  const choices = known.flatMap((kind) => kind.choices);
  return (name) => choices.find(([pattern]) => pattern.test(bare(name)))?.[1];
}

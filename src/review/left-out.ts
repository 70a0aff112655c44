// What the user's choices keep out of a review.
import { choiceNotes } from "../repository/choices.js";
import type { Exclusion } from "../repository/exclusion.js";
import type { ReadChange } from "./read-change.js";

const leftOutNotes = (excluded: readonly Exclusion[]): string[] => choiceNotes({}, [], "", excluded);

/** The units that were dismissed in the changed files, and the choices that did nothing. Excluded files are `unread`. */
export function choicesMade({ code, compared }: ReadChange): string[] {
  const paths = new Set(compared.files.map(({ after }) => after?.path));
  const everywhere = new Set(leftOutNotes(code.excluded));
  return [
    ...leftOutNotes(code.excluded.filter(({ path }) => paths.has(path))),
    ...code.notes.filter((note) => !everywhere.has(note)),
  ];
}

/** Whether a line from before the change lies in a file with a dismissed unit, and in none of its other units. */
export function isDismissed({ past }: ReadChange, path: string, line: number): boolean {
  if (!past.excluded.some((each) => each.path === path && each.name !== undefined)) return false;
  const kept = past.files.find((file) => file.path === path)?.units ?? [];
  return !kept.some(({ spans }) => spans.some(([first, last]) => first <= line && line <= last));
}

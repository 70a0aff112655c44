import { InputError } from "../base/errors.js";
import { wildmatch } from "./code/wildmatch.js";
import { asBytes } from "./git-text.js";

const MOST_FORMS = 256;

/** `*.{c,h}` gives `*.c` and `*.h`. */
function expandBraces(glob: string): string[] {
  const forms = [glob];
  for (let i = 0; i < forms.length;) {
    const braces = /(?<!\\)\{([^{},]*,[^{}]*)\}/.exec(forms[i]!);
    if (!braces) i++;
    else
      forms.splice(
        i,
        1,
        ...braces[1]!.split(",").map((choice) => braces.input.replace(braces[0], () => choice)),
      );
    if (forms.length > MOST_FORMS)
      throw new InputError(`The glob ${JSON.stringify(glob)} has over ${MOST_FORMS} forms.`);
  }
  return forms;
}

/**
 * A glob as in `.gitignore`, and with braces: one with no slash inside it matches at any depth, and a folder
 * stands for all that it holds. Git's matcher cannot be made to hang, as a regular expression can.
 *
 * @example
 * globMatcher("legacy")("src/legacy/a.js"); // true
 */
export function globMatcher(glob: string): (path: string) => boolean {
  const matchers = expandBraces(glob).flatMap((form) => {
    const named = form.replace(/\/$/, "");
    const anchored = named.includes("/") ? named.replace(/^\.?\//, "") : `**/${named}`;
    return [...(named === form ? [anchored] : []), `${anchored}/**`].map(asBytes).map(wildmatch);
  });
  return (path) => matchers.some((matches) => matches(asBytes(path)));
}

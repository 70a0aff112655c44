import { blank, type Language } from "./language.js";
import { javascript } from "./languages/javascript.js";
import { tsx, typescript } from "./languages/typescript.js";

/** A comment, or a script with its attributes and its code. An attribute's value may hold `>`, and a quoted tag is none. */
const SCRIPT =
  /<!--[^]*?(?:-->|$)|(?<!["'`])(<script(?=[\s>])(?:"[^"]*"|'[^']*'|[^"'<>])*(?<!\/)>)([^]*?)(?:<\/script\s*>|$)/g;
const NOT_CODE = /\stype=["']?(?!module|(text|application)\/(java|type)script|ts)\w/;

const scriptsIn = (text: string): RegExpExecArray[] =>
  [...text.matchAll(SCRIPT)].filter(([, tag]) => tag !== undefined && !NOT_CODE.test(tag));

function blankMarkup(text: string): string {
  let kept = "";
  for (const { index, 1: tag, 2: code } of scriptsIn(text)) {
    kept += blank(text.slice(kept.length, index + tag!.length)) + code;
  }
  return kept + blank(text.slice(kept.length));
}

/** A kind of file that is markup around scripts. Only the scripts are parsed, each at its place in the file. */
export function componentLanguage(name: string, extensions: string): Language {
  const around = (script: Language): Language => ({
    ...script,
    name,
    extensions,
    isComponent: true,
    fallback: undefined,
    prepare: blankMarkup,
  });
  const [typed, typedWithJsx] = [around(typescript), around(tsx)];
  return {
    ...around(javascript),
    dialect(text) {
      const tags = scriptsIn(text)
        .map(([, tag]) => tag)
        .join("");
      if (/\slang=["']?tsx/.test(tags)) return typedWithJsx;
      return /\slang=["']?(ts|typescript)\b/.test(tags) ? typed : undefined;
    },
  };
}

import { createRequire } from "node:module";
import { InputError } from "../../base/errors.js";

export type Attributes = Partial<Record<string, string>>;

/** Each is given the name of an element and of its parent. */
export type Visitor = {
  readonly open: (name: string, parent: string | undefined, attributes: () => Attributes) => void;
  readonly text?: (name: string | undefined, text: string) => void;
};

type Decode = (text: string) => string;

/** The part of saxen that is used. It has no types of its own. */
type Parser = {
  on(event: "openTag", handle: (name: string, attributes: () => Attributes, decode: Decode) => void): void;
  on(event: "text", handle: (text: string, decode: Decode) => void): void;
  on(event: "cdata", handle: (text: string) => void): void;
  on(event: "closeTag" | "error", handle: () => void): void;
  parse(text: string): unknown;
};

/** Visits a document without building it. Nothing that its DOCTYPE declares is fetched or expanded. */
export function visitXml(xml: string, path: string, { open, text }: Visitor): void {
  const parser = new (createRequire(import.meta.url)("saxen") as { Parser: new () => Parser }).Parser();
  const refuse = (): never => {
    throw new InputError(`${path} is not whole XML. Was it cut short?`);
  };
  const stack: string[] = [];
  parser.on("openTag", (name, raw, decode) => {
    open(name, stack.at(-1), () => {
      const attributes = raw();
      for (const key in attributes) attributes[key] = decode(attributes[key]!);
      return attributes;
    });
    stack.push(name);
  });
  parser.on("closeTag", () => stack.pop());
  if (text) {
    parser.on("text", (raw, decode) => text(stack.at(-1), decode(raw)));
    parser.on("cdata", (raw) => text(stack.at(-1), raw));
  }
  parser.on("error", refuse);
  parser.parse(xml);
  if (stack.length > 0) refuse();
}

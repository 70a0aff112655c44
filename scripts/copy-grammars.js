// The grammars are development dependencies, so that installing faultcast runs none of their scripts.
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { sourceEndings } from "./source-endings.js";

const PREBUILT = "node_modules/@vscode/tree-sitter-wasm";

/** The grammars that come from another package. */
const ELSEWHERE = {
  c: "node_modules/tree-sitter-c",
  kotlin: "node_modules/@tree-sitter-grammars/tree-sitter-kotlin",
  scala: "node_modules/tree-sitter-scala",
  swift: "node_modules/@repomix/tree-sitter-wasms/out",
};

/** Each grammar's copyright line. The packages that prebuild most of them leave these out. */
const COPYRIGHTS = {
  c: "2014 Max Brunsfeld",
  "c-sharp": "2014-2023 Max Brunsfeld, Damien Guard, Amaan Qureshi, and contributors.",
  cpp: "2014 Max Brunsfeld",
  go: "2014 Max Brunsfeld",
  java: "2017 Ayman Nadeem",
  javascript: "2014 Max Brunsfeld",
  kotlin: "2024 Amaan Qureshi",
  php: "2017 Josh Vera, GitHub; 2019 Max Brunsfeld, Amaan Qureshi, Christian Frøystad, Caleb White",
  python: "2016 Max Brunsfeld",
  ruby: "2016 Rob Rix",
  rust: "2017 Maxim Sokolov",
  scala: "2018 Max Brunsfeld and GitHub",
  swift: "2021 alex-pinkus",
  tsx: "2017 Max Brunsfeld",
  typescript: "2017 Max Brunsfeld",
};

export function copyGrammars(folder) {
  mkdirSync(folder);
  for (const name of Object.keys(COPYRIGHTS)) {
    const source = ELSEWHERE[name] ?? join(PREBUILT, "wasm");
    copyFileSync(join(source, `tree-sitter-${name}.wasm`), join(folder, `${name}.wasm`));
  }
  writeFileSync(join(folder, "endings.json"), JSON.stringify(sourceEndings()));
  const notice = [
    "These are grammars for https://github.com/tree-sitter, each under the MIT licence below.\n",
    ...Object.entries(COPYRIGHTS).map(([name, holder]) => `${name}.wasm: Copyright (c) ${holder}`),
    `\nAll but ${Object.keys(ELSEWHERE).join(", ")} were compiled for @vscode/tree-sitter-wasm:\n`,
    readFileSync(join(PREBUILT, "LICENSE"), "utf8"),
    "endings.json is drawn from GitHub's Linguist.\n",
    readFileSync("node_modules/linguist-languages/ThirdPartyNoticeText.txt", "utf8"),
  ];
  writeFileSync(join(folder, "LICENSE"), notice.join("\n"));
}

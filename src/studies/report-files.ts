import { COMPARED } from "../measures/catalogue.js";

const MEASURE = `(${COMPARED.join("|")})`;

/** The names of the tables and the figures that each study's report can have, whatever its result. */
const NAMES: Readonly<Record<string, { readonly tables: string; readonly figures: string }>> = {
  evaluate: {
    tables: `results|summary|measures|uncertainty|files|effort(-per-line)?|effort-in-bugs|importance|auc-targets|${MEASURE}-(standings|tests)`,
    figures: `effort|importance|auc-(targets|pairs)|${MEASURE}-(boxes|ranks)`,
  },
  "tca-hybrid": {
    tables: "files|effects|(table([1346]|[25][ab])|square(-pairs)?)(-beside-paper)?",
    figures: "square|figure[2-6]",
  },
  "tcsboost-hs": {
    tables: "files|(table[589]|medians|tests)(-beside-paper)?",
    figures: "figure3|g-mean|search",
  },
};

/** Whether a study's report may write a file of this name. It is asked before there is a result. */
export function isReportFile(study: string, name: string): boolean {
  const { tables = "", figures = "" } = NAMES[study] ?? {};
  return new RegExp(String.raw`^(report\.html|(${tables})\.(csv|tex)|(${figures})\.svg)$`).test(name);
}

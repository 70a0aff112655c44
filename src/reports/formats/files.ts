import { drawFigure, WIDE } from "../charts/draw.js";
import { figuresInStep } from "../charts/tones.js";
import type { Block, Report } from "../report.js";
import { csvTable } from "./csv.js";
import { htmlPage } from "./html.js";
import { latexTable } from "./latex.js";

type File = readonly [name: string, text: string];

function filesOf(block: Block): File[] {
  switch (block.type) {
    case "paragraph":
      return [];
    case "explorer":
      return filesOf(block.fallback);
    case "figure":
      return [[`${block.name}.svg`, `${drawFigure(block, WIDE)}\n`]];
    case "table":
      return [
        [`${block.name}.csv`, csvTable(block)],
        [`${block.name}.tex`, latexTable(block)],
        ...(block.remarks ? filesOf(block.remarks.table) : []),
      ];
  }
}

export async function reportFiles(report: Report): Promise<File[]> {
  return [
    ["report.html", await htmlPage(report)],
    ...figuresInStep(report.sections).flatMap(({ blocks }) => blocks.flatMap(filesOf)),
  ];
}

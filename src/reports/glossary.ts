// The terms that reports use. A page explains each one under every finding, table and figure that it appears in.

export type Term = { readonly name: string; readonly meaning: string };

/** A name, its meaning and, where the name alone would match too much or too little, how to spot it. */
type Entry = readonly [name: string, meaning: string, spotted?: RegExp];

const RANKINGS: readonly Entry[] = [
  ["rank", "The place in the list. Rank 1 is the first to review.", /^Rank$/],
  ["score", "Higher is riskier. It gives the order, and is not the chance of a defect.", /^Score$/],
  ["module", "One row of the table: a file, a class or a function.", /^Modules?$|\bof [\d,]+ modules/],
  [
    "flagged",
    "Marked for review by the method's own threshold, or by the budget or cost ratio if one was given.",
    /\bflag(ged|s)\b/i,
  ],
  ["in budget", "It is among the code that fits in the share of lines given with --budget.", /^In budget/],
  ["McCabe", "Cyclomatic complexity: one, plus one for each branch in the code."],
  ["edits", "The commits that changed the code, in the 365 days before the scanned commit.", /^Edits, 365/],
  [
    "fixes",
    "Commits that repair a bug, going by their messages or by the given bug ids.",
    /\bFixes\b|\blater fixes\b/,
  ],
  [
    "touches",
    "Pairs of a fix and a function that it changed. A fix to three functions is three touches.",
    /\btouches\b/i,
  ],
  ["tested", "The share of the executable lines that ran, going by the coverage report.", /^Tested$/],
  ["(top level)", "A file's code outside its functions. Its lines need not be one run.", /\(top level\)/],
  ["calibrated risk", "The chance of a defect, fitted to the known rows.", /calibrated risk/i],
  [
    "verdict",
    "Defective or clean where the other label is ruled out at the given confidence, and else unsure.",
    /^Verdict$|\bverdicts\b/,
  ],
  ["known rows", "Modules of the target whose labels were given with --known.", /\bknown rows?\b/],
];

const BASELINES: readonly Entry[] = [
  [
    "size",
    "The baseline that reads the largest first. A method is worth having only if it beats this.",
    /^size\b|\b(by|for|of|than|Minus) size\b/,
  ],
  ["manual-up", "The baseline that reads the smallest first."],
  ["chance", "What a random order finds on average.", /^(chance|random)$/],
  ["hotspot", "The baseline that orders files by their edits times their complexity."],
  ["bugspots", "The baseline that puts files with many recent fixes first."],
  ["edits per line", "The baseline that divides a function's recent edits by its length."],
];

const MEASURES: readonly Entry[] = [
  [
    "AUC",
    "The chance that a defective module ranks above a clean one. 0.5 is a coin toss, and 1 is perfect.",
  ],
  ["precision", "The share of the flagged modules that are defective.", /(?<!average )\bprecision\b/i],
  [
    "average precision",
    "The share of defective modules down to each defective one, averaged. A random order gets about the defect rate.",
    /average precision/i,
  ],
  ["PD", "Probability of detection, or recall: the share of the defective modules that are flagged."],
  ["PF", "Probability of a false alarm: the share of the clean modules that are flagged. Lower is better."],
  ["F1", "The harmonic mean of precision and PD, from 0 to 1."],
  ["MCC", "Matthews' correlation between the flags and the labels. 0 is chance, and 1 is perfect."],
  ["G-mean", "The geometric mean of PD and 1 − PF, from 0 to 1."],
  ["WG-mean", "G-mean with more weight on PD."],
  ["G-measure", "The harmonic mean of PD and 1 − PF, from 0 to 1."],
  ["Balance", "How near PD and PF lie to the ideal of 1 and 0. 1 is perfect."],
  [
    "Popt",
    "How quickly an order finds defects for the lines read. 1 is the best order, 0 the worst and 0.5 about chance.",
  ],
  ["Recall at 20%", "The share of the defective modules found once a fifth of the lines are read."],
  [
    "Opened at 20%",
    "The share of all modules opened to read a fifth of the lines. Lower is less work.",
    /opened at 20%/i,
  ],
  [
    "bug counts",
    "Measures that count bugs give a module with three bugs three times the weight.",
    /\bin bugs\b|^Bugs found/,
  ],
  ["Initial false alarms", "The clean modules that come before the first defective one."],
  ["Brier score", "The mean squared gap between the predicted chance and the label. 0 is perfect."],
  [
    "calibration error",
    "The mean gap between the predicted chance and the real share of defects. 0 is perfect.",
    /calibration error/i,
  ],
  ["Cost per module", "False alarms, plus missed defects times the cost ratio, for each module."],
  ["Coverage", "The share of the modules whose verdict allows their true label.", /^Coverage\b/],
  ["unsure", "A verdict that rules out neither label."],
];

const STATISTICS: readonly Entry[] = [
  [
    "95% interval",
    "The range that the true value probably lies in, given how little data there is.",
    /95% (from|interval)/,
  ],
  [
    "p",
    "How often chance alone would give a gap this large. Under 0.05 is usually taken as real.",
    /^p$|\bp [=<] /,
  ],
  ["Holm's p", "A p that is raised to allow for the number of comparisons.", /Holm/],
  ["Nemenyi's p", "The p of the gap between two mean ranks, allowing for every pair of methods.", /Nemenyi/],
  ["Friedman's test", "Asks whether the methods' ranks over the targets differ at all.", /Friedman/],
  [
    "Wilcoxon's test",
    "Asks whether one method beats another over paired results. W is its statistic.",
    /Wilcoxon|^W$/,
  ],
  ["mean rank", "A method's place on each target, averaged. 1 is the best.", /mean rank/i],
  [
    "critical difference",
    "The least gap between two mean ranks that chance is unlikely to give.",
    /critical.difference/i,
  ],
  [
    "group",
    "Those in one group differ too little to be told apart. Group 1 is the highest.",
    /^(ESD g|G)roup$/,
  ],
  ["Rank-biserial r", "How one-sided the paired differences are, from −1 to 1."],
  ["A12", "The chance that a result of the first method exceeds one of the second. 0.5 is no difference."],
  ["Cliff's delta", "A12 on a scale from −1 to 1, where 0 is no difference."],
  ["deviation", "The standard deviation: how far the results lie from their mean.", /^Deviation$/],
];

const DATA: readonly Entry[] = [
  [
    "source and target",
    "A method learns from the sources' labels, and ranks the target.",
    /^(Source|Target)$/,
  ],
  ["rate", "The share of the rows that are defective.", /^Rate$/],
  ["Conflicting rows", "Rows with the same metrics as another, but a different label."],
  ["TCA", "Transfer component analysis: it maps two projects' metrics to a space in which they look alike."],
  ["MMD", "Maximum mean discrepancy: how unlike two projects' metrics are. 0 is alike."],
  ["SMOTE", "Makes up defective rows between real ones, to even out the two classes."],
];

/** The terms that appear in some texts, in the glossary's order. */
export function termsIn(texts: readonly (string | undefined)[]): Term[] {
  return [RANKINGS, BASELINES, MEASURES, STATISTICS, DATA]
    .flat()
    .filter(([name, , spotted = new RegExp(`(?<![\\w-])${name}(?![\\w-])`)]) =>
      texts.some((text) => spotted.test(text ?? "")),
    )
    .map(([name, meaning]) => ({ name, meaning }));
}

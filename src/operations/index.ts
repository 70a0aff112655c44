const listed = <Load>(summary: string, load: Load): { summary: string; load: Load } => ({ summary, load });

/** Every command, in the order of --help. Each loads when it is used, which keeps the start quick. */
export const OPERATIONS = {
  predict: listed("rank a project's modules, learning from other projects", () => import("./predict.js")),
  train: listed("learn from labelled projects, and save the model", () => import("./train.js")),
  evaluate: listed("compare methods on labelled projects, under one protocol", () => import("./evaluate.js")),
  reproduce: listed(
    "rerun a paper's experiments, with its figures beside ours",
    () => import("./reproduce.js"),
  ),
  scan: listed("rank the functions of a git repository, to review and test first", () => import("./scan.js")),
  explain: listed(
    "show why a function or a file has its rank, and its history",
    () => import("./explain.js"),
  ),
  review: listed(
    "list what a change touches, riskiest first, and what it may have missed",
    () => import("./review.js"),
  ),
  backtest: listed(
    "check how well scan would have done on a repository a year ago",
    () => import("./backtest.js"),
  ),
  mine: listed("turn repositories into labelled tables to learn from", () => import("./mine.js")),
  inspect: listed("show how tables are read, and what is wrong with them", () => import("./inspect.js")),
  methods: listed("list the methods, with their papers and settings", () => import("./methods.js")),
  data: listed("list public defect data, or download a family of it", () => import("./data.js")),
  worker: listed("run the tasks that other machines send through Redis", () => import("./worker.js")),
};

/**
 * The names that one McCabe, Halstead or line metric has in the PROMISE, MDP and SOFTLAB files, in that
 * order. Letter case and punctuation play no part, so names that differ only in those need no entry.
 */
export const SYNONYMS: readonly (readonly string[])[] = [
  ["locCodeAndComment", "lOCodeAndComment", "code_and_comment_loc"],
  ["loc", "LOC_TOTAL", "total_loc"],
  ["lOCode", "LOC_EXECUTABLE", "executable_loc"],
  ["lOComment", "LOC_COMMENTS", "comment_loc"],
  ["lOBlank", "LOC_BLANK", "blank_loc"],
  ["v(g)", "CYCLOMATIC_COMPLEXITY"],
  ["ev(g)", "ESSENTIAL_COMPLEXITY"],
  ["iv(g)", "DESIGN_COMPLEXITY"],
  ["NORMALIZED_CYLOMATIC_COMPLEXITY", "normalized_cyclomatic_complexity"],
  ["PARAMETER_COUNT", "formal_parameters"],
  ["n", "HALSTEAD_LENGTH"],
  ["v", "HALSTEAD_VOLUME"],
  ["l", "HALSTEAD_LEVEL"],
  ["d", "HALSTEAD_DIFFICULTY"],
  ["i", "HALSTEAD_CONTENT"],
  ["e", "HALSTEAD_EFFORT"],
  ["b", "HALSTEAD_ERROR_EST", "halstead_error"],
  ["t", "HALSTEAD_PROG_TIME", "halstead_time"],
  ["uniq_Op", "NUM_UNIQUE_OPERATORS", "unique_operators"],
  ["uniq_Opnd", "NUM_UNIQUE_OPERANDS", "unique_operands"],
  ["total_Op", "NUM_OPERATORS", "total_operators"],
  ["total_Opnd", "NUM_OPERANDS", "total_operands"],
];

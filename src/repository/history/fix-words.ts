/** The words by which `fixes.ts` judges a message. Each list is a pattern whose alternatives are split by white space. */

/** In a list, `_` stands for a space or a hyphen. */
const either = (list: string): string => `(?:${list.trim().split(/\s+/).join("|").replaceAll("_", "[ -]")})`;

/** Whole words, and no part of a name such as `fix.py`, `bug_list` or `--fix`. */
const words = (list: string): RegExp =>
  new RegExp(String.raw`(?<!\w|--|\w\.|//)${either(list)}(?!\w|/[\w/]+\.[a-z]|\.[a-z]{1,4}\b|\(\))`, "i");

const opening = (list: string): RegExp => new RegExp(String.raw`^\W*${either(list)}(?![\w-])`, "i");

export const FIX_VERB: RegExp = words(String.raw`
  (?:bug|hot|quick)?_?fix(?:e[sd]|ing|ups?(?!!))?(?<!\b(?:an?|the|to|into|with|use)\sfixed)(?!_(?:size|width|point|length|height|me)\b)
  repair(?:s|ed|ing)? unbreak
`);

/** What went wrong, or the mending of it. */
export const FAULT: RegExp = words(String.raw`
  bugs?(?!_(?:report|track|templ|list|count|label|icon|page|form|filter|bount)) buggy crash(?:e[sd]|ing)?(?!_(?:report|log|dump|handl)) (?<!(?:linear|logistic)\s)regressions?(?!_(?:test|suite|model))
  seg_?faults? segmentation_fault deadlock(?:s|ed)? race_conditions? data_race races? leak(?:s|ed|ing)? memleaks?
  use_after_free double_free npes? null_?pointer\w* null_(?:deref\w*|checks?) (?:against|for|on|handle|returns)_null (?:buffer|stack|integer|heap)_over(?:flow|run)s? underflow unhandled uncaught lockups? mismatch(?:ed)?
  out_of_bounds (?:bounds?|length)_check\w* off_by_one infinite_(?:loop|recursion) division_by_zero uninitiali[sz]ed corrupt(?:ed|ion|s)? hangs? CVE-\d+
  incorrect(?:ly)? wrong(?:ly)? erroneous(?:ly)? mistakenly accidental(?:ly)? broken? breakage proper(?:ly)?
  correct(?:ly|ed|s|ing|ions?)? (?<!(?:remove|drop)\w?\s(?:\S+\s){0,3})work_?around oops missing forgot(?:ten)? stuck xss
`);

/** No change of wording mends this, so it outweighs a cosmetic word beside it, as in "Fix readme renderer crash". */
export const GRAVE_FAULT: RegExp = words(String.raw`
  crash(?:e[sd]|ing)?(?!_(?:report|log|dump|handl)) seg_?faults? deadlocks? race_conditions? leaks? npes? null_?pointer\w*
  (?:buffer|stack|integer|heap)_overflows? infinite_(?:loop|recursion) hangs?
`);

/** The purpose that follows another verb, as in "Add a check to prevent…". */
export const TO_PREVENT: RegExp = words("to_(?:prevent|avoid)");

/** Titles that describe a symptom, as those copied from a tracker do, or a guard against one. */
export const SYMPTOM: RegExp = words(String.raw`
  (?:does|did|wo|ca|should)_?n[o']?t cannot unable_to not_(?:work\w*|being) fails failures? (?:gets?|is|are)_(?:lost|ignored)
  breaks bad bogus spurious unexpected(?:ly)? inadvertent(?:ly)? unintend\w+ missed mistakes? panics throws (?:guard|protect)\w*_against
  (?:problems?|issues?)_(?:with|where|when|in) actually_work\w*
  (?:prevent|avoid|guard)\w*\s(?:\S+\s){0,3}\w*(?:error|exception|panic|overflow|problem|conflict)s?
  (?:re)?solve[sd]?\s(?:\S+\s){0,2}(?:issues?|problems?|errors?)
`);

/** In a body, where much else is said, only these count. */
export const FIX_IN_BODY: RegExp = words(String.raw`
  (?:bug|hot)?fix(?:es|ing)?(?!_(?:size|width|point|length|height|me)\b) (?<=^\W{0,4})fixed
  (?:caus|lead|result)\w{0,3}\s(?:\S+\s){0,3}\w*(?:error|exception|panic|failure|problem)s? the_problem_(?:is|was)
  (?:a|the|this)_bug crash(?:e[sd]|ing)? regression(?!_test) seg_?faults? deadlocks? race_condition memory_leak npe null_?pointer\w*
  incorrect(?:ly)? wrong(?:ly)? erroneous(?:ly)? broken? correctly fails
`);

/** Each of these is weak in a body, but several together tell of something that went wrong. */
export const SIGNS_OF_TROUBLE: readonly RegExp[] = [
  ...[
    "errors?",
    "problems?",
    "issues?",
    String.raw`fail\w*`,
    String.raw`caus\w+ leads?_to result(?:s|ed|ing)_in`,
  ].map(words),
  FIX_VERB,
  FAULT,
  SYMPTOM,
];

/** Where these stand, a word such as "wrong" or "missing" is about what is told to people. */
export const ABOUT_WORDING: RegExp = words(
  "documentation ^help(?=:) (?:better|clearer)_(?:error_)?messages? errmsg",
);

/** Tidying, of which a body often says that it "fixes" something. */
export const TIDYING: RegExp = words(
  String.raw`clean_?up refactor\w* renam\w+ simplif\w+ unused unnecessary style`,
);

/** A fix or a fault in the other languages that commits are most written in. */
export const FOREIGN_FIX: RegExp = new RegExp(
  [
    "修复|修復|修正|解决.{0,30}(?:问题|错误|异常)|崩溃|空指针", // Chinese
    "不具合|バグ|クラッシュ", // Japanese, which also has 修正
    "버그|(?:오류|에러|문제).{0,6}(?:수정|해결)", // Korean, whose 수정 alone is any change
    String.raw`(?<!\p{L})${either(String.raw`
      (?:ис|по|ви)прав[иль]\p{L}* (?:по|за|баг|хот)?фикс(?:ы|ил\p{L}*)? почин\p{L}+ баг(?:а|и|ов)? устран\p{L}+
      corrig\p{L}+ correg\p{L}+ correcci[oó]n\p{L}* corre[cç][aã]o corre[cç][oõ]es arregl\p{L}+ consert\p{L}+ solucion(?:a|ad[oa]|ar)
      correctifs? répar\p{L}+ corrett[oi] correzion[ei] risolt[oa]
      behoben beheben?t? fehlerbehebung\p{L}* korrigiert korriger\p{L}+ korrektur\p{L}* gefixt repariert opgelost
      napraw\p{L}* poprawk\p{L}+ oprav(?:a|en\p{L}*) düzelt\p{L}+ (?:mem)?perbaik\p{L}+ sửa_lỗi
    `)}(?!\p{L})`,
  ].join("|"),
  "iu",
);

/** The gitmojis for a bug, a hotfix, a small fix and a security fix. */
export const FIX_EMOJI: RegExp =
  /🐛|🐞|🚑|🩹|🔒|:(?:bug|beetle|lady_beetle|ambulance|adhesive_bandage|lock):/u;

/** Those for features, docs, tests, refactoring, style, typos, warnings, CI, releases and upgrades. */
export const OTHER_EMOJI: RegExp =
  /^(?:✨|📝|✅|♻|🎨|✏|🚨|💚|👷|🔖|⬆|:(?:sparkles|memo|white_check_mark|recycle|art|pencil2|rotating_light|green_heart|construction_worker|bookmark|arrow_up):)/u;

/** Kinds of work that a title can announce, as in `docs:` or `[test]`. */
export const OTHER_KIND: RegExp = new RegExp(
  `^${either(`
    feat(?:ure)? enh(?:ancement)? docs? documentation readme changelog tests? testing tst specs? e2e chore maint ci build bld
    style sty lint refactor(?:ing)? cleanup perf deps(?:-dev)? release revert typos?
  `)}$`,
  "i",
);

/** Scopes that make even an explicit fix cosmetic, as in `fix(docs):`. */
export const COSMETIC_SCOPE: RegExp = /^(?:docs?|readme|changelog|tests?|e2e|ci|lint|deps(?:-dev)?|typos?)$/i;

/** Words that say nothing of what was fixed, as in "fix: failing tests". */
export const FILLER: RegExp =
  /^(?:(?:fix\w*|correct|update|resolve|the|an?|some|more|minor|failing|broken|flaky|unit) )+/i;

export const NOT_A_CHANGE: RegExp =
  /^\W*(?:(?:revert|reapply|bump)(?![^\x22']* to fix )|(?:prepare |preparing )?(?:for )?(?:release|version)(?: notes| version)?:? v?\d)/i;

/** People close feature requests with "Fixes #123" too, and a feature can be about bugs. */
export const OTHER_WORK: RegExp = opening(`
  add(?:s|ed|ing)? implement(?:s|ed|ing)? introduc(?:e[sd]?|ing) support new creat(?:e[sd]?|ing) deprecat(?:e[sd]?|ing) document(?:s|ed|ing)?
  refactor(?:s|ed|ing)? renam(?:e[sd]?|ing) mov(?:e[sd]?|ing) clean(?:ed)?_?up tidy simplif(?:y|ie[sd]) upgrad(?:e[sd]?|ing) initial tests? breaking_change
  feature
`);

/** These make a title cosmetic wherever they stand. */
export const COSMETIC: RegExp = words(String.raw`
  typos? spelling misspell\w* grammar wording (?:[ej]s|ts|py|cpp|go)?lint(?:s|er|ing)? jshint flake8 pep_?8 clippy rubocop checkstyle mypy
  readme(?:\.\w+)? changelog(?:\.\w+)? java_?docs? docstrings? flaky code_?style coding_style
  checkpatch findbugs cocci\w* camel_?case docblocks? doctests? kernel-doc (?:dead|broken)_links? unused_(?:import|variable|include)s? (?<=-)W(?:all|error|shadow|unused|sign|format|conversion)
`);
export const FOREIGN_COSMETIC: RegExp =
  /错别字|拼写|文档|注释|誤字|タイポ|コメント|ドキュメント|오타|опечат|tippfehler|ortogr[aá]f|orthographe|literówk/iu;

/** These are cosmetic only as what was fixed: in "Fix the comments", but not in "Fix the comments endpoint". */
export const COSMETIC_OBJECT: RegExp = new RegExp(
  String.raw`\b${either(String.raw`
    (?:unit)?tests?(?:_?cases?)? specs? docs? documentation comments? warnings? formatting white_?spaces? indent(?:ation)? spacing line_endings
    help expectations? descriptions? translations? annotations? lint(?:er|ing)? readme changelog
    style build ci travis deps examples? licen[sc]e copyright (?:merge_)?conflicts? merge
  `)}(?: (?:fail\w+|errors?|issues?|problems?|again|fix\w*))?$`,
  "i",
);

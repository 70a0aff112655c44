/** The end of a Java path is its package, which may well be `com/example`. */
const ANYWHERE =
  /(?<!(^|\/)(com|org|java)\/.*)(^|[/._-])(examples?|demos?|bench(es|marks?)?|playgrounds?|fuzz(ers?|ing)?|migrations|db\/migrate|buildSrc|build-logic|xtask)\//i;

/** Inside a product's own source, these are the names of features. */
const OUTSIDE_SOURCE =
  /(?<!(^|\/)(src|lib|app|pkg|internal|com|org|java)(\/.*)?)(^|[/.])(samples?|docs?|scripts|tools|tooling)\//i;

const AT_THE_TOP = /^(script|hack|ci|packaging|website|documentation)\//i;

const BUILD_FILE =
  /(^|\/)(\.[^/]+\/|(setup|noxfile|manage)\.py$|build\.rs$|(gulp|grunt)file\.|[^/]*(\.conf(ig)?|\.\w*rc)\.[cm]?[jt]s$|[^/]*\.rake$)/i;

/** Whether a file is an example, a benchmark, a migration, a script or part of the build: code that does not ship. */
export const isPeripheral = (path: string): boolean =>
  [ANYWHERE, OUTSIDE_SOURCE, AT_THE_TOP, BUILD_FILE].some((pattern) => pattern.test(path));

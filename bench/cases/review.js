import { execFileSync } from "node:child_process";
import { appendFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { generatedRepository } from "../generated-repository.js";
import { figure, scratchFolder, timeFaultcast } from "../harness.js";

export default function* () {
  const repo = generatedRepository({ lines: 100_000, commits: 1500 });
  const identity = ["-c", "user.name=Bench", "-c", "user.email=bench@example.com"];
  // A day after the generated history ends, so that the two years before HEAD still hold it.
  const date = `${1.5e9 + 1001 * 86_400} +0000`;
  const env = { ...process.env, GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date };
  const git = (...args) => execFileSync("git", [...identity, ...args], { cwd: repo, env, encoding: "utf8" });
  const cache = join(scratchFolder(), "cache");
  const run = (args, before, runs) =>
    timeFaultcast(args, { env: { FAULTCAST_CACHE: cache }, before, runs }).seconds;
  const empty = () => rmSync(cache, { recursive: true, force: true });

  const scan = run(["scan", repo], empty, 3);
  const range = run(["review", repo, "--commits", "HEAD~1000..HEAD"], empty, 3);
  yield figure("A first scan of 100,000 lines", scan, "s");
  yield figure("A first review of 1,000 commits", range, "s");
  yield figure("Its time over the scan's", range / scan, "×", { atMost: 3 });

  const paths = git("ls-files", "*.py").split("\n");
  let edits = 0;
  /** Commits what was staged, which gives a new HEAD, and stages a new function in each of three files. */
  const commitAndStage = () => {
    git("commit", "--quiet", "--allow-empty", "--message=Go on");
    for (let i = 0; i < 3; i++, edits++)
      appendFileSync(
        join(repo, paths[edits]),
        `\n\ndef added_${edits}(x):\n    return x if x else ${edits}\n`,
      );
    git("add", "--update");
  };
  const staged = ["review", repo, "--staged"];
  run(staged, commitAndStage, 1);
  yield figure("review --staged, with a warm cache and a new HEAD", run(staged, commitAndStage, 5), "s", {
    atMost: 1,
  });
}

// What ten times the commits cost a first scan, and what a million lines do.
import { generatedHistory } from "../generated-history.js";
import { generatedRepository } from "../generated-repository.js";
import { figure } from "../harness.js";
import { timeScans } from "../time-scan.js";

export default function* () {
  const [short, long] = [2000, 20_000].map((commits) => timeScans(generatedHistory(commits), 1).first);
  yield figure("A first scan of 20,000 commits", long.seconds, "s");
  yield figure("Its peak memory", long.megabytes, "MB", { atMost: 1000 });
  yield figure("Its time over that of 2,000 commits", long.seconds / short.seconds, "×", { atMost: 13 });
  yield figure("Its memory over that of 2,000 commits", long.megabytes / short.megabytes, "×", {
    atMost: 13,
  });

  const large = timeScans(generatedRepository({ lines: 1_000_000, commits: 5000 }), 1).first;
  yield figure("A first scan of a million lines and 5,000 commits", large.seconds, "s");
  yield figure("Its peak memory", large.megabytes, "MB", { atMost: 1000 });
}

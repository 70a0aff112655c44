// `evaluate FOLDER` against scikit-learn's logistic regression on ranks, one project left out: whole processes.
// faultcast also checks the files for leaks and shared rows, and runs the size baseline, more measures and the tests.
import { checkoutPath, figure, inTurns, sharedPath, timeFaultcast, timePeer } from "../harness.js";
import { jiraFolder } from "../jira.js";

function* compare(table, folder, label, dropped) {
  const name = `Default study, ${table}`;
  const args = [checkoutPath("bench", "peers", "default_sklearn.py"), folder, label, ...dropped];
  const [ours, ...peers] = inTurns(
    () => timeFaultcast(["evaluate", folder, "--label", label, "--format", "json"]),
    ...["1", "2"].map((threads) => () => timePeer("python", args, { env: { OMP_NUM_THREADS: threads } })),
  );
  // The peer gets whichever number of threads suits it.
  const [peer] = peers.sort((a, b) => a.seconds - b.seconds);
  yield figure(`${name}: faultcast`, ours.seconds, "s");
  yield figure(`${name}: peak memory`, ours.megabytes, "MB", { atMost: 1024 });
  yield figure(`${name}: scikit-learn`, peer.seconds, "s");
  yield figure(`${name}: speed against scikit-learn`, peer.seconds / ours.seconds, "times", { atLeast: 2 });
  yield figure(`${name}: scikit-learn's AUC`, Number(peer.stdout), "");
  yield figure(`${name}: faultcast's AUC`, JSON.parse(ours.stdout).summary[0].auc, "");
}

export default function* () {
  yield* compare("Jureczko", sharedPath("data", "jureczko"), "bug", ["version"]);
  yield* compare("JIRA", jiraFolder(), "RealBugCount", ["RealBug", "HeuBug", "HeuBugCount"]);
}

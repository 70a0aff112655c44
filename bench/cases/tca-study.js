// The pooled study of the TCA paper: 20 pairs, five folds each. The peer also fits a plain logistic model and
// measures MMD, under 1% of its time; faultcast also runs the size baseline, more measures and the tests.
import { besidePeer } from "../beside-peer.js";
import { figure, sharedPath, timeFaultcast } from "../harness.js";

const NAME = "TCA study";

export default function* () {
  const data = sharedPath("data", "nasa-paper");
  const study = [data, "--protocol", "pairs-pooled", "--method", "tca-hybrid"];
  const { ours, theirs } = yield* besidePeer(NAME, {
    ours: study,
    script: "tca_hybrid_sklearn.py",
    theirs: [data, "--protocol", "pooled", "--align", "tca"],
    goal: 30,
  });
  yield figure(`${NAME}: gap in mean AUC`, Math.abs(ours.summary[0].auc - theirs.mean.auc), "AUC", {
    atMost: 0.02,
  });

  // Tells a thread's fixed cost of warming up from any cost of sharing the work.
  const repeated = (jobs) => timeFaultcast(["evaluate", ...study, "--repeats", "5", "--jobs", jobs]).seconds;
  yield figure(`${NAME}, five repeats: two threads against one`, repeated("1") / repeated("2"), "times");
}

// TCSBoost.HS on Ryu and Baik's 15 targets, 30 repeats each.
import { besidePeer } from "../beside-peer.js";
import { figure, sharedPath } from "../harness.js";

const NAME = "TCSBoost.HS study";
const PROJECTS = `ant-1.3 arc camel-1.0 e-learning jedit-3.2 log4j-1.0 lucene-2.0 poi-1.5 prop-6 redaktor
  synapse-1.0 systemdata tomcat xalan-2.4 xerces-init`.split(/\s+/);

export default function* () {
  const files = PROJECTS.map((name) => sharedPath("data", "jureczko", `${name}.csv`));
  const { ours, theirs } = yield* besidePeer(NAME, {
    ours: [...files, "--method", "tcsboost-hs", "--repeats", "30"],
    script: "tcsboost_numpy.py",
    theirs: [sharedPath("data", "jureczko"), "--method", "hs", "--repeats", "30"],
    goal: 4,
    threadsGoal: 1.7,
  });
  const runs = Object.values(theirs.runs).flat();
  const theirAuc = runs.reduce((total, { auc }) => total + auc, 0) / runs.length;
  yield figure(`${NAME}: gap in mean AUC`, Math.abs(ours.summary[0].auc - theirAuc), "AUC", { atMost: 0.02 });
}

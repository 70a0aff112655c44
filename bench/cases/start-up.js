import { pathToFileURL } from "node:url";
import { checkoutPath, figure, timeFaultcast, timeNode } from "../harness.js";

export default function* () {
  const options = { runs: 15 };
  const library = JSON.stringify(pathToFileURL(checkoutPath("dist", "index.js")));
  const milliseconds = (name, { seconds }, target) => figure(name, 1000 * seconds, "ms", target);
  yield milliseconds("Node, doing nothing", timeNode(["-e", "0"], options));
  yield milliseconds("faultcast --help", timeFaultcast(["--help"], options), { atMost: 100 });
  yield milliseconds("faultcast scan --help", timeFaultcast(["scan", "--help"], options), { atMost: 100 });
  yield milliseconds("Importing the library", timeNode(["-e", `import(${library})`], options));
}

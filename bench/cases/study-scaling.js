// What ten times the files cost in the default `evaluate`. Each generated file is a project, and so takes one fit.
import { generateTable } from "../generate-table.js";
import { figure, scratchFolder, timeFaultcast } from "../harness.js";

function study(files) {
  const folder = scratchFolder();
  for (let seed = 0; seed < files; seed++) generateTable(folder, { rows: 1000, seed });
  const { seconds, megabytes } = timeFaultcast(["evaluate", folder, "--format", "json"], { runs: 3 });
  return { seconds, eachFit: seconds / files, megabytes };
}

export default function* () {
  const [few, many] = [study(20), study(200)];
  const name = "200 files of 1,000 rows";
  yield figure(name, many.seconds, "s");
  yield figure(`${name}: time for each fit against 20`, many.eachFit / few.eachFit, "times", { atMost: 13 });
  yield figure(`${name}: memory against 20`, many.megabytes / few.megabytes, "times", { atMost: 13 });
}

import { expect, test } from "vitest";
import { evaluate, predict } from "../../src/index.js";
import { generatedProject } from "../support/projects.js";

function withDefects(name, defects) {
  const project = generatedProject(name);
  return { ...project, labels: project.labels.map((_, i) => i < defects) };
}

const methodWith = (kind) => ({ name: "grown", steps: [{ kind }], learner: { kind: "logistic" } });
const shortages = ({ notes }) => notes.filter((note) => note.includes("fewer than the 5 neighbours"));

test.each(["smote", "borderline-smote", "adasyn"])("%s says when it lacks neighbours", async (kind) => {
  const run = (defects) =>
    predict({ source: [withDefects("a", defects)], target: generatedProject("b"), method: methodWith(kind) });
  expect(shortages(await run(1))).toHaveLength(1);
  expect(shortages(await run(5))).toHaveLength(1);
  expect(shortages(await run(6))).toHaveLength(0);
});

test("a study says so once, however many of its fits lack them", async () => {
  const paths = [withDefects("ant", 2), withDefects("bee", 3), withDefects("cat", 4)];
  const result = await evaluate({ paths, method: [methodWith("smote")], protocol: "pairs", jobs: 1 });
  expect(shortages(result)).toHaveLength(1);
});

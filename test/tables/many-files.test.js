import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { groupProjects, projectName } from "../../src/tables/group-projects.js";
import { mergeNotes } from "../../src/tables/project.js";
import { readProblem, readProjects } from "../../src/tables/read-project.js";
import { temporaryFolder } from "../support/command.js";
import { generatedProject } from "../support/projects.js";
import { saved } from "../support/table-files.js";

const CSV = "loc,wmc,bug\n10,1,0\n20,2,1\n";

function folderOf(files) {
  const folder = temporaryFolder();
  for (const [name, content] of Object.entries(files)) saved(name, content, folder);
  return folder;
}

test("a folder gives its tables in order of name, and one note names the other files", async () => {
  const others = {
    "README.md": "# Data",
    "manifest.csv": "file,project,rows\na.csv,a,2\n",
    "model.json": '{"trees":[{"a":1}],"steps":[{"b":2}]}',
    "notes.txt": "Measured in 2020,\nand again, later, in 2021",
    "study.json": '{"format":1,"seed":42}',
    "table2.csv": "method,auc\nsize,0.7\n",
  };
  const folder = folderOf({
    "b.CSV": CSV,
    "a.csv": CSV,
    "c.csv": "loc,wmc\n1,2\n",
    ".DS_Store": "",
    ...others,
  });
  mkdirSync(join(folder, "tasks"));
  const projects = await readProjects([folder]);
  expect(projects.map(({ name }) => name)).toEqual(["a", "b", "c"]);
  const [note, ...rest] = mergeNotes(projects);
  for (const name of [...Object.keys(others), "tasks/"]) expect(note).toContain(name);
  expect(rest).toEqual([]);
});

test("a damaged table in a folder is an error, and so is a folder with no table", async () => {
  await expect(readProjects([folderOf({ "a.csv": CSV, "b.csv": `${CSV}30,3` })])).rejects.toThrow(
    /b\.csv, line 4/,
  );
  await expect(readProjects([folderOf({ "README.md": "" })])).rejects.toThrow(/holds no table .* README\.md/);
});

test("a project passes through, and a file that is given twice counts once", async () => {
  const [project, folder] = [generatedProject("made"), folderOf({ "a.csv": CSV })];
  const projects = await readProjects([project, folder, join(folder, "a.csv")]);
  expect(projects).toHaveLength(2);
  expect(projects[0]).toBe(project);
  expect(projects[1].notes).toEqual([expect.stringContaining("given twice")]);
});

test("a note that many files share is given once", async () => {
  const files = ["a", "b", "c", "d", "e"].map((name) => [`${name}.csv`, "loc,bug,majorBugs\n1,1,0\n"]);
  const notes = mergeNotes(await readProjects([folderOf(Object.fromEntries(files))]));
  expect(notes).toEqual([expect.stringMatching(/a\.csv and 4 other files: left out majorBugs/)]);
});

test("an option applies to the files that have its column, and must fit one of them", async () => {
  const sources = [saved("a.csv", "loc,broke,noise\n1,yes,5\n"), saved("b.csv", CSV)];
  const inputs = { sources, target: saved("target.csv", "ticket,loc\n007,1\n") };
  const read = await readProblem(inputs, { label: "broke", id: "ticket", ignore: ["noise"] });
  expect(read.sources.map(({ labels }) => labels)).toEqual([[true], [false, true]]);
  expect(read.sources[1].notes).toEqual([expect.stringContaining("no column broke, so bug is its label")]);
  expect(read.target).toMatchObject({ ids: ["007"], labels: null, metrics: ["loc"], notes: [] });
  await expect(readProblem(inputs, { label: "brok" })).rejects.toThrow(/--label names "brok".* broke/);
  await expect(readProjects(sources, { ignore: ["nois"] })).rejects.toThrow(/--ignore names "nois"/);
});

test("dedupe drops rows with the same metrics and label, but never from a target", async () => {
  const path = saved("a.csv", "name,loc,wmc,bug\na,1,2,0\nb,1,2,0\nc,1,2,1\nd,3,?,0\n");
  const { sources, target } = await readProblem({ sources: [path], target: path }, { dedupe: true });
  expect(sources[0]).toMatchObject({
    ids: ["a", "c", "d"],
    labels: [false, true, false],
    missing: Int32Array.of(5),
  });
  expect([...sources[0].size.values]).toEqual([1, 1, 3]);
  expect(target.ids).toHaveLength(4);
});

test.each(
  Object.entries({
    "ant-1.3": "ant",
    "log4j-1.0": "log4j",
    "xerces-init": "xerces",
    "derby-10.2.1.6": "derby",
    "jruby-1.7.0.preview1": "jruby",
    "groovy-1_6_BETA_1": "groovy",
    shop_v2: "shop",
    "ant1.7": "ant",
    pbeans2: "pbeans",
    "flask-2024-01-31": "flask",
    "urllib3-2024-01-31": "urllib3",
    "e-learning": "e-learning",
    kc2: "kc2",
    ar1: "ar1",
    2020: "2020",
  }),
)("%s is a release of %s", (name, project) => {
  expect(projectName(name)).toBe(project);
});

test("a manifest settles projects and size columns", async () => {
  const folder = folderOf({ "kc1.csv": CSV, "kc3.csv": CSV, "Ant-1.csv": CSV, "ant-2.csv": CSV });
  const manifest = saved("list.csv", "File,Project,size_column\nmdp/kc1.csv,kc,wmc\nmdp\\kc3.csv,kc,\n");
  const projects = await readProjects([folder], { manifest });
  expect(projects.map(({ size }) => size.name)).toEqual(["loc", "loc", "wmc", "loc"]);
  expect(await groupProjects(projects, { manifest })).toEqual({
    groups: ["Ant", "Ant", "kc", "kc"],
    notes: [expect.stringContaining("does not list Ant-1 and ant-2")],
  });
  await expect(groupProjects(projects, { manifest: join(folder, "kc1.csv") })).rejects.toThrow(
    /is no manifest/,
  );
});

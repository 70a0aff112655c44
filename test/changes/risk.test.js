import { beforeEach, expect, test } from "vitest";
import { review } from "../../src/index.js";
import {
  CHANGE_METRICS,
  changeRecipe,
  loadChangeModel,
  scoreFeatures,
} from "../../src/ranking/change-model.js";
import { busyRepository, isolate, source, temporaryRepository } from "../support/repository.js";

beforeEach(() => void isolate());

test("the built-in model is its recipe's, reads nothing about people, and rises with lines and branches", async () => {
  const model = await loadChangeModel();
  expect(model.recipe).toEqual(changeRecipe());
  expect(model.metrics.toSorted()).toEqual(CHANGE_METRICS.toSorted());
  expect(model.metrics.filter((name) => /exp|ndev|author|test/.test(name))).toEqual([]);
  const nothing = Object.fromEntries(CHANGE_METRICS.map((name) => [name, 0]));
  for (const name of ["la", "branches_added"]) {
    const scores = scoreFeatures(
      model,
      [0, 1, 2, 50, 5000].map((value) => ({ ...nothing, [name]: value })),
    ).map(({ score }) => score);
    expect(scores).toEqual([...new Set(scores)].sort((a, b) => a - b));
  }
  expect(
    scoreFeatures(model, [{ ...nothing, la: 40, recent_fixes_rewritten: 1, chore: 1 }])[0].reasons,
  ).toEqual(["adds or edits 40 lines", "rewrites lines of 1 earlier fix"]);
});

test("a commit's score owes nothing to later commits, to the range, or to tests", async () => {
  const { root: repo, commit, git } = busyRepository();
  const hash = git("rev-parse", "HEAD");
  const scores = async (commits) =>
    new Map((await review({ repo, commits })).commits.map((each) => [each.hash, each.score]));
  const alone = (await scores("HEAD~1..HEAD")).get(hash);
  const plain = commit("Add refunds", { "b.js": source({ refund: 0 }) });
  const tested = commit("Add coupons", {
    "c.js": source({ coupon: 0 }),
    "test/c.test.js": source({ check: 0 }),
  });
  commit("Fix everything", { "a.js": source({ f0: 99 }) }, 3000);
  const later = await scores("HEAD~30..HEAD");
  expect(later.get(hash)).toBe(alone);
  expect(later.get(tested)).toBe(later.get(plain));
});

test("a branch is compared with merged branches, and a commit with commits", async () => {
  const { root: repo, commit, git } = temporaryRepository();
  const functions = (name, size) =>
    source(Object.fromEntries(Array.from({ length: size }, (_, i) => [`${name}_${i}`, i])));
  commit("Start", { "a.js": source({ pay: 0 }) });
  for (let n = 0; n < 20; n++) {
    git("switch", "-qc", `work${n}`);
    for (const part of "ab") commit("Add a part", { [`${part}${n}.js`]: functions(part + n, 2) });
    git("switch", "-q", "main");
    git("merge", "-q", "--no-ff", "--no-edit", `work${n}`);
  }
  git("switch", "-qc", "new");
  commit("Add more", { "new.js": functions("more", 3) });
  expect((await review({ repo, rev: "HEAD" })).percentile).toBe(100);
  expect((await review({ repo, since: "main" })).percentile).toBe(0);
});

import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { InputError, saveModel } from "../../src/index.js";
import { saved } from "../support/table-files.js";

test.each([{}, null, "model.json", { kind: "predict", recipe: {} }])(
  "%j never replaces a model",
  async (other) => {
    const path = saved("model.json", "an earlier model");
    await expect(saveModel(other, path)).rejects.toThrow(InputError);
    expect(readFileSync(path, "utf8")).toBe("an earlier model");
  },
);

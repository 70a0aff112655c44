import { test } from "vitest";
import { runPage } from "../support/doc-examples.js";

test("the examples of docs/data.md run", () => runPage("docs/data.md"));

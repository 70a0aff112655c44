export { generatedProject, projectOf } from "../../src/methods/contract/generated.js";

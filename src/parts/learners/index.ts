export { LEARNERS } from "../registry.js";

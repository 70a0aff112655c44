export { STEPS } from "../registry.js";

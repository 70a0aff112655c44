export { judgeOrder } from "../measures/effort.js";

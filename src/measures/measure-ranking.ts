export { auc } from "./order.js";

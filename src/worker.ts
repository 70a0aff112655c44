import { TASK_KINDS } from "./operations/task-kinds.js";
import { serveThread } from "./tasks/serve-thread.js";

serveThread(TASK_KINDS);

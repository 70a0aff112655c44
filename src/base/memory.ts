import { totalmem } from "node:os";
import { InputError } from "./errors.js";

const gigabytes = (bytes: number): string => `${(bytes / 2 ** 30).toFixed(1)} GB`;

let installed: number | undefined;

/** Refuses a job that would need more memory than the machine, its container or `limit` allows. */
export function assertMemory(bytes: number, job: string, limit: number = Infinity): void {
  installed ??= Math.min(totalmem(), process.constrainedMemory() || Infinity);
  const available = Math.min(installed, limit);
  if (bytes <= available) return;
  throw new InputError(
    `${job} needs about ${gigabytes(bytes)} of memory, and the limit here is ${gigabytes(available)}. ` +
      "Use fewer rows or metrics.",
  );
}

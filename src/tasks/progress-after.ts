import type { Progress, RunnerOptions } from "./task.js";

/** Holds back a batch's progress until `earlier` work has ended, so that a bar shows one thing at a time. */
export function progressAfter(
  earlier: Promise<unknown>,
  onProgress: RunnerOptions["onProgress"],
): RunnerOptions["onProgress"] {
  let latest: Progress | undefined;
  let show = (progress: Progress): void => void (latest = progress);
  const release = (): void => {
    show = (progress) => onProgress?.(progress);
    if (latest) show(latest);
  };
  earlier.then(release).catch(() => {});
  return (progress) => show(progress);
}

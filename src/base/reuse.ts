// Work that a study would otherwise repeat for each target. It is kept only for data that is known not to change,
// since a caller of the library may edit a table between two calls.

type Kept = { readonly inputs: readonly unknown[]; readonly result: object };

const lasting = new WeakMap<object, Map<string, Kept>>();

/** Promises that `data` will never change, so that work on it can be reused. */
export function asLasting<T extends object>(data: T): T {
  if (!lasting.has(data)) lasting.set(data, new Map());
  return data;
}

export const isLasting = (data: object): boolean => lasting.has(data);

/**
 * What `compute` makes of `data` and the other `inputs`. For lasting data, the latest result of each job is kept as
 * long as the data is, and lasts in its turn.
 */
export function reuse<T extends object>(
  data: object,
  job: string,
  inputs: readonly unknown[],
  compute: () => T,
): T {
  const jobs = lasting.get(data);
  if (!jobs) return compute();
  const kept = jobs.get(job);
  if (kept?.inputs.length === inputs.length && kept.inputs.every((input, i) => input === inputs[i]))
    return kept.result as T;
  jobs.delete(job);
  const result = asLasting(compute());
  jobs.set(job, { inputs, result });
  return result;
}

import { rememberInputs, writeOutput } from "../base/job-files.js";
import { isRecord } from "../base/json.js";
import type { Given, Options } from "../base/options/option.js";
import { guarded, present, settle, type Operation } from "./operation.js";
import { inLibraryWords } from "./respell.js";
import { viewOf, type Result } from "./views.js";

type Call<O extends Options, R> =
  {} extends Given<O> ? (options?: Given<O>) => Promise<R> : (options: Given<O>) => Promise<R>;

const cut = async (result: Result, top: number): Promise<Result> =>
  (await viewOf(result)).cut?.(result, top) ?? result;

async function call(operation: Operation, given: { readonly top?: number }): Promise<unknown> {
  const { options } = operation;
  const values = await settle(options, given);
  const { out, signal } = values as { out?: string; signal?: AbortSignal };
  signal?.throwIfAborted();
  const work = async (): Promise<unknown> => {
    const result = await operation.run(values as never, given.top);
    if (out !== undefined) await writeOutput(out, (await present(operation, result, values))!);
    const listed = given.top === undefined ? result : await cut(result as Result, given.top);
    if (isRecord(listed)) rememberInputs(listed);
    return listed;
  };
  return inLibraryWords(options, values, () => guarded(options, values, work));
}

/** The library's door to an operation. */
export function libraryCall<O extends Options, R>(
  load: () => Promise<{ operation: Operation<O, R> }>,
): Call<O, R> {
  return (async (given?: object) => call((await load()).operation, given ?? {})) as Call<O, R>;
}

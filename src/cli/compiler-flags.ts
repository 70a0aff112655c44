/**
 * A scan runs much code briefly, and Node 20 spends a third of its work on optimising that code. With these flags it
 * waits for what is really hot, and compiles that more cheaply. Later versions have a cheaper compiler, and other flags.
 */
const PATIENT = [
  "--interrupt-budget=500000 --no-turbo-loop-peeling --max-inlined-bytecode-size-cumulative=150",
  "--wasm-tiering-budget=10000000 --no-wasm-loop-peeling --no-wasm-loop-unrolling",
].join(" ");

type Listed<T> = { readonly summary: string; readonly load: () => Promise<T> };

/** A command that sets V8's flags once it is loaded. They hold for the whole process, so the library never sets them. */
export function optimisingLate<T>({ summary, load }: Listed<T>): Listed<T> {
  const loadAndSet = async (): Promise<T> => {
    const loaded = await load();
    if (process.versions.node.startsWith("20."))
      process.getBuiltinModule("node:v8").setFlagsFromString(PATIENT);
    return loaded;
  };
  return { summary, load: loadAndSet };
}

import type { Node, TreeCursor } from "web-tree-sitter";

type Export = (tree: number) => number;
type Operation =
  | "current_node_type_id"
  | "start_index"
  | "end_index"
  | `goto_${"first_child" | "next_sibling" | "parent"}`;

/** The object given to `Parser.init`, which gains the WebAssembly exports. */
export type Runtime = Readonly<Record<`_ts_tree_cursor_${Operation}_wasm`, Export>> & {
  /** Gives the address of the transfer buffer. */
  readonly _ts_init: () => number;
  readonly HEAP32: Int32Array;
};

/**
 * web-tree-sitter's own cursor copies itself into a transfer buffer and back at every move, which took a fifth
 * of a scan. This one stays in that buffer, so nothing else may call the library until `pause` or `close`. It
 * relies on the library's exports, which is why package.json pins its version.
 */
export class QuickCursor {
  readonly type: () => number;
  readonly start: () => number;
  readonly end: () => number;
  /** Each move gives 1 if it was possible, and 0 if not. */
  readonly down: () => number;
  readonly next: () => number;
  readonly up: () => number;
  readonly #runtime: Runtime;
  readonly #bufferIndex: number;
  /** The library's cursor, which holds our place while the buffer is lent. */
  readonly #keeper: TreeCursor & { readonly handles: number[] };

  constructor(runtime: Runtime, node: Node) {
    const tree = (node.tree as unknown as [number])[0];
    this.type = runtime._ts_tree_cursor_current_node_type_id_wasm.bind(null, tree);
    this.start = runtime._ts_tree_cursor_start_index_wasm.bind(null, tree);
    this.end = runtime._ts_tree_cursor_end_index_wasm.bind(null, tree);
    this.down = runtime._ts_tree_cursor_goto_first_child_wasm.bind(null, tree);
    this.next = runtime._ts_tree_cursor_goto_next_sibling_wasm.bind(null, tree);
    this.up = runtime._ts_tree_cursor_goto_parent_wasm.bind(null, tree);
    this.#runtime = runtime;
    this.#bufferIndex = runtime._ts_init() / Int32Array.BYTES_PER_ELEMENT;
    this.#keeper = node.walk() as TreeCursor & { handles: number[] };
  }

  /** Lends the buffer to the library until `resume`, and gives the current node. */
  pause(): Node {
    const { handles } = this.#keeper;
    for (let i = 0; i < handles.length; i++) handles[i] = this.#runtime.HEAP32[this.#bufferIndex + i]!;
    return this.#keeper.currentNode;
  }

  resume(): void {
    this.#runtime.HEAP32.set(this.#keeper.handles, this.#bufferIndex);
  }

  close(): void {
    this.pause();
    this.#keeper.delete();
  }
}

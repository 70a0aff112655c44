// Written by scripts/type-kernels.js. The functions in kernels/ describe their arguments.

/** An array of a workspace, or a place in one. */
export type Start<View extends Float64Array | Int32Array | Uint8Array> = Pick<View, "byteOffset" | typeof Symbol.toStringTag>;

/** Arguments go by name, so none can take another's place. */
export class Kernels {
  constructor(private readonly wasm: Readonly<Record<string, (...values: number[]) => number>>) {}
  addRows(a: { rows: Start<Float64Array>; count: number; length: number; factors: Start<Float64Array>; scale: number; out: Start<Float64Array> }): void { this.wasm.addRows!(a.rows.byteOffset, a.count, a.length, a.factors.byteOffset, a.scale, a.out.byteOffset); }
  addSymmetricProduct(a: { triangle: Start<Float64Array>; size: number; x: Start<Float64Array>; out: Start<Float64Array> }): void { this.wasm.addSymmetricProduct!(a.triangle.byteOffset, a.size, a.x.byteOffset, a.out.byteOffset); }
  dotRows(a: { rows: Start<Float64Array>; count: number; length: number; factors: Start<Float64Array>; offset: number; out: Start<Float64Array> }): void { this.wasm.dotRows!(a.rows.byteOffset, a.count, a.length, a.factors.byteOffset, a.offset, a.out.byteOffset); }
  multiplyLower(a: { a: Start<Float64Array>; rowsA: number; b: Start<Float64Array>; rowsB: number; length: number; out: Start<Float64Array> }): void { this.wasm.multiplyLower!(a.a.byteOffset, a.rowsA, a.b.byteOffset, a.rowsB, a.length, a.out.byteOffset); }
  multiplyTransposed(a: { a: Start<Float64Array>; rowsA: number; b: Start<Float64Array>; rowsB: number; length: number; out: Start<Float64Array> }): void { this.wasm.multiplyTransposed!(a.a.byteOffset, a.rowsA, a.b.byteOffset, a.rowsB, a.length, a.out.byteOffset); }
  scaleColumns(a: { rows: Start<Float64Array>; count: number; length: number; factors: Start<Float64Array>; out: Start<Float64Array> }): void { this.wasm.scaleColumns!(a.rows.byteOffset, a.count, a.length, a.factors.byteOffset, a.out.byteOffset); }
  exponentiate(a: { values: Start<Float64Array>; length: number }): void { this.wasm.exponentiate!(a.values.byteOffset, a.length); }
  addLogisticGradient(a: { rows: Start<Float64Array>; count: number; length: number; beta: Start<Float64Array>; offset: number; y: Start<Float64Array>; weights: Start<Float64Array>; gradient: Start<Float64Array> }): number { return this.wasm.addLogisticGradient!(a.rows.byteOffset, a.count, a.length, a.beta.byteOffset, a.offset, a.y.byteOffset, a.weights.byteOffset, a.gradient.byteOffset); }
  placeLogistic(a: { start: number }): number { return this.wasm.placeLogistic!(a.start); }
  addMoments(a: { x: Start<Float64Array>; width: number; listed: Start<Int32Array>; count: number; weights: Start<Float64Array>; groups: Start<Uint8Array>; moments: Start<Float64Array> }): void { this.wasm.addMoments!(a.x.byteOffset, a.width, a.listed.byteOffset, a.count, a.weights.byteOffset, a.groups.byteOffset, a.moments.byteOffset); }
  listDoubtful(a: { odds: Start<Float64Array>; calls: Start<Float64Array>; doubts: Start<Float64Array>; rows: number; listed: Start<Int32Array> }): number { return this.wasm.listDoubtful!(a.odds.byteOffset, a.calls.byteOffset, a.doubts.byteOffset, a.rows, a.listed.byteOffset); }
  sumQuadratics(a: { x: Start<Float64Array>; rows: number; width: number; a: Start<Float64Array>; b: Start<Float64Array>; constant: number; out: Start<Float64Array> }): void { this.wasm.sumQuadratics!(a.x.byteOffset, a.rows, a.width, a.a.byteOffset, a.b.byteOffset, a.constant, a.out.byteOffset); }
  buildSearchTree(a: { x: Start<Float64Array> }): void { this.wasm.buildSearchTree!(a.x.byteOffset); }
  findNearest(a: { point: Start<Float64Array>; skip: number; k: number; outRows: Start<Int32Array>; outDistances: Start<Float64Array> }): void { this.wasm.findNearest!(a.point.byteOffset, a.skip, a.k, a.outRows.byteOffset, a.outDistances.byteOffset); }
  placeSearchTree(a: { rows: number; width: number; start: number }): number { return this.wasm.placeSearchTree!(a.rows, a.width, a.start); }
  addBootstrap(a: { seedHigh: number; seedLow: number; rows: number; weights: Start<Float64Array>; out: Start<Float64Array> }): void { this.wasm.addBootstrap!(a.seedHigh, a.seedLow, a.rows, a.weights.byteOffset, a.out.byteOffset); }
  addTree(a: { column: Start<Int32Array>; threshold: Start<Float64Array>; left: Start<Int32Array>; value: Start<Float64Array>; count: number; depth: number }): void { this.wasm.addTree!(a.column.byteOffset, a.threshold.byteOffset, a.left.byteOffset, a.value.byteOffset, a.count, a.depth); }
  placeTrees(a: { trees: number; nodes: number; columnCount: number; blockRows: number; start: number }): number { return this.wasm.placeTrees!(a.trees, a.nodes, a.columnCount, a.blockRows, a.start); }
  sumLeaves(a: { x: Start<Float64Array>; rows: number; out: Start<Float64Array> }): void { this.wasm.sumLeaves!(a.x.byteOffset, a.rows, a.out.byteOffset); }
  addToRoot(a: { listed: Start<Int32Array>; count: number; scale: number }): void { this.wasm.addToRoot!(a.listed.byteOffset, a.count, a.scale); }
  defectiveShare(a: { place: number }): number { return this.wasm.defectiveShare!(a.place); }
  splitNode(a: { place: number; left: number; growOn: boolean; keepRows: boolean }): boolean { return this.wasm.splitNode!(a.place, a.left, +a.growOn, +a.keepRows) !== 0; }
  weighRoot(): void { this.wasm.weighRoot!(); }
  listMisvoted(a: { listed: Start<Int32Array> }): number { return this.wasm.listMisvoted!(a.listed.byteOffset); }
  startVoting(): void { this.wasm.startVoting!(); }
  voteDefective(a: { place: number }): void { this.wasm.voteDefective!(a.place); }
  rowAbove(): number { return this.wasm.rowAbove!(); }
  rowBelow(): number { return this.wasm.rowBelow!(); }
  splitColumn(): number { return this.wasm.splitColumn!(); }
  cutColumn(a: { column: number; values: Start<Float64Array>; order: Start<Int32Array> }): void { this.wasm.cutColumn!(a.column, a.values.byteOffset, a.order.byteOffset); }
  placeTable(a: { rowCount: number; columnCount: number; depth: number; drawnColumns: Start<Int32Array>; drawnColumnCount: number; y: Start<Uint8Array>; treeWeights: Start<Float64Array>; start: number }): number { return this.wasm.placeTable!(a.rowCount, a.columnCount, a.depth, a.drawnColumns.byteOffset, a.drawnColumnCount, a.y.byteOffset, a.treeWeights.byteOffset, a.start); }
}

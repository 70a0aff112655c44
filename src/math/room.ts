/** Hands out arrays from one block, since allocating each of them would cost more than filling it. */
export class Room {
  private block: Int32Array;
  private used = 0;

  constructor(size: number = 0) {
    this.block = new Int32Array(size);
  }

  /** An array that holds whatever was left there. */
  take(length: number): Int32Array {
    if (this.used + length > this.block.length) {
      this.block = new Int32Array(2 * (this.used + length));
      this.used = 0;
    }
    return this.block.subarray(this.used, (this.used += length));
  }

  /** Takes back every array. */
  clear(): void {
    this.used = 0;
  }
}

/** Floats in WebAssembly memory, row by row. `columns` is a multiple of 8. */
export interface Matrix {
  readonly address: number;
  readonly rows: number;
  readonly columns: number;
  /** Bytes from one row to the next. */
  readonly stride: number;
}

export const FLOAT_BYTES = 4;

export function matrixAt(address: number, rows: number, columns: number): Matrix {
  return { address, rows, columns, stride: columns * FLOAT_BYTES };
}

export function rowRange(
  { address, columns, stride }: Matrix,
  first: number,
  rows: number,
): Matrix {
  return { address: address + first * stride, rows, columns, stride };
}

export function columnRange(
  { address, rows, stride }: Matrix,
  first: number,
  columns: number,
): Matrix {
  return { address: address + first * FLOAT_BYTES, rows, columns, stride };
}

/** One row, seen `rows` times. Reading it broadcasts; adding into it sums. */
export function repeatedRow({ address, columns }: Matrix, rows: number): Matrix {
  return { address, rows, columns, stride: 0 };
}

/** The least width that the kernels accept for `count` values. */
export function padded(count: number): number {
  return (count + 7) & ~7;
}

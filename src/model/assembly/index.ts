// AssemblyScript, compiled to dist/kernels.wasm. Addresses and strides are in bytes, and every
// width is a multiple of 8 floats. The kernels hold no state, so threads can share one memory.
export { packColumns, packRows } from './pack';
export { addProduct } from './product';
export { lstmCell, lstmCellGradient } from './lstm';
export { addDropout, addMultiplied, addRectifierGradient, moveRows, rectify } from './elementwise';
export { adamStep, drainInto, sumOfSquares } from './optimizer';

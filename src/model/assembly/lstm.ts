// One time step of an LSTM for `rows` sentences. A row of `gates` is four blocks of `width` floats:
// input, forget, candidate, output. Rows of the other arguments are `width` floats, with no gaps.

/** Replaces the gates by their activations, and writes the new cells and hidden states. */
export function lstmCell(
  gates: usize,
  previousCells: usize,
  cells: usize,
  hidden: usize,
  rows: usize,
  width: usize,
): void {
  const block = width << 2;
  for (let row: usize = 0; row < rows; row++, gates += 3 * block) {
    for (let at = row * block; at < (row + 1) * block; at += 16, gates += 16) {
      const input = sigmoid(v128.load(gates));
      const forget = sigmoid(v128.load(gates + block));
      const candidate = tanh(v128.load(gates + 2 * block));
      const output = sigmoid(v128.load(gates + 3 * block));
      v128.store(gates, input);
      v128.store(gates + block, forget);
      v128.store(gates + 2 * block, candidate);
      v128.store(gates + 3 * block, output);
      const kept = f32x4.mul(forget, v128.load(previousCells + at));
      v128.store(cells + at, f32x4.add(kept, f32x4.mul(input, candidate)));
      v128.store(hidden + at, output);
    }
  }
  // A second pass keeps the chain of dependent divisions short enough to overlap.
  for (let at: usize = 0; at < rows * block; at += 16) {
    v128.store(hidden + at, f32x4.mul(v128.load(hidden + at), tanh(v128.load(cells + at))));
  }
}

/**
 * Replaces the activated gates by the gradient of their inputs. `cellGradient` comes in as that of
 * this step's cells, and leaves as that of the previous ones.
 */
export function lstmCellGradient(
  gates: usize,
  previousCells: usize,
  cells: usize,
  hiddenGradient: usize,
  cellGradient: usize,
  rows: usize,
  width: usize,
): void {
  const block = width << 2;
  for (let row: usize = 0; row < rows; row++, gates += 3 * block) {
    for (let at = row * block; at < (row + 1) * block; at += 16, gates += 16) {
      const input = v128.load(gates);
      const forget = v128.load(gates + block);
      const candidate = v128.load(gates + 2 * block);
      const output = v128.load(gates + 3 * block);
      const squashed = tanh(v128.load(cells + at));
      const fromHidden = v128.load(hiddenGradient + at);
      const fromCell = f32x4.add(
        v128.load(cellGradient + at),
        product(fromHidden, output, tanhSlope(squashed)),
      );
      v128.store(gates, product(fromCell, candidate, sigmoidSlope(input)));
      v128.store(
        gates + block,
        product(fromCell, v128.load(previousCells + at), sigmoidSlope(forget)),
      );
      v128.store(gates + 2 * block, product(fromCell, input, tanhSlope(candidate)));
      v128.store(gates + 3 * block, product(fromHidden, squashed, sigmoidSlope(output)));
      v128.store(cellGradient + at, f32x4.mul(fromCell, forget));
    }
  }
}

/** Lambert's continued fraction, cut after seven terms. It is within 1e-4, and meets 1 near 4.97. */
function tanh(value: v128): v128 {
  const x = f32x4.pmax(f32x4.splat(-4.97), f32x4.pmin(f32x4.splat(4.97), value));
  const square = f32x4.mul(x, x);
  const above = horner(horner(f32x4.add(square, f32x4.splat(378)), square, 17325), square, 135135);
  const below = horner(
    horner(horner(f32x4.splat(28), square, 3150), square, 62370),
    square,
    135135,
  );
  return f32x4.div(f32x4.mul(x, above), below);
}

function sigmoid(value: v128): v128 {
  const half = f32x4.splat(0.5);
  return horner(tanh(f32x4.mul(value, half)), half, 0.5);
}

function tanhSlope(activation: v128): v128 {
  return f32x4.sub(f32x4.splat(1), f32x4.mul(activation, activation));
}

function sigmoidSlope(activation: v128): v128 {
  return f32x4.sub(activation, f32x4.mul(activation, activation));
}

function horner(sum: v128, x: v128, coefficient: f32): v128 {
  return f32x4.add(f32x4.mul(sum, x), f32x4.splat(coefficient));
}

function product(a: v128, b: v128, c: v128): v128 {
  return f32x4.mul(f32x4.mul(a, b), c);
}

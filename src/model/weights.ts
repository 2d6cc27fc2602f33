import type { ModelShape } from './model';
import type { StoredNetwork } from './model-file';
import { Arena } from './numeric/arena';
import type { Backend, Packed } from './numeric/backend';
import { NO_GRADIENT, type Affine, type Parameter } from './numeric/graph';
import { FLOAT_BYTES, matrixAt } from './numeric/matrix';
import { denseShapes, tensorOffsets, tensorShapes } from './tensors';

/** A model's tensors where the kernels can reach them: one after another in WebAssembly memory. */
export class Weights {
  private readonly parameters = new Map<string, Parameter>();
  private readonly packed = new Map<string, Packed>();
  private readonly packingSpace: Arena;

  /** @param gradients The address of a second run of the same layout, when training. */
  constructor(
    private readonly backend: Backend,
    readonly shape: ModelShape,
    values: number,
    gradients?: number,
  ) {
    this.packingSpace = new Arena(backend.memory);
    const shapes = tensorShapes(shape);
    const { offsets } = tensorOffsets(shapes);
    shapes.forEach(({ name, rows, columns }, index) => {
      const offset = offsets[index] * FLOAT_BYTES;
      const value = matrixAt(values + offset, rows, columns);
      this.parameters.set(name, {
        value,
        gradient:
          gradients === undefined ? NO_GRADIENT : matrixAt(gradients + offset, rows, columns),
        packedColumns: () => this.once(name, () => backend.packColumns(value, this.packingSpace)),
        packedRows: () => this.once(`${name}ᵀ`, () => backend.packRows(value, this.packingSpace)),
      });
    });
  }

  /** For parsing, which reads the embeddings from the file, so no room is made for them. */
  static load(backend: Backend, network: StoredNetwork): Weights {
    const { total } = tensorOffsets(denseShapes(network.description));
    const values = new Arena(backend.memory).allocate(total * FLOAT_BYTES);
    const weights = new Weights(backend, network.description, values);
    network.denseTensors((name) => backend.floats(weights.parameter(name).value));
    return weights;
  }

  parameter(name: string): Parameter {
    const parameter = this.parameters.get(name);
    if (!parameter) throw new Error(`The model has no tensor named ${name}.`);
    return parameter;
  }

  layer(name: string): Affine {
    return { weight: this.parameter(`${name}.weight`), bias: this.parameter(`${name}.bias`) };
  }

  /** To be called when the values have changed, on every thread that shares them. */
  changed(): void {
    this.packed.clear();
    this.packingSpace.clear();
  }

  private once(key: string, pack: () => Packed): Packed {
    const packed = this.packed.get(key) ?? pack();
    this.packed.set(key, packed);
    return packed;
  }
}

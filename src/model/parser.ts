import type { Sentence } from '../conllu/sentence';
import { RelationInventory } from '../trees/relations';
import { EncodedSentence, type Network } from './encoded-sentence';
import { batchFeatures } from './features';
import type { Model, ModelFacts } from './model';
import { encode, stretchesOf } from './network/encoder';
import { Backend } from './numeric/backend';
import { Graph } from './numeric/graph';
import { rowRange } from './numeric/matrix';
import { Weights } from './weights';

/** Enough rows to fill the kernels' tiles at each step, and few enough to stay in the cache. */
const BATCH_WORDS = 400;

/** A model, ready to run on this thread. */
export class Parser {
  readonly facts: ModelFacts;
  private readonly network: Network;

  constructor(kernels: WebAssembly.Module, model: Model) {
    const backend = new Backend(kernels);
    const weights = Weights.load(backend, model);
    this.facts = { ...weights.shape, temperatures: model.temperatures, trainedOn: model.trainedOn };
    this.network = { backend, weights, inventory: new RelationInventory(model.relations) };
  }

  /** A sentence's result does not depend on the others that are encoded with it. */
  encode(sentences: readonly Sentence[]): EncodedSentence[] {
    const results = new Array<EncodedSentence>(sentences.length);
    const byLength = [...sentences.keys()].sort(
      (a, b) => sentences[b].words.length - sentences[a].words.length,
    );
    while (byLength.length > 0) {
      let words = 0;
      const full = byLength.findIndex(
        (index) => (words += sentences[index].words.length) >= BATCH_WORDS,
      );
      const batch = byLength.splice(0, full < 0 ? byLength.length : full + 1);
      this.encodeBatch(batch.map((index) => sentences[index])).forEach(
        (encoded, place) => (results[batch[place]] = encoded),
      );
    }
    return results;
  }

  private encodeBatch(sentences: readonly Sentence[]): EncodedSentence[] {
    const { backend, weights } = this.network;
    return backend.scratch.borrow(() => {
      const stretches = stretchesOf(sentences);
      const features = batchFeatures(sentences, weights.shape.architecture);
      const { value } = encode(new Graph(backend), weights, features, stretches);
      return stretches.map(
        ({ root, size }) =>
          new EncodedSentence(
            this.network,
            size,
            backend.floats(rowRange(value, root, size + 1)).slice(),
          ),
      );
    });
  }
}

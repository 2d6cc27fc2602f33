import type { ExternalIndex } from '../inference/external-scores';
import type { StoredModel } from '../storage/stored-model';

/** Where distributions come from: a model, or an import of other parsers' or annotators' trees. */
export interface Source {
  /** Differs each time that it is read. */
  readonly id: string;
  /** As the user knows it. */
  readonly name: string;
  readonly kind: 'model' | ExternalIndex['kind'];
  /** Only a model can read plain text, learn, or score a sentence that is not in the file. */
  readonly model?: StoredModel;
  /** An import's lines, which may be matched to sentences by their order. */
  readonly index?: ExternalIndex;
}

export function modelSource(model: StoredModel, name = model.name): Source {
  return { id: model.id, name, kind: 'model', model };
}

export function importedSource(index: ExternalIndex, name: string): Source {
  return { id: index.id, name, kind: index.kind, index };
}

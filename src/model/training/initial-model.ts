import { universalPart, type Sentence } from '../../conllu/sentence';
import { seededRandom, type Random } from '../../trees/random';
import { RelationInventory } from '../../trees/relations';
import type { Architecture, Model, ModelShape } from '../model';
import { EMBEDDINGS, tensorShapes, type TensorShape } from '../tensors';

/** A subtype rarer than this share of the words is not worth an output of its own. */
const RAREST_SUBTYPE = 1 / 50_000;

/** An untrained model that knows the relations of `sentences`. */
export function freshModel(
  architecture: Architecture,
  sentences: readonly Sentence[],
  seed: number,
): Model {
  const shape = withRelations({ architecture, relations: [], rootRelations: [] }, sentences);
  const random = seededRandom(seed);
  return {
    ...shape,
    temperatures: { graph: 1, transition: 1 },
    trainedOn: new Float64Array(),
    tensors: new Map(
      tensorShapes(shape).map((tensor) => [
        tensor.name,
        initialValues(tensor, architecture, random),
      ]),
    ),
  };
}

/** The same model, with outputs added for the relations of `sentences` that it lacks. */
export function extendedModel(model: Model, sentences: readonly Sentence[]): Model {
  const shape = withRelations(model, sentences);
  const outputs = ({ relations }: ModelShape): string[] => [
    ...new RelationInventory(relations).universals.map((universal) => `universal ${universal}`),
    ...relations,
  ];
  const oldOutputs = outputs(model);
  const oldColumns = outputs(shape).map((output) => oldOutputs.indexOf(output));

  const tensors = new Map(model.tensors);
  for (const { name, rows, columns } of tensorShapes(shape)) {
    const old = model.tensors.get(name);
    if (!old || !name.startsWith('relations.output.')) continue;
    const values = new Float32Array(rows * columns);
    for (let row = 0; row < rows; row++) {
      oldColumns.forEach((oldColumn, column) => {
        if (oldColumn >= 0)
          values[row * columns + column] = old[(row * old.length) / rows + oldColumn];
      });
    }
    tensors.set(name, values);
  }
  return { ...model, ...shape, tensors };
}

function withRelations(shape: ModelShape, sentences: readonly Sentence[]): ModelShape {
  const counts = new Map<string, number>();
  const rootRelations = new Set(shape.rootRelations);
  const words = sentences
    .flatMap((sentence) => sentence.words)
    .filter(({ deprel }) => deprel !== '_');
  for (const { head, deprel } of words) {
    counts.set(deprel, (counts.get(deprel) ?? 0) + 1);
    if (head === '0') rootRelations.add(universalPart(deprel));
  }
  const learned = [...counts].map(([deprel, count]) =>
    count >= RAREST_SUBTYPE * words.length ? deprel : universalPart(deprel),
  );
  return {
    architecture: shape.architecture,
    relations: [...new Set([...shape.relations, ...learned.sort()])],
    rootRelations: [...rootRelations].sort(),
  };
}

function initialValues(
  { name, rows, columns }: TensorShape,
  architecture: Architecture,
  random: Random,
): Float32Array {
  const values = new Float32Array(rows * columns);
  const fillUniformly = (limit: number, start = 0): void => {
    for (let index = start; index < values.length; index++)
      values[index] = limit * (2 * random() - 1);
  };
  if (name === EMBEDDINGS) {
    // Spellings start at zero, so that one never met in training says nothing.
    fillUniformly(0.3, architecture.lexicalRows * columns);
  } else if (name.startsWith('encoder.') && name.endsWith('.bias')) {
    const forgetGates = architecture.lstmWidth;
    values.fill(1, forgetGates, 2 * forgetGates);
  } else if (!name.endsWith('.bias') && !name.startsWith('arcs.query')) {
    fillUniformly(Math.sqrt(2 / rows));
  }
  return values;
}

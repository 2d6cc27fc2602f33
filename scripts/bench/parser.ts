import { DEFAULT_SETTINGS, modelSubject } from '../../src/analysis/subject';
import { readSentence } from '../../src/conllu/read';
import { wordCount, type Sentence } from '../../src/conllu/sentence';
import { BASE, LoadedModel } from '../../src/model/loaded-model';
import { FROM_SCRATCH } from '../../src/model/training/recipe';
import { openModel, type StoredModel } from '../../src/storage/model-files';
import { unplaced, type Analyzer } from '../../src/workers/analyzer';
import { trainModel } from '../../src/workers/trainer';
import { bundledModel, dataSentences, installation, withModel } from '../measuring/data';
import { secondsOf, type Measurement } from '../measuring/measurement';
import { productRows, udpipeRows } from './peers';

/** The bundled model on English EWT. Parsing gives the labelled best tree, exact marginals and entropy. */
export async function benchParser(): Promise<Measurement[]> {
  const model = await bundledModel();
  const train = dataSentences('base/train/en_ewt.conllu.gz');
  const sentences = train.slice(0, 5000);
  const words = wordCount(sentences);

  const parse = async (analyzer: Analyzer, part: readonly Sentence[]): Promise<void> => {
    for await (const [, outcome] of analyzer.stream('judge', { doubtBelow: 0 }, unplaced(part))) {
      if ('skipped' in outcome) throw new Error(outcome.skipped);
    }
  };
  const parsing = (threads: number): ReturnType<typeof secondsOf> =>
    withModel(
      model,
      (analyzer) =>
        parse(analyzer, sentences.slice(0, 2000)).then(() =>
          secondsOf(() => parse(analyzer, sentences)),
        ),
      threads,
    );
  const [one, two] = [await parsing(1), await parsing(2)];
  const base = openModel(model).baseModel();
  const training = await secondsOf(() =>
    trainModel(base, train, { ...FROM_SCRATCH, epochs: 1 }, { installation, threads: 1 }),
  );

  return [
    { name: 'Parsing with exact marginals', value: words / one.cpu, unit: 'words a CPU second' },
    { name: 'Parsing, two threads against one', value: one.wall / two.wall, unit: '×' },
    { name: 'Training', value: wordCount(train) / training.cpu, unit: 'words a CPU second' },
    ...(process.env.TREEBANK_LENS_UDPIPE
      ? await udpipeRows(process.env.TREEBANK_LENS_UDPIPE, sentences)
      : []),
    ...(await productRows()),
    ...(await sampling(
      model,
      sentences.filter((sentence) => sentence.words.length === 25),
    )),
    ...(await longSentences(model, sentences)),
  ];
}

async function sampling(
  stored: StoredModel,
  sentences: readonly Sentence[],
): Promise<Measurement[]> {
  const model = new LoadedModel(await installation.kernels(), openModel(stored));
  const encoded = model.encode(
    sentences,
    sentences.map(() => BASE),
  );
  const rows: Measurement[] = [];
  for (const engine of ['graph', 'transition'] as const) {
    const sampleAll = (): void =>
      sentences.forEach((sentence, index) =>
        modelSubject(sentence, encoded[index], stored, { ...DEFAULT_SETTINGS, engine }).samples(),
      );
    sampleAll();
    const { cpu } = await secondsOf(sampleAll);
    rows.push({
      name: `100 labelled samples of 25 words after the encoder, ${engine} engine`,
      value: (1000 * cpu) / sentences.length,
      unit: 'CPU ms',
    });
  }
  return rows;
}

/** Running text with no breaks, and all that the panel shows of it. */
function longSentences(model: StoredModel, sentences: readonly Sentence[]): Promise<Measurement[]> {
  const rows = sentences.flatMap(({ words }) => words);
  return withModel(model, async (analyzer) => {
    const measurements: Measurement[] = [];
    for (const size of [200, 999]) {
      const lines = rows
        .slice(0, size)
        .map(({ form, lemma, upos, xpos, feats }, index) =>
          [index + 1, form, lemma, upos, xpos, feats, index, 'dep', '_', '_'].join('\t'),
        );
      for (const temperature of [1, 0.1]) {
        const { wall } = await secondsOf(() =>
          analyzer
            .with({ temperature })
            .run('inspect', null, unplaced([readSentence(lines.join('\n'))])),
        );
        measurements.push({
          name: `Inspecting ${size} words at T = ${temperature}`,
          value: wall,
          unit: 's',
        });
      }
    }
    return measurements;
  });
}

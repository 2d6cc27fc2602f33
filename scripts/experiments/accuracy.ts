// `npm run experiment accuracy [FOLDER…]`: the bundled model on each test treebank, from tags, from words and from text.
import type { Sentence } from '../../src/conllu/sentence';
import { scoreSystem } from '../../src/evaluation/scoring';
import { unplaced, type Analyzer } from '../../src/workers/analyzer';
import { evaluate } from '../../src/workers/evaluation';
import { parsed } from '../../src/workers/plain-text';
import { bundledModel, dataTreebanks, withModel } from '../measuring/data';
import { mean, percent, startTable } from '../measuring/measurement';
import { rawText } from '../measuring/raw-text';

const HEADING = [
  'UAS',
  'LAS',
  'LAS, no tags',
  'Words',
  'Sentences',
  'UPOS',
  'UFeats',
  'Lemmas',
  'LAS, text',
];

async function figuresOf(analyzer: Analyzer, gold: readonly Sentence[]): Promise<number[]> {
  const tagged = await evaluate(analyzer, unplaced(gold));
  const untagged = await evaluate(analyzer.ignoringAllTags(), unplaced(gold));
  const system: Sentence[] = [];
  for await (const { sentence } of parsed(analyzer, [rawText(gold)])) system.push(sentence);
  const { words, sentences, upos, ufeats, lemmas, las } = await scoreSystem(gold, system, {
    subtypes: false,
  });
  return [tagged.uas, tagged.las, untagged.las, words, sentences, upos, ufeats, lemmas, las];
}

void bundledModel().then((model) =>
  withModel(model, async (analyzer) => {
    const row = startTable('Treebank', ...HEADING);
    const print = (name: string, figures: number[]): void =>
      row(name, ...figures.map((figure) => percent(figure)));
    const folders = process.argv.slice(2);
    for (const folder of folders.length > 0 ? folders : ['base/test', 'wider/test']) {
      const results: number[][] = [];
      for (const { name, sentences } of dataTreebanks(folder)) {
        const figures = await figuresOf(analyzer, sentences);
        print(name, figures);
        results.push(figures);
      }
      print(
        `Mean of ${folder}`,
        HEADING.map((_, index) => mean(results.map((figures) => figures[index]))),
      );
    }
  }),
);

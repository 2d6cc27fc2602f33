// `npm run experiment cells`: how well the bundled model's probabilities of UPOS, features and lemmas are calibrated.
import { ReliabilityTable } from '../../src/evaluation/reliability';
import {
  likeliestOf,
  probabilityOf,
  type Distribution,
} from '../../src/model/morphology/cell-probabilities';
import { tagsOf } from '../../src/model/tags';
import { unplaced } from '../../src/workers/analyzer';
import { withLanguages } from '../../src/workers/plain-text';
import { bundledModel, dataSentences, withModel } from '../measuring/data';
import { percent, startTable } from '../measuring/measurement';

const TREEBANKS = ['en_ewt', 'cs_cac', 'tr_boun'];

/** The likeliest value of each cell, against the annotation. */
class Tally {
  private readonly table = new ReliabilityTable();
  private cells = 0;
  private right = 0;

  add(distribution: Distribution, annotated: string): void {
    const value = likeliestOf(distribution);
    this.table.add([
      { confidence: probabilityOf(distribution, value), correct: value === annotated },
    ]);
    this.cells++;
    this.right += Number(value === annotated);
  }

  toString(): string {
    return `${percent(this.right / this.cells)} (${this.table.ece.toFixed(3)})`;
  }
}

void bundledModel().then((model) =>
  withModel(model, async (analyzer) => {
    const row = startTable('Accuracy (ECE)', 'UPOS', 'Each feature', 'Lemma');
    for (const name of TREEBANKS) {
      const sentences = withLanguages(
        analyzer,
        unplaced(dataSentences(`base/test/${name}.conllu.gz`)),
      );
      const [upos, features, lemma] = [new Tally(), new Tally(), new Tally()];
      for await (const [{ sentence }, outcome] of analyzer.stream('cells', null, sentences)) {
        ('result' in outcome ? outcome.result : undefined)?.forEach((cells, index) => {
          const word = sentence.words[index];
          upos.add(cells.upos, word.upos);
          lemma.add(cells.lemma, word.lemma);
          for (const [feature, values] of cells.features)
            features.add(values, tagsOf(word).get(feature) ?? '');
        });
      }
      row(name, ...[upos, features, lemma].map(String));
    }
  }),
);

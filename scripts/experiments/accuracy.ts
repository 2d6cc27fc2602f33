// `npm run experiment accuracy`: the bundled model on each test treebank, with given tags.
import { readdirSync } from 'node:fs';
import { unplaced } from '../../src/workers/analyzer';
import { evaluate } from '../../src/workers/evaluation';
import { bundledModel, DATA, dataSentences, withModel } from '../measuring/data';
import { mean, percent, startTable } from '../measuring/measurement';

void bundledModel().then((model) =>
  withModel(model, async (analyzer) => {
    const row = startTable('Treebank', 'UAS', 'LAS', 'ECE');
    const results = [];
    for (const file of readdirSync(`${DATA}/base/test`)) {
      const { uas, las, ece } = await evaluate(
        analyzer,
        unplaced(dataSentences(`base/test/${file}`)),
      );
      row(file.split('.')[0], percent(uas), percent(las), ece.toFixed(3));
      results.push({ uas, las, ece });
    }
    row(
      'Mean',
      percent(mean(results.map(({ uas }) => uas))),
      percent(mean(results.map(({ las }) => las))),
      mean(results.map(({ ece }) => ece)).toFixed(3),
    );
  }),
);

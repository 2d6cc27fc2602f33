// `npm run experiment calibration`: the bundled model's ECE at the one temperature in its file, and at each language's.
import { CACHE_BYTES } from '../../src/training/calibration';
import { unplaced } from '../../src/workers/analyzer';
import { evaluate } from '../../src/workers/evaluation';
import {
  allCores,
  bundledModel,
  dataSentences,
  dataTreebanks,
  halvesOf,
  withModel,
} from '../measuring/data';
import { mean, startTable } from '../measuring/measurement';

void bundledModel().then((model) =>
  withModel(
    model,
    async (graph) => {
      const analyzers = [graph, graph.ignoringAllTags(), graph.with({ engine: 'transition' })];
      const sets = {
        'base/test': dataTreebanks('base/test').map(({ sentences }) => sentences),
        'wider/test': dataTreebanks('wider/test').map(({ sentences }) => halvesOf(sentences)[1]),
        Maltese: [dataSentences('unseen/mt_mudt.test.conllu.gz')],
        'North Sami': [dataSentences('unseen/sme_giella.test.conllu.gz')],
        Uyghur: [dataSentences('unseen/ug_udt.test.conllu.gz')],
      };
      const row = startTable('ECE', 'Graph', 'Graph, no tags', 'Transition');
      for (const [name, parts] of Object.entries(sets)) {
        const cells: string[] = [];
        for (const analyzer of analyzers) {
          const one = analyzer.with({ temperature: model.temperatures[analyzer.settings.engine] });
          const [before, after]: number[][] = [[], []];
          for (const sentences of parts) {
            before.push((await evaluate(one, unplaced(sentences))).ece);
            after.push((await evaluate(analyzer, unplaced(sentences))).ece);
          }
          cells.push(`${mean(after).toFixed(3)} (${mean(before).toFixed(3)})`);
        }
        row(name, ...cells);
      }
    },
    allCores.threads,
    CACHE_BYTES,
  ),
);

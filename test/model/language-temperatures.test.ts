import { afterAll, expect, it } from 'vitest';
import type { Sentence } from '../../src/conllu/sentence';
import { loadModel } from '../../src/host/node/model-files';
import { DEFAULT_SETTINGS } from '../../src/inference/scored-sentence';
import { ownTemperature } from '../../src/model/language-temperatures';
import table from '../../src/model/language-temperatures.json';
import { calibrate } from '../../src/training/calibration';
import { analysisPool, Analyzer, unplaced } from '../../src/workers/analyzer';
import { modelSource } from '../../src/workers/source';
import { sentence } from '../support/sentences';
import { installation } from '../support/tiny-model';

const model = await loadModel(installation.bundledModel);
const pool = analysisPool(installation, 1);
const analyzer = new Analyzer(pool, modelSource(model), DEFAULT_SETTINGS);
afterAll(() => pool.stop());

const finnish = sentence(
  'Naapurin/NOUN/2/nmod lapset/NOUN/3/nsubj rakensivat/VERB/0/root eilen/ADV/3/advmod ' +
    'pihalle/NOUN/3/obl suuren/ADJ/7/amod lumilinnan/NOUN/3/obj',
);
const english = sentence('The/DET/2/det children/NOUN/3/nsubj were/VERB/0/root there/ADV/3/advmod');
const invented = sentence('Qzyx/NOUN/2/nsubj wvuqqo/VERB/0/root xhjuzz/NOUN/2/obj');
const hidden = sentence('_/NOUN/2/nsubj _/VERB/0/root _/NOUN/2/obj');

const inspected = (asked: Analyzer, ...sentences: Sentence[]) =>
  asked.run('inspect', null, unplaced(sentences));

it('the table was fitted for the bundled model, and has each of its languages', () => {
  expect(model.temperatures).toMatchObject(table.model);
  expect(Object.keys(table.languages)).toEqual(model.languages.toSorted());
});

it.each(['graph', 'transition'] as const)(
  'the %s engine takes each sentence’s temperature from its own words',
  async (engine) => {
    const misled = analyzer.with({ engine }).expecting('de');
    const at = async ({ [engine]: temperature }: typeof table.unmet, one: Sentence) =>
      (await inspected(analyzer.with({ engine, temperature }), one))[0];
    expect(await inspected(misled, english, finnish, invented, hidden)).toEqual([
      await at(table.languages.en, english),
      await at(table.languages.fi, finnish),
      await at(table.unmet, invented),
      await at(table.unmet, hidden),
    ]);
    expect(await at(table.languages.en, finnish)).not.toEqual(
      await at(table.languages.fi, finnish),
    );
  },
);

it('without tags, a language’s factor takes the place of the model’s', () => {
  const { graph, untagged } = table.languages.fi;
  const applied = model.temperatures.untagged * ownTemperature(model, 'graph', () => 'fi', 1);
  expect(applied).toBeCloseTo(graph * untagged, 12);
});

it('a model that was calibrated or adapted keeps its one temperature', () => {
  const temperatures = { ...model.temperatures, graph: 2 };
  const adaptation = { ...model, folds: 4, words: 9, accuracy: { before: 0, after: 0 } };
  const inFinnish = () => 'fi';
  expect([
    ownTemperature({ ...model, temperatures }, 'graph', inFinnish),
    ownTemperature({ ...model, temperatures }, 'transition', inFinnish),
    ownTemperature({ ...model, adaptation }, 'graph', inFinnish),
  ]).toEqual([2, table.languages.fi.transition, model.temperatures.graph]);
});

it('calibrating compares with the temperatures in use, and gives their mean by words', async () => {
  const before = async (...sentences: Sentence[]) =>
    (await calibrate([{ analyzer, sentences: unplaced(sentences) }], null))!.before;
  const [fi, en, both] = [
    await before(finnish),
    await before(english),
    await before(finnish, english),
  ];
  expect([fi.temperature, en.temperature]).toEqual([
    table.languages.fi.graph,
    table.languages.en.graph,
  ]);
  expect(both.temperature).toBeCloseTo((7 * fi.temperature + 4 * en.temperature) / 11, 12);
  expect(both.nll).toBeCloseTo((7 * fi.nll + 4 * en.nll) / 11, 12);
});

it('the panel is told the temperature of the treebank’s language, named or not', async () => {
  expect([
    await analyzer.fittedTemperature([finnish]),
    await analyzer.expecting('fi').fittedTemperature([]),
    await analyzer.expecting('mt').fittedTemperature([]),
  ]).toEqual([table.languages.fi.graph, table.languages.fi.graph, table.unmet.graph]);
});

import {
  appendFileSync,
  readdirSync,
  readFileSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { temporaryFolder } from '../../scripts/workbench/folders';
import { TAGS } from '../../src/decisions/decision';
import { DiskCache } from '../../src/host/node/cache';
import { modelToBytes } from '../../src/model/model-file';
import { Review } from '../../src/service/features/review/review';
import { seededRandom } from '../../src/trees/random';
import { MemoryEditor } from '../support/memory-host';
import { conllu } from '../support/sentences';
import { randomModel } from '../support/tiny-model';

const PATH = 'en_birds.conllu';
const TEXT = ['owls', 'wrens', 'larks', 'owls']
  .map((birds, at) => conllu(`Old/ADJ/2/amod ${birds}/NOUN/3/nsubj sing/VERB/0/root`, `s${at}`))
  .join('');
const MODELS = [1, 2].map((seed) => modelToBytes(randomModel(seed)));

async function started(settings = {}) {
  const root = 'file:///home/work';
  const editor = new MemoryEditor(
    { [PATH]: TEXT, 'own.model': MODELS[0] },
    { settings: { model: `${root}/own.model`, ...settings } },
  );
  editor.workers.cache = new DiskCache([], temporaryFolder());
  await editor.reload();
  await editor.open(PATH);
  /** The sentences that have gone to a worker since this was last asked. */
  const judged = async () => {
    await editor.workspace.scheduler.finish(editor.file(PATH).treebank);
    const calls = editor.workers.calls.splice(0).filter(([name]) => name === 'analyse');
    return new Set(calls.flatMap(([, { sentences }]) => sentences.map(({ source }) => source)))
      .size;
  };
  return { editor, judged };
}

describe('stored judgements', () => {
  it('spare a second window all but what has changed', async () => {
    const { editor, judged } = await started();
    expect(await judged()).toBe(4);
    await editor.reload();
    expect(await judged()).toBe(0);
    editor.close(PATH);
    await editor.write(PATH, TEXT.replace('\tamod\t', '\tnmod\t'));
    await editor.open(PATH);
    expect(await judged()).toBe(1);
  });

  it('serve a review as they do the underlines', async () => {
    const { editor, judged } = await started();
    await judged();
    await Review.start(editor.workspace, await editor.workspace.treebanks.inWorkspace());
    expect(await judged()).toBe(0);
  });

  it('are neither read nor written when caching is off', async () => {
    const { editor, judged } = await started({ isCaching: false });
    await judged();
    await editor.reload();
    expect(await judged()).toBe(4);
  });

  it.each([1, 2, 3])(
    'equal fresh ones after any edit, setting, model or decision: seed %i',
    async (seed) => {
      const random = seededRandom(seed);
      const pick = (items) => items[Math.floor(random() * items.length)];
      const { editor, judged } = await started();
      const swap = (a, b) => () =>
        editor.type(PATH, (text) => (text.includes(a) ? text.replace(a, b) : text.replace(b, a)));
      const control = (name, values) => () =>
        editor.workspace.sources.setControls(editor.file(PATH), { [name]: pick(values) });
      const actions = [
        swap('\tamod\t', '\tnmod\t'),
        swap('\tADJ\t', '\tDET\t'),
        swap('\twrens\t', '\tswifts\t'),
        control('temperature', [null, 2]),
        control('engine', ['graph', 'transition']),
        control('seed', [0, 1]),
        control('samples', [10, 20]),
        () =>
          editor.write(
            'treebank-lens.json',
            JSON.stringify({
              version: 1,
              thresholds: { sureAbove: pick([0.001, 0.5]), unlikelyBelow: 0.001 },
              severity: { 'unlikely-tag': pick(['off', 'warning']) },
            }),
          ),
        () => editor.write('own.model', pick(MODELS)),
        () => {
          const file = editor.file(PATH);
          return editor.record(file, (decisions) =>
            decisions.markUnreviewed(pick(file.sentences), [2], TAGS),
          );
        },
        () => editor.confirm(editor.file(PATH), pick(editor.file(PATH).sentences)),
      ];
      let spared = 0;
      for (let step = 0; step < 40; step++) {
        await pick(actions)();
        await editor.reload();
        if ((await judged()) === 0) spared++;
        const { sources, judgements, settings } = editor.workspace;
        const file = editor.file(PATH);
        const { thresholds, severities } = settings.of(file);
        const codes = ['unlikely-tag', 'unlikely-lemma', 'unlikely-features'].filter(
          (code) => severities[code] !== 'off',
        );
        const analyzer = await sources.analyzer(file, 'background');
        const fresh = await analyzer.run(
          'judge',
          { doubtBelow: thresholds.sureAbove, codes },
          file.document.sentences,
        );
        expect(file.sentences.map((sentence) => judgements.get(sentence).outcome)).toEqual(fresh);
        editor.workers.calls.length = 0;
      }
      expect(spared).toBeGreaterThan(4);
    },
  );
});

describe('the cache on disk', () => {
  const all = async (cache, log = 'log') => {
    const records = [];
    for await (const record of cache.read(log)) records.push(record);
    return records;
  };

  it('keeps the records of two writers, and passes over one that was cut short or damaged', async () => {
    const folder = temporaryFolder();
    const [one, other] = [new DiskCache([], folder), new DiskCache([], folder)];
    await Promise.all(
      [1, 2, 3].flatMap((n) => [one.append('log', n), other.append('log', 10 * n)]),
    );
    const path = join(folder, readdirSync(folder)[0]);
    const [, line] = readFileSync(path, 'latin1').split('\n');
    const flipped = line.slice(0, 14) + (line[14] === 'A' ? 'B' : 'A') + line.slice(15);
    appendFileSync(path, `\n${flipped}\n${line.slice(0, 18)}`);
    await one.append('log', 4);
    expect((await all(other)).sort((a, b) => a - b)).toEqual([1, 2, 3, 4, 10, 20, 30]);
  });

  it('gives nothing that another build has written', async () => {
    const [folder, program] = [temporaryFolder(), join(temporaryFolder(), 'worker.js')];
    writeFileSync(program, 'old');
    await new DiskCache([program], folder).append('log', 1);
    expect(await all(new DiskCache([program], folder))).toEqual([1]);
    writeFileSync(program, 'new');
    expect(await all(new DiskCache([program], folder))).toEqual([]);
  });

  it('stays within its bound, at the cost of the log that was used longest ago', async () => {
    const folder = temporaryFolder();
    const cache = new DiskCache([], folder, 100);
    for (const log of ['first', 'second', 'third']) await cache.append(log, 1);
    for (const name of readdirSync(folder)) utimesSync(join(folder, name), 1, 1);
    await all(cache, 'first');
    await cache.append('third', 2);
    expect(await Promise.all(['first', 'second', 'third'].map((log) => all(cache, log)))).toEqual([
      [1],
      [],
      [1, 2],
    ]);
    const sizes = readdirSync(folder).map((name) => statSync(join(folder, name)).size);
    expect(sizes.reduce((a, b) => a + b)).toBeLessThanOrEqual(100);
  });

  it('is silent where nothing can be written', async () => {
    const file = join(temporaryFolder(), 'a file');
    writeFileSync(file, '');
    const cache = new DiskCache([], join(file, 'below'));
    await cache.append('log', 1);
    expect(await all(cache)).toEqual([]);
  });
});

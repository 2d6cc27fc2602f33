import { expect, it } from 'vitest';
import { sentenceHash } from '../../src/model/model';
import { modelToBytes } from '../../src/model/model-file';
import { run, scratch } from '../support/cli';
import { randomModel } from '../support/tiny-model';
import { conllu, sentence } from '../support/sentences';

const RISEN = 'tides/NOUN/2/nsubj rose/VERB/0/root';
const cwd = scratch({
  'gold.conllu': conllu(RISEN) + conllu('gulls/NOUN left/VERB', 's2'),
  'system.conllu': conllu(RISEN) + conllu('gulls/NOUN/2/nsubj left/VERB/0/root', 's2'),
  'unlabelled.conllu': conllu(RISEN) + conllu('gulls/NOUN/2/_ left/VERB/0/root', 's2'),
  'fresh.model': modelToBytes(randomModel()),
  'trained.model': modelToBytes({
    ...randomModel(),
    trainedOn: Float64Array.of(sentenceHash(sentence(RISEN))),
  }),
});
const evaluate = async (args: string) =>
  (await run(['evaluate', '--threads', '1', ...args.split(' ')], { cwd })).stdout;

it('leaves out and counts the words that the gold does not annotate', async () => {
  expect(await evaluate('gold.conllu system.conllu')).toMatch(
    /LAS +100.00[^]*2 words without HEAD, 2 words without DEPREL/,
  );
  expect(JSON.parse(await evaluate('gold.conllu system.conllu --format json'))).toMatchObject({
    las: 1,
    unannotated: { head: 2, deprel: 2 },
  });
});

it.each(['system.conllu', 'system.conllu system.conllu --paths'])(
  'says in the result of %s that the model was trained on some of it',
  async (files) => {
    const [trained, fresh] = ['trained', 'fresh'].map((name) => `${files} --model ${name}.model`);
    expect(await evaluate(trained)).toContain('trained on 1 of these sentences');
    expect(JSON.parse(await evaluate(`${trained} --format json`)).seenSentences).toBe(1);
    expect(await evaluate(fresh)).not.toContain('trained');
  },
);

it('leaves a gold sentence that lacks a relation out of the paths', async () => {
  const files = 'unlabelled.conllu system.conllu --paths --model fresh.model';
  const { paths } = JSON.parse(await evaluate(`${files} --format json`));
  expect(paths[0]).toMatchObject({ gold: 2, best: 1 });
});

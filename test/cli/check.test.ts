import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { ConlluDocument } from '../../src/conllu/document';
import { FileDecisions } from '../../src/decisions/file-decisions';
import { REVIEW_FILE, writeLog } from '../../src/decisions/format';
import { ARC, DecisionLog } from '../../src/decisions/log';
import { run, scratch } from '../support/cli';
import { KNIFE, knifeMarginals, scoresLine } from '../support/scored-sentences';
import { conllu } from '../support/sentences';

const knife = { 'data/a.conllu': conllu(KNIFE), 'a.jsonl': scoresLine(knifeMarginals()) };
const check = (files: Record<string, string | Uint8Array>, args: string) =>
  run(`check data --scores a.jsonl ${args}`.split(' '), { cwd: scratch(files) });

it('prints a warning with its place and suggestion, and exits with 0', async () => {
  const { status, stdout } = await check(knife, '--format json');
  expect(JSON.parse(stdout)).toMatchObject([
    {
      line: 7,
      sentence: 1,
      word: 5,
      code: 'unlikely-attachment',
      severity: 'warning',
      suggestion: { head: 2, deprel: 'obl' },
      evidence: { annotated: '0.3%', suggested: '99%' },
    },
  ]);
  expect(status).toBe(0);
});

it('--top ranks every word, whatever the thresholds', async () => {
  const found = JSON.parse(
    (await check(knife, '--only model --top 3 --budget 0 --format json')).stdout,
  );
  const scores = found.map(({ score }: { score: number }) => score);
  expect([found.length, found[0].word]).toEqual([3, 5]);
  expect(scores).toEqual(scores.toSorted((a: number, b: number) => b - a));
});

it('--top alone lists the likeliest errors of all kinds, and only counts the validator’s', async () => {
  const files = {
    'data/a.conllu': conllu(KNIFE) + conllu('l\u0430ke/NOON/0/root', 's2'),
    'a.jsonl': [knifeMarginals(), [{ '0 root': 1 }]].map((one) => scoresLine(one)).join('\n'),
  };
  const { status, stdout, stderr } = await check(files, '--top 2');
  expect(stdout.match(/\[[a-z]+-[a-z-]+\]$/gm)).toEqual([
    '[mixed-scripts]',
    '[unlikely-attachment]',
  ]);
  expect(stdout).toContain('\n    evidence: 0.3% as annotated, 99% as suggested\n');
  expect([status, stderr]).toEqual([1, expect.stringContaining('1 error, 2 warnings')]);
});

it('lists an uncertain attachment only with --hints, in JSON too', async () => {
  const unsure = knifeMarginals().with(4, { '2 obl': 0.45, '3 nmod': 0.35, '1 nmod': 0.2 });
  const found = async (flags: string) =>
    JSON.parse((await check({ ...knife, 'a.jsonl': scoresLine(unsure) }, flags)).stdout);
  expect(await Promise.all(['--format json', '--format json --hints'].map(found))).toMatchObject([
    [],
    [{ code: 'uncertain-attachment', word: 5 }],
  ]);
});

it('honours a review file above the treebank, and refuses a damaged one', async () => {
  const document = new ConlluDocument(conllu(KNIFE));
  const decisions = new FileDecisions(document, 'data/a.conllu', () => 'home');
  const kept = writeLog(
    new DecisionLog(
      decisions.decide(document.sentences[0].sentence, 5, { status: 'keep', columns: ARC }),
    ),
  );
  expect((await check({ ...knife, [REVIEW_FILE]: kept }, '--format json')).stdout).toBe('[]\n');
  expect(await check({ ...knife, [REVIEW_FILE]: '<<<<<<< HEAD\n' }, '--format json')).toMatchObject(
    {
      status: 2,
      stderr: expect.stringContaining(`${REVIEW_FILE}:1: this is a merge conflict`),
    },
  );
});

it('keeps a word’s control characters from the terminal', async () => {
  const { stdout } = await check(
    { ...knife, 'data/a.conllu': conllu(KNIFE.replace('knife', '\x1b[2J')) },
    '--only model',
  );
  expect(stdout).toContain('‘\\u001b[2J’ is nmod');
});

it('finds each error planted in the sample', async () => {
  const text = readFileSync('media/samples/sample.conllu', 'utf8');
  const planted = [...text.matchAll(/Planted error: “(\S+)” should be (\S+) of “(\S+)”/g)];
  const { stdout } = await run(['check', 'media/samples/sample.conllu']);
  expect(planted).toHaveLength(4);
  for (const [, word, deprel, head] of planted)
    expect(stdout).toMatch(
      new RegExp(
        `warning: .* get corrected: ‘${word}’ .*, where ${deprel} of ‘${head}’ is expected`,
      ),
    );
});

import { expect, it } from 'vitest';
import { run, scratch } from '../support/cli';
import { knife, when, type Entry } from '../support/review-screen';
import { scoresLine } from '../support/scored-sentences';
import { conllu } from '../support/sentences';

const WHEN = '‘when’ is mark, where advmod is expected';
const whens = Array.from({ length: 40 }, (_, n) => when(`go${n}`));

function check(entries: Entry[], args: string, edit = (text: string) => text) {
  const cwd = scratch({
    'a.conllu': edit(entries.map(([words], index) => conllu(words, `s${index + 1}`)).join('')),
    'a.jsonl': entries.map(([, marginals]) => scoresLine(marginals)).join('\n'),
  });
  return run(`check a.conllu --scores a.jsonl ${args}`.trim().split(' '), { cwd });
}

it('prints a row for each construction and for like problems, and fails as a plain check does', async () => {
  const misspelt = (text: string) => text.replace(/(go[12]\t)VERB/g, '$1VRB');
  const { stdout, stderr, status } = await check(
    [knife('She', 1e-6), ...whens],
    '--summary --top 1',
    misspelt,
  );
  expect(stdout.split('\n').slice(0, 3)).toEqual([
    expect.stringMatching(new RegExp(`^40×  ${WHEN}: about \\d+ errors$`)),
    expect.stringMatching(/^ {5}\[when\] \{go\d+\} {2}\(a\.conllu:\d+\)$/),
    expect.stringMatching(/^ 2× {2}error: .*VRB.* \[unknown-upos\]$/),
  ]);
  expect([status, stderr]).toEqual([1, expect.stringContaining('Not listed: 1 construction')]);
});

it('gives every construction in JSON', async () => {
  const { stdout } = await check(
    [knife('She', 1e-6), ...whens],
    '--summary --format json --only model',
  );
  const example = { file: 'a.conllu', line: 7, text: 'She {cut} {bread} with [knife]' };
  expect(JSON.parse(stdout)).toMatchObject([
    { name: WHEN, code: 'unlikely-attachment', count: 40, expectedErrors: expect.any(Number) },
    { count: 1, examples: [example] },
  ]);
});

it('is pointed to by a plain check that lists much less, which shows what would move', async () => {
  const { stdout, stderr } = await check(
    [
      knife('She', 1e-9),
      ...whens.map(([words]): Entry => [
        words,
        [{ '2 advmod': 0.6, '2 mark': 0.4 }, { '0 root': 1 }],
      ]),
    ],
    '--only model',
  );
  expect(stdout).toContain('\n    the phrase that would move: with knife\n');
  expect(stderr).toMatch(
    /disagree with 40 more words; --summary groups them into constructions.\n$/,
  );
});

it.each(['--format sarif', '--since HEAD'])('refuses %s', async (args) => {
  expect(await check([], `--summary ${args}`)).toMatchObject({ status: 2, stdout: '' });
});

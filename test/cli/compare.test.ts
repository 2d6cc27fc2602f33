import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { run, scratch } from '../support/cli';
import { commitAll, git } from '../support/git';
import { conllu } from '../support/sentences';

const cutting = (arc: string, tag = 'NOUN') =>
  conllu(`cut/VERB/0/root bread/NOUN/1/obj knife/${tag}/${arc}`, 'cut');
const voted = (bread: string, knife: string) =>
  conllu(`cut/VERB/0/root bread/NOUN/${bread} knife/NOUN/${knife}`, 'cut');
// Words 1 and 2 are certain, so the last row holds the marginals of word 3.
const scores = {
  sent_id: 'cut',
  probabilities: [
    [1, 0, 0, 0],
    [0, 1, 0, 0],
    [0, 0.75, 0.25, 0],
  ],
};
const cwd = scratch({
  'a.conllu': cutting('2/nmod') + conllu('can/AUX/0/root not/PART/1/advmod', 'can'),
  'b.conllu':
    conllu('Hi/INTJ/0/root', 'hi') + conllu('cannot/AUX/0/root', 'can') + cutting('1/obl'),
  'scores.jsonl': JSON.stringify(scores),
  'empty.conllu': '',
  'old/one.conllu': cutting('2/nmod') + conllu('Hi/INTJ/0/root', 'hi'),
  'new/sub/renamed.conllu': cutting('1/obl', 'PROPN'),
  'x.conllu':
    voted('1/obj', '2/nmod') +
    conllu('Hi/INTJ/0/root', 'hi') +
    conllu('can/AUX/0/root not/PART/1/advmod', 'can'),
  'y.conllu':
    voted('1/iobj', '1/obl') +
    conllu('Hi/X/0/root', 'hi') +
    conllu('can/AUX/0/root not/PART/1/advmod', 'can'),
  'z.conllu': conllu('cannot/AUX/0/root', 'can') + voted('1/obj', '1/obl:with'),
});
const compare = (args: string, input?: string) =>
  run(['compare', ...args.split(' ')], { cwd, input });

describe('compare', () => {
  it('weighs each of two equal sentences against its own counterpart', async () => {
    const folder = scratch({
      'a.conllu': cutting('2/nmod').repeat(2),
      'b.conllu': cutting('1/obl') + cutting('0/root'),
    });
    const args = 'compare a.conllu b.conllu --format json --threads 1'.split(' ');
    const { sentences } = JSON.parse((await run(args, { cwd: folder })).stdout);
    const [first, second] = [0, 1].map((index) => sentences[index].differences[0]);
    expect(first.mine.probability).toBe(second.mine.probability);
    expect(first.theirs.probability).toBeGreaterThan(second.theirs.probability);
  });

  it('lists the differences with their probabilities, then confusions and scores', async () => {
    const { status, stdout, stderr } = await compare(
      'a.conllu b.conllu --scores scores.jsonl --threads 1',
    );
    expect([status, stderr]).toEqual([0, '']);
    expect(stdout.replace(/ +/g, ' ').split('\n')).toEqual([
      'a.conllu:1: sentence 1 (cut)',
      ' 3 ‘knife’ A: nmod of ‘bread’ (25%) B: obl of ‘cut’ (75%)',
      'a.conllu:7: sentence 2 (can) is not compared. The tokenization differs: word 1 is ‘can’ here and ‘cannot’ there.',
      'b.conllu:1: sentence 1 (hi) is only in B.',
      '',
      '1 sentence in another order or document',
      '',
      'In A In B Words',
      'nmod obl 1',
      '',
      'Sentences compared 1',
      'Sentences that differ 1',
      'Sentences not compared 2',
      'Words scored 3',
      'UAS 66.67',
      'LAS 66.67',
      'Kappa on relations 0.5714',
      '',
    ]);
  });

  it('weighs both sides with the bundled model on the tags of A, in JSON', async () => {
    const weigh = async (tag: string) =>
      JSON.parse(
        (await compare('a.conllu - --format json --threads 1', cutting('1/obl', tag))).stdout,
      );
    const [plain, retagged] = [await weigh('NOUN'), await weigh('VERB')];
    const [{ mine, theirs }] = plain.sentences[0].differences;
    expect(plain).toMatchObject({ compared: 1, words: 3, uas: 2 / 3, kappa: 4 / 7 });
    expect(Math.min(mine.probability, theirs.probability)).toBeGreaterThan(0);
    expect(mine.probability + theirs.probability).toBeLessThanOrEqual(1);
    expect(retagged).toEqual({ ...plain, otherColumns: { upos: 1 } });
  });

  it('adds the cells of the columns that are asked for', async () => {
    const differences = async (columns: string) =>
      JSON.parse(
        (
          await compare(
            `a.conllu - --columns ${columns} --format json --no-probabilities`,
            cutting('1/obl', 'X').replace('\tknife\tX', '\tknives\tX'),
          )
        ).stdout,
      ).sentences[0].differences;
    expect(await differences('all')).toMatchObject([
      { word: 3, kind: 'head' },
      { word: 3, form: 'knife', kind: 'lemma', mine: 'knife', theirs: 'knives' },
      { word: 3, kind: 'upos', mine: 'NOUN', theirs: 'X' },
    ]);
    expect(await differences('UPOS,xpos')).toMatchObject([{ kind: 'head' }, { kind: 'upos' }]);
  });

  it('sums up two folders by kind of change, across a renamed file', async () => {
    expect((await compare('old new --summary')).stdout.replace(/ +/g, ' ').split('\n')).toEqual([
      '1 head, by relation: 1 × obl',
      '1 relation: 1 × nmod → obl',
      '1 UPOS tag: 1 × NOUN → PROPN',
      '1 sentence in another file',
      '1 sentence removed',
      '',
      'File Sentences',
      `${join('old', 'one.conllu')} 2`,
      '',
    ]);
    expect((await compare('old new --scores scores.jsonl --threads 1')).stdout).toContain(
      `${join('old', 'one.conllu')}:1: sentence 1 (cut)\n  3 ‘knife’  A: nmod of ‘bread’ (25%)  B: obl of ‘cut’ (75%)`,
    );
  });

  it('compares with a git revision, from then to now', async () => {
    const cwd = scratch({ 'a.conllu': cutting('2/nmod'), 'gone.conllu': conllu('Hi', 'hi') });
    commitAll(cwd);
    writeFileSync(join(cwd, 'a.conllu'), cutting('2/acl'));
    rmSync(join(cwd, 'gone.conllu'));
    const since = (args: string) =>
      run(`compare --no-probabilities --since ${args}`.split(' '), { cwd });

    const { stdout } = await since('HEAD');
    expect(stdout).toContain('NEW: acl of ‘bread’  OLD: nmod of ‘bread’');
    expect(stdout).toContain('HEAD:gone.conllu:1: sentence 1 (hi) is only in OLD.');
    expect(stdout).toContain('1 relation: 1 × nmod → acl\n1 sentence removed\n');
    expect((await since('HEAD a.conllu --summary')).stdout).not.toContain('removed');
    expect(await since('nowhere')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('git knows no revision ‘nowhere’'),
    });
  });

  it('counts nothing that git ignores, and no other repository below the folder', async () => {
    const cwd = commitAll(
      scratch({ 'a.conllu': cutting('2/nmod'), '.gitignore': 'out/\n*.old.conllu' }),
    );
    for (const name of ['out/b.conllu', 'sub/c.old.conllu', 'clone/d.conllu', 'sub/new.conllu']) {
      mkdirSync(dirname(join(cwd, name)), { recursive: true });
      writeFileSync(join(cwd, name), conllu(name.replace('/', ' '), name));
    }
    commitAll(join(cwd, 'clone'));
    expect((await run('compare --since HEAD --summary'.split(' '), { cwd })).stdout).toMatch(
      /^1 sentence added\n\nFile +Sentences\nsub.new.conllu +1\n$/,
    );
  });

  it('answers for a branch’s own work, unless the other branch’s tip is asked for', async () => {
    const cwd = commitAll(scratch({ 'a.conllu': cutting('2/nmod') }));
    git(cwd, 'checkout', '-b', 'ahead');
    writeFileSync(join(cwd, 'a.conllu'), cutting('2/acl'));
    commitAll(cwd);
    git(cwd, 'checkout', '-');
    const since = async (name: string) =>
      (await run(['compare', '--summary', '--since', name], { cwd })).stdout;
    expect(await since('ahead')).toBe('Nothing has changed.\n');
    expect(await since('ahead..')).toContain('1 × acl → nmod');
  });

  it('needs no model without probabilities', async () => {
    const { status, stdout } = await compare('a.conllu b.conllu --no-probabilities --model absent');
    expect(status).toBe(0);
    expect(stdout).toContain('A: nmod of ‘bread’  B: obl of ‘cut’\n');
  });

  it.each([
    ['a.conllu empty.conllu', /^empty.conllu: this file has no sentences/],
    ['absent.conllu b.conllu', /^absent.conllu: /],
    ['- -', /one side/],
    ['a.conllu', /two files or folders/],
    ['a.conllu b.conllu --columns lemma,colour', /It must be all, or some of form,lemma/],
    ['old -', /Standard input cannot be compared with a folder/],
    ['--since HEAD old', /^old: this folder is not in a git repository/],
    ['a.conllu b.conllu new --merge unanimous --format json', /cannot be used with/],
  ])('refuses %s', async (args, message) => {
    expect(await compare(args)).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringMatching(message),
    });
  });
});

describe('several annotations', () => {
  const LEFT_OUT =
    'z.conllu:1: sentence 1 (can) is left out. The tokenization differs: word 1 is ‘cannot’ in z.conllu and ‘can’';
  const CONSENSUS = /1\tobj\t.*\n.*\t1\tobl/;

  it('says who chose what, the most disputed first, and who has other words', async () => {
    const { status, stdout, stderr } = await compare('x.conllu y.conllu z.conllu');
    expect([status, stderr]).toEqual([0, `${LEFT_OUT} in x.conllu.\n`]);
    expect(stdout.replace(/ +/g, ' ').split('\n').slice(0, 10)).toEqual([
      'x.conllu:1: sentence 1 (cut), 1.74 nats',
      ' 2 ‘bread’ obj of ‘cut’ (x.conllu, z.conllu) iobj of ‘cut’ (y.conllu)',
      ' 3 ‘knife’ nmod of ‘bread’ (x.conllu) obl of ‘cut’ (y.conllu) obl:with of ‘cut’ (z.conllu)',
      'x.conllu:7: sentence 2 (hi), 0.69 nats',
      ' 1 ‘Hi’ UPOS INTJ (x.conllu) UPOS X (y.conllu)',
      '',
      'Pair Words UAS LAS Kappa',
      'x.conllu, y.conllu 6 83.33 66.67 0.5385',
      'x.conllu, z.conllu 3 66.67 66.67 0.5714',
      'y.conllu, z.conllu 3 100.00 66.67 0.5714',
    ]);
  });

  it('refuses annotators who share no sentence with the same words', async () => {
    expect(
      await compare('a.conllu - --agreement', conllu('cannot/AUX/0/root', 'can')),
    ).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringMatching(
        /No two of these .* word 1 is ‘cannot’ in - and ‘can’ in a.conllu/,
      ),
    });
  });

  it('merges them, and gives the same tree as --trees', async () => {
    expect((await compare('x.conllu y.conllu z.conllu --merge consensus')).stdout).toMatch(
      CONSENSUS,
    );
    const args = 'parse x.conllu --threads 1 --trees x.conllu --trees y.conllu --trees z.conllu';
    expect(await run(args.split(' '), { cwd })).toEqual({
      status: 0,
      stdout: expect.stringMatching(CONSENSUS),
      stderr: `${LEFT_OUT} here.\n`,
    });
  });

  it('takes the repeats of a sentence in one file for samples', async () => {
    const input = voted('1/obj', '2/nmod') + voted('1/obj', '1/obl').repeat(3);
    const { stdout } = await run('sample new/sub/renamed.conllu --trees - --threads 1'.split(' '), {
      cwd,
      input,
    });
    expect(JSON.parse(stdout).trees).toMatchObject([
      { heads: [0, 1, 1], count: 3 },
      { heads: [0, 1, 2], count: 1 },
    ]);
  });
});

describe('what lies outside the words’ cells', () => {
  const [hi, ho] = ['Hi', 'Ho'].map((form) => conllu(`${form}/INTJ/0/root`, form));
  const cwd = scratch({
    'both.conllu': hi + ho,
    'one.conllu': hi,
    'renamed.conllu': hi.replace('id = Hi', 'id = 1') + ho,
    'swapped.conllu': ho + hi,
    'split.conllu': hi + conllu('H/X/0/root o/X/1/dep', 'Ho'),
    'untagged.conllu': hi.replace('INTJ', '_') + ho,
    'many.conllu': cutting('1/obl').repeat(7000),
    'nearly.conllu': cutting('1/obl').repeat(6999) + cutting('2/nmod'),
    'top/a.conllu': hi,
    'top/old/a.conllu': hi,
  });
  const compare = (args: string) => run(['compare', ...args.split(' ')], { cwd });

  it.each([
    ['both.conllu renamed.conllu', 'Other lines differ: sent_id in 1 sentence.'],
    ['both.conllu renamed.conllu --columns all', '  A: # sent_id = Hi  B: # sent_id = 1\n'],
    ['both.conllu swapped.conllu', '1 sentence in another order'],
    ['both.conllu one.conllu one.conllu', 'sentence 2 (Ho) is missing from one.conllu'],
    ['both.conllu renamed.conllu --agreement', '(Hi) differs from renamed.conllu in its sent_id.'],
    ['both.conllu swapped.conllu --agreement', 'swapped.conllu has 1 sentence in another order'],
    ['both.conllu untagged.conllu --agreement', 'UPOS in 1 word'],
    [
      'both.conllu split.conllu --agreement',
      /disputed +1\nSentences not scored +1\nWords not scored +1/,
    ],
    [
      'many.conllu nearly.conllu --no-probabilities',
      /UAS +99.99\nLAS +99.99\nKappa on relations +0.9999/,
    ],
    ['top top/old --summary', /^Nothing has changed.\n$/],
  ])('is told by %s', async (args, words) => {
    expect((await compare(args)).stdout).toMatch(words);
  });

  it.each(['consensus', 'unanimous'])('fails a merge by %s if it is a tie', async (merge) => {
    expect(await compare(`both.conllu split.conllu --merge ${merge}`)).toMatchObject({
      status: 1,
      stdout: expect.stringContaining(hi),
      stderr: expect.stringContaining('both.conllu:5: sentence 2 (Ho) is not settled.'),
    });
  });
});

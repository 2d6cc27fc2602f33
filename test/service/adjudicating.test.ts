import { describe, expect, it, vi } from 'vitest';
import type { Aspect } from '../../src/compare/differences';
import {
  describeAdjudication,
  disputedRows,
  startAdjudication,
  takeVote,
} from '../../src/service/features/comparing/adjudicating';
import {
  nextToSettle,
  notesToSettle,
  settle,
  stopSettling,
} from '../../src/service/features/comparing/settling';
import { MemoryEditor, ROOTS } from '../support/memory-host';
import { conllu } from '../support/sentences';

const owls = (owls: string, hoot: string) => conllu(`Owls/NOUN/${owls} hoot/VERB/${hoot}`, 'owls');
const cut = (it: string, now: string) => conllu(`cut/VERB/0/root it/${it} now/ADV/${now}`, 'cut');
const VERBAL = owls('2/nsubj', '0/root');
const NOMINAL = owls('0/root', '1/acl');
const FILES = {
  'a.conllu': VERBAL + cut('PRON/1/obj', '2/advmod'),
  'b.conllu': VERBAL + cut('PRON/1/iobj', '1/advmod'),
  'c.conllu': cut('DET/1/obj', '1/advmod') + NOMINAL,
};
const DRAFT = owls('_/_', '_/_') + cut('_/1/_', '_/advmod');
const OTHER_LEMMA = { ...FILES, 'c.conllu': FILES['c.conllu'].replace('cut\tVERB', 'cuts\tVERB') };
const OUT = 'out.conllu';

async function adjudicate(files: Record<string, string> = FILES, root = ROOTS.posix) {
  const editor = new MemoryEditor(files, { root });
  const start = (target = OUT) =>
    startAdjudication(
      editor.workspace,
      Object.keys(FILES).map((name) => editor.uri(name)),
      editor.uri(target),
    );
  await start();
  const spot = (number: number, word: number | null) => {
    const file = editor.file(OUT);
    return { file, placed: file.document.sentences[number - 1], word };
  };
  const adjudication = async () => (await editor.workspace.adjudications.loaded(editor.file(OUT)))!;
  const open = async () => {
    const running = await adjudication();
    return running.file.document.sentences.flatMap((placed) =>
      running.openPolls(placed).map(({ word, aspect }) => `${placed.number}:${word} ${aspect}`),
    );
  };
  const vote = (number: number, word: number, aspect: Aspect, value: string) =>
    takeVote(editor.workspace, spot(number, word), aspect, value);
  return { editor, start, spot, adjudication, open, vote, now: () => editor.text(OUT) };
}

describe.each(Object.entries(ROOTS))('on %s', (_, root) => {
  it('starts from what all agree on, and takes each decision back on undo', async () => {
    const { editor, open, vote, now } = await adjudicate(FILES, root);
    const all = ['1:1 arc', '1:2 arc', '2:2 arc', '2:2 upos', '2:3 arc'];
    expect([editor.stored(OUT), await open()]).toEqual([DRAFT, all]);
    expect(await vote(2, 2, 'arc', '1\tiobj')).toEqual({ notes: [], hasMore: true });
    expect(await vote(2, 2, 'upos', 'DET')).toEqual({ notes: [], hasMore: false });
    expect(now()).toBe(owls('_/_', '_/_') + cut('DET/1/iobj', '_/advmod'));
    editor.undo(OUT);
    editor.undo(OUT);
    expect([now(), await open()]).toEqual([DRAFT, all]);
  });
});

it('brings the arcs that a tree needs with the one that is chosen', async () => {
  const { vote, now } = await adjudicate();
  await vote(1, 1, 'arc', '2\tnsubj');
  expect(await vote(1, 2, 'arc', '1\tacl')).toMatchObject({
    notes: ['To keep a tree, this also made ‘Owls’ the root.'],
  });
  expect(now()).toContain(NOMINAL);
});

it('fills the rest of a sentence with the consensus, around what is decided', async () => {
  const { editor, spot, vote, now, open } = await adjudicate();
  await vote(1, 1, 'arc', '0\troot');
  for (const number of [1, 2]) await settle(editor.workspace, spot(number, null), 'theirs');
  expect([now(), await open()]).toEqual([NOMINAL + cut('PRON/1/obj', '1/advmod'), []]);
  expect(nextToSettle(editor.workspace, editor.file(OUT), 0, 'next')).toBeUndefined();
});

it('has the annotators’ trees for its distribution, the consensus for the best, and their names', async () => {
  const { editor, spot, adjudication } = await adjudicate({
    ...FILES,
    'c.conllu': cut('PRON/3/obj', '1/advmod'),
    'b.conllu': cut('PRON/1/obj', '1/obl'),
  });
  const outcome = await editor.workspace.inspections.of(
    spot(2, null),
    new AbortController().signal,
  );
  expect(outcome).toMatchObject({
    result: {
      best: { heads: [0, 1, 1] },
      samples: { count: 3, entropy: expect.closeTo(Math.log(3), 12) },
    },
  });
  expect((await notesToSettle(editor.workspace, spot(2, null)))[0].text).toBe(
    'obj of ‘cut’ (a.conllu, b.conllu) · obj of ‘now’ (c.conllu)',
  );
  expect(await disputedRows(await adjudication())).toMatchObject([{ number: 2, open: 2 }]);
});

it('gives an arc the DEPS of those who chose it', async () => {
  const graph = (arc: string) =>
    conllu(`cut/VERB/0/root/0:root it/PRON/1/obj/1:obj now/ADV/${arc}`, 'cut');
  const [near, far] = [graph('2/amod/2:amod'), graph('1/obl/1:obl:at')];
  const { vote, now, open } = await adjudicate({
    'a.conllu': near,
    'b.conllu': near,
    'c.conllu': far,
  });
  await vote(1, 3, 'arc', '1\tobl');
  expect([now(), await open()]).toEqual([far, []]);
});

it('goes on after a reload, and remembers a decision for an empty cell', async () => {
  const withFeats = (feats: string) =>
    VERBAL.replace('NOUN\t_\t_', `NOUN\t_\t${feats}`).replace('VERB\t_\t_', 'VERB\t_\tMood=Ind');
  const { editor, vote, open, now, start } = await adjudicate({
    'a.conllu': withFeats('_') + FILES['a.conllu'].slice(VERBAL.length),
    'b.conllu': withFeats('Number=Plur') + FILES['b.conllu'].slice(VERBAL.length),
    'c.conllu': VERBAL,
  });
  await vote(1, 1, 'feats', '_');
  await vote(2, 2, 'arc', '1\tobj');
  const text = now();
  await editor.reload();
  expect(await open()).toEqual(['2:3 arc']);

  await stopSettling(editor.workspace, editor.file(OUT));
  expect(editor.workspace.adjudications.of(editor.file(OUT))).toBeUndefined();
  await start();
  expect([now(), await open()]).toEqual([text, ['2:3 arc']]);
});

it('follows the annotators’ files, and keeps open an empty cell that they come to agree on', async () => {
  const { editor, vote, open } = await adjudicate();
  for (const name of ['b.conllu', 'c.conllu']) await editor.write(name, FILES['a.conllu']);
  expect(await open()).toContain('2:2 upos');
  expect(await vote(2, 2, 'arc', '1\tiobj')).toEqual({
    refusal: 'No annotator has that any more.',
  });
});

it('names an annotator who has other words, and leaves out only that sentence', async () => {
  const { adjudication, now } = await adjudicate({
    ...FILES,
    'c.conllu': conllu('Owl s hoot', 'owls') + cut('DET/1/obj', '1/advmod'),
  });
  expect(now()).toBe(VERBAL + cut('_/1/_', '_/advmod'));
  expect(await describeAdjudication(await adjudication())).toBe(
    'Decisions to make: 3. Sentences that leave an annotator out: 1, such as sentence 1. ' +
      'The tokenization differs: word 1 is ‘Owl’ in c.conllu and ‘Owls’ here.',
  );
});

it('writes nothing over an annotator’s file, or from files that share no sentence', async () => {
  const { editor, start } = await adjudicate();
  await expect(start('b.conllu')).rejects.toThrow(/an annotator’s own file/);
  await expect(start('out.txt')).rejects.toThrow(/must end in .conllu/);
  await editor.write('b.conllu', conllu('Hi', 'hi'));
  await editor.write('c.conllu', conllu('Ho', 'ho'));
  await expect(start('new.conllu')).rejects.toThrow(/No two of these annotations/);
  expect(editor.stored('new.conllu')).toBeUndefined();
});

it('undoes a choice that changes no text before the one that did', async () => {
  const { editor, spot, open, vote, now } = await adjudicate(OTHER_LEMMA);
  await vote(2, 2, 'upos', 'DET');
  const [text, left] = [now(), await open()];
  await settle(editor.workspace, spot(2, 1), 'mine');
  expect(await open()).toHaveLength(left.length - 1);
  await editor.press('undo', OUT);
  expect([now(), await open()]).toEqual([text, left]);
});

it('takes no empty arc or tag for decided, but an empty lemma', async () => {
  const { editor, spot, open } = await adjudicate(OTHER_LEMMA);
  const refused = { refusal: expect.stringContaining('cannot stay empty') };
  expect(await settle(editor.workspace, spot(1, 1), 'mine')).toEqual(refused);
  expect(await settle(editor.workspace, spot(2, 2), 'mine', 'upos')).toEqual(refused);
  expect(await settle(editor.workspace, spot(2, null), 'mine')).toMatchObject({
    notes: [expect.stringContaining('stay open')],
  });
  expect(await open()).toEqual(['1:1 arc', '1:2 arc', '2:2 arc', '2:2 upos', '2:3 arc']);
});

it('takes a consensus whose tag and relation go together', async () => {
  const { editor, spot, now } = await adjudicate({
    'a.conllu': cut('ADV/1/advmod', '1/advmod'),
    'b.conllu': cut('PRON/1/obj', '1/advmod'),
    'c.conllu': cut('PRON/1/iobj', '1/advmod'),
  });
  await settle(editor.workspace, spot(1, null), 'theirs');
  expect(now()).toBe(cut('PRON/1/obj', '1/advmod'));
});

it('leaves all of a sentence to decide if its tokenization is tied', async () => {
  const whole = conllu('Owls/NOUN/0/root', 'owls');
  const { editor, spot, open, now } = await adjudicate({
    'a.conllu': whole + cut('PRON/1/obj', '1/advmod'),
    'b.conllu': conllu('Owl/NOUN/0/root s/PART/1/case', 'owls'),
    'c.conllu': cut('PRON/1/obj', '1/advmod'),
  });
  expect(await open()).toEqual(['1:1 arc', '1:1 lemma', '1:1 upos']);
  await settle(editor.workspace, spot(1, null), 'theirs');
  expect(now()).toContain(whole);
});

it('refuses a result with other sentences, and says what one with some of them lacks', async () => {
  const { editor, start } = await adjudicate({
    ...FILES,
    'other.conllu': conllu('Hi/INTJ/0/root', 'owls'),
    'half.conllu': VERBAL + conllu('Hi/INTJ/0/root', 'hi'),
  });
  await expect(start('other.conllu')).rejects.toThrow('has none of the annotators’ sentences');
  expect(editor.workspace.adjudications.of(editor.file('other.conllu'))).toBeUndefined();
  expect(await describeAdjudication(await start('half.conllu'))).toBe(
    'Decisions to make: 0. The annotators’ sentences that this file lacks: 1. ' +
      'Sentences that leave an annotator out: 1, such as sentence 2. No annotator has it.',
  );
});

it('does not miss a file of trees that it was still looking for when the annotators were chosen', async () => {
  const editor = new MemoryEditor({ ...FILES, [OUT]: DRAFT });
  const file = await editor.open(OUT);
  const { host, sources } = editor.workspace;
  const stat = host.files.stat.bind(host.files);
  vi.spyOn(host.files, 'stat').mockImplementation(async (uri) => {
    if (uri.endsWith('out.scores.jsonl'))
      await sources.choose(file, { version: 1, annotations: [editor.uri('a.conllu')] });
    return stat(uri);
  });
  sources.external.forget(file);
  expect(await sources.external.of(file)).toBeUndefined();
});

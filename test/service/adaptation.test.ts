import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { describe, expect, it, vi } from 'vitest';
import { ARC } from '../../src/decisions/log';
import { pathOf } from '../../src/host/uri';
import { adaptTo, hasOtherBase } from '../../src/service/features/adaptation/adapt';
import { Offers } from '../../src/service/features/adaptation/offers';
import {
  describeAdaptation,
  openModel,
  storedModel,
  type StoredModel,
} from '../../src/storage/stored-model';
import { MemoryEditor, ROOTS } from '../support/memory-host';
import { conllu } from '../support/sentences';

const MODEL = readFileSync('test/released/models/adapted.model');
/** The model learned from the last 18. */
const KNOWN = readFileSync('media/samples/sample.conllu', 'utf8');
const MODELS = 'file:///storage/global/models';

const numbered = (count: number, words: (number: number) => string) =>
  Array.from({ length: count }, (_, index) =>
    conllu(words(index), `sample-${String(index + 1).padStart(2, '0')}`),
  ).join('');
const owls = (number: number) => `${number}/NUM/2/nummod owls/NOUN/3/nsubj hoot/VERB/0/root`;

async function isAdapted(editor: MemoryEditor, path: string) {
  const analyzer = await editor.workspace.sources.analyzer(await editor.open(path), 'foreground');
  return analyzer.adaptation !== undefined;
}

async function replace(editor: MemoryEditor, path: string, bytes?: Uint8Array) {
  await editor.workspace.sources.replaceAdapted((await editor.open(path)).treebank, bytes);
}

const storedModels = async ({ disk }: MemoryEditor) =>
  (await disk.namesIn(MODELS)).filter((name) => name.endsWith('.model'));

/** Under the name that the first release gave it. */
function storeAsReleased(editor: MemoryEditor, key: string) {
  const name = createHash('sha256').update(key).digest('hex').slice(0, 16);
  editor.disk.put(`${MODELS}/${name}.model`, MODEL);
}

describe.each(Object.entries(ROOTS))('an adapted model on %s', (_, root) => {
  const project = (files: Record<string, string> = {}) =>
    new MemoryEditor({ 'one/a.conllu': KNOWN, ...files }, { root });

  it('follows its folder through renames, and is deleted there', async () => {
    const editor = project();
    await replace(editor, 'one/a.conllu', MODEL);
    await editor.rename('one', 'two', { isSeen: false });
    expect(await isAdapted(editor, 'two/a.conllu')).toBe(true);
    await editor.rename('two', 'three');
    await editor.reload();
    expect(await isAdapted(editor, 'three/a.conllu')).toBe(true);
    expect(await storedModels(editor)).toHaveLength(1);
    await replace(editor, 'three/a.conllu');
    expect(await storedModels(editor)).toEqual([]);
  });

  it('is found through a new file of the renamed treebank', async () => {
    const editor = project({ 'one/new.conllu': numbered(1, owls) });
    await replace(editor, 'one/a.conllu', MODEL);
    editor.close('one/a.conllu');
    await editor.rename('one', 'two');
    const { treebanks, sources } = editor.workspace;
    const file = treebanks.open(editor.uri('two/new.conllu'), numbered(1, owls));
    expect((await sources.analyzer(file, 'foreground')).adaptation).toBeDefined();
  });

  it('goes to no treebank that has only its ids or a sentence of it, though its own is gone', async () => {
    const others = {
      'ids/a.conllu': numbered(30, owls),
      'short/a.conllu': KNOWN.slice(KNOWN.lastIndexOf('# sent_id')),
    };
    const editor = project(others);
    await replace(editor, 'one/a.conllu', MODEL);
    editor.close('one/a.conllu');
    await editor.rename('one', 'away');
    for (const path of Object.keys(others)) expect(await isAdapted(editor, path), path).toBe(false);
    expect(await isAdapted(editor, 'away/a.conllu')).toBe(true);
  });

  it('neither serves a copy nor is forgotten through it', async () => {
    const editor = project({ 'copy/a.conllu': KNOWN });
    await replace(editor, 'one/a.conllu', MODEL);
    expect(await isAdapted(editor, 'copy/a.conllu')).toBe(false);
    await replace(editor, 'copy/a.conllu');
    await editor.reload();
    expect(await isAdapted(editor, 'one/a.conllu')).toBe(true);
  });

  it('is found under its released name, however the drive was spelled', async () => {
    for (const spelled of [root, pathOf(project().root)]) {
      // Sentences that it does not know, so that only the name can lead to it.
      const editor = project({ 'one/a.conllu': numbered(9, owls) });
      storeAsReleased(editor, `${spelled}/one`);
      expect(await isAdapted(editor, 'one/a.conllu')).toBe(true);
      await replace(editor, 'one/a.conllu');
      expect(await storedModels(editor)).toEqual([]);
    }
  });

  it('of the release is found after a rename, and kept for an owner that is not known', async () => {
    const editor = project();
    storeAsReleased(editor, `${root}/elsewhere`);
    expect(await isAdapted(editor, 'one/a.conllu')).toBe(true);
    await replace(editor, 'one/a.conllu');
    await editor.reload();
    expect(await isAdapted(editor, 'one/a.conllu')).toBe(false);
    expect(await storedModels(editor)).toHaveLength(1);
  });
});

it('reads another treebank’s model once, and is not stopped by a damaged model or card', async () => {
  const editor = new MemoryEditor({ 'one/a.conllu': KNOWN, 'two/a.conllu': numbered(9, owls) });
  storeAsReleased(editor, '/elsewhere');
  const [name] = await storedModels(editor);
  editor.disk.put(`${MODELS}/${name.replace('model', 'card')}`, 'damaged');
  editor.disk.put(`${MODELS}/0123456789abcdef.model`, 'damaged');
  const read = vi.spyOn(editor.disk, 'read');
  for (let opening = 0; opening < 3; opening++) {
    expect(await isAdapted(editor, 'two/a.conllu')).toBe(false);
    await editor.reload();
  }
  expect(read.mock.calls.filter(([uri]) => uri.endsWith(name))).toHaveLength(1);
  expect(await isAdapted(editor, 'one/a.conllu')).toBe(true);
});

it('keeps a model that cannot be moved after a rename', async () => {
  const editor = new MemoryEditor({ 'one/a.conllu': KNOWN });
  await replace(editor, 'one/a.conllu', MODEL);
  editor.disk.beforeWrite = () => expect.unreachable('the disk is full');
  await editor.rename('one', 'two');
  expect(await isAdapted(editor, 'two/a.conllu')).toBe(true);
  expect(await storedModels(editor)).toHaveLength(1);
});

interface Request {
  readonly sentences: unknown[];
  readonly start: StoredModel;
}

/** Stands in for the thread that adapts. A function among the steps is called in place of giving a model. */
function trainingGives({ workers }: MemoryEditor, steps: (Uint8Array | (() => Promise<void>))[]) {
  const { startWorker } = workers;
  const requests: Request[] = [];
  workers.startWorker = (name, setup, listeners) => {
    if (name !== 'adaptation') return startWorker(name, setup, listeners);
    const post = (call: unknown) => {
      const [, request] = call as [string, Request | null];
      if (request) requests.push(request);
      const step = steps.shift();
      if (typeof step === 'function') void step();
      else listeners.onMessage({ result: step });
    };
    return { post, terminate: async () => {} };
  };
  return requests;
}

describe('adapting', () => {
  const work = () => ({ signal: new AbortController().signal });

  it('serves a rough model meanwhile, and drops it on cancelling', async () => {
    const editor = new MemoryEditor({ 'a.conllu': KNOWN });
    const cancelling = new AbortController();
    let meanwhile = false;
    const cancel = async () => {
      meanwhile = await isAdapted(editor, 'a.conllu');
      cancelling.abort();
    };
    trainingGives(editor, [MODEL, cancel]);
    const { treebank } = await editor.open('a.conllu');
    await expect(adaptTo(editor.workspace, treebank, cancelling)).rejects.toThrow('stopped');
    expect([meanwhile, await isAdapted(editor, 'a.conllu')]).toEqual([true, false]);
  });

  it('says after a reload that it was interrupted, and goes on from the rough model', async () => {
    const editor = new MemoryEditor({ 'a.conllu': KNOWN });
    const rough = openModel(storedModel(MODEL)).revised({ isUnfinished: true });
    await new Promise<void>((stall) => {
      trainingGives(editor, [rough, async () => stall()]);
      void editor
        .open('a.conllu')
        .then(({ treebank }) => adaptTo(editor.workspace, treebank, work()));
    });
    await editor.reload();
    const { workspace } = editor;
    const file = await editor.open('a.conllu');
    const offers = new Offers(workspace, workspace.host.editor!.memory);
    const description = async () =>
      describeAdaptation((await workspace.sources.adapted.of(file.treebank))!);
    expect(await description()).toContain('unfinished');
    expect(await offers.for(file)).toMatchObject({ kind: 'resume', isNew: true });
    expect(await offers.for(file)).toMatchObject({ kind: 'resume', isNew: false });

    const requests = trainingGives(editor, [MODEL]);
    await adaptTo(workspace, file.treebank, work(), { keepsBase: true });
    expect(requests[0].start.adaptation?.isUnfinished).toBe(true);
    expect(await description()).not.toContain('unfinished');
    expect((await offers.for(file))?.kind).not.toBe('resume');
  });

  it('builds on a model of another base only when asked to', async () => {
    const editor = new MemoryEditor({ 'a.conllu': KNOWN });
    await replace(editor, 'a.conllu', MODEL);
    const { treebank } = editor.file('a.conllu');
    expect(await hasOtherBase(editor.workspace, treebank)).toBe(true);
    const buildsOn = async (keepsBase: boolean) => {
      const requests = trainingGives(editor, [MODEL]);
      await adaptTo(editor.workspace, treebank, work(), { keepsBase });
      return requests[0].start.adaptation !== undefined;
    };
    expect([await buildsOn(true), await buildsOn(false)]).toEqual([true, false]);
  });
});

describe('offers', () => {
  const offersIn = ({ workspace }: MemoryEditor) =>
    new Offers(workspace, workspace.host.editor!.memory);

  it('name a treebank, which is adapted and forgotten while another is in hand', async () => {
    const editor = new MemoryEditor({
      'sud/a.conllu': numbered(12, (n) => `${n}/NUM/2/mod owls/NOUN/3/subj hoot/VERB/0/root`),
      'other/a.conllu': numbered(20, (n) => `Row/VERB/0/root ${n}/NUM/1/obj`),
    });
    const { workspace } = editor;
    const offers = offersIn(editor);
    const file = await editor.open('sud/a.conllu');
    await workspace.scheduler.finish(file.treebank);
    const offer = (await offers.for(file))!;
    expect(offer).toMatchObject({ kind: 'first', reason: expect.stringMatching(/^sud: /) });
    expect(await offers.for(file)).toBeUndefined();

    editor.close('sud/a.conllu');
    await editor.open('other/a.conllu');
    const requests = trainingGives(editor, [MODEL]);
    await adaptTo(workspace, offer.treebank, { signal: new AbortController().signal });
    const adapted = async () => [
      await isAdapted(editor, 'sud/a.conllu'),
      await isAdapted(editor, 'other/a.conllu'),
    ];
    expect([requests[0].sentences.length, ...(await adapted())]).toEqual([12, true, false]);

    await replace(editor, 'other/a.conllu', MODEL);
    await workspace.sources.replaceAdapted(offer.treebank);
    expect(await adapted()).toEqual([false, true]);
  });

  it('count new words without the model’s guesses, and look only at what changed', async () => {
    const editor = new MemoryEditor({ 'a.conllu': numbered(300, owls) });
    const { reviews, scheduler, sources } = editor.workspace;
    await replace(editor, 'a.conllu', MODEL);
    const file = editor.file('a.conllu');
    const learned = (await sources.adapted.of(file.treebank))!.adaptation!.words;
    const offers = offersIn(editor);
    // Its base is of version 1, which is said once.
    expect(await offers.for(file)).toMatchObject({ kind: 'newer' });
    const words = async () => {
      await scheduler.finish(file.treebank);
      return learned + Number(/\d+/.exec((await offers.for(file))!.reason));
    };
    expect(await words()).toBe(900);
    await editor.record(file, (decisions) =>
      file.sentences.slice(0, 2).flatMap((guess) => decisions.markUnreviewed(guess, [1, 2], ARC)),
    );
    expect(await words()).toBe(896);
    editor.type('a.conllu', (text) => text.replace('nummod', 'amod'));
    expect(await words()).toBe(897);

    const unreviewed = vi.spyOn(reviews.of(file), 'unreviewed');
    await offers.for(file);
    expect(unreviewed).not.toHaveBeenCalled();
  });
});

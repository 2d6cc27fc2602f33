import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { ARC, TAGS } from '../../src/decisions/log';
import { MOST_DIAGNOSTICS } from '../../src/findings/budget';
import { quickFixes } from '../../src/service/features/fixes/quick-fixes';
import { applyRequest, hoverOn, type CorrectionRequest } from '../../src/service/features/hover';
import { MemoryEditor, ROOTS } from '../support/memory-host';
import { KNIFE, knifeMarginals, scoresLine } from '../support/scored-sentences';
import { conllu, sentencesOf } from '../support/sentences';

const SAMPLE = sentencesOf(readFileSync('media/samples/sample.conllu', 'utf8')).map(
  ({ source }) => source,
);
const KNIVES = { 'a.conllu': conllu(KNIFE), 'a.scores.jsonl': scoresLine(knifeMarginals()) };

/** The ids of the sentences of each batch that was judged since the last call. */
function judged({ workers }: MemoryEditor) {
  return workers.calls.splice(0).flatMap(([, request]) => {
    const { task, sentences } = request as { task?: string; sentences: { source: string }[] };
    return task === 'judge'
      ? [sentences.map(({ source }) => /sent_id = (\S+)/.exec(source)![1])]
      : [];
  });
}

function manyKnives(count: number, words = KNIFE) {
  const ids = Array.from({ length: count }, (_, index) => `s${index + 1}`);
  return {
    'a.conllu': ids.map((id) => conllu(words, id)).join(''),
    'a.scores.jsonl': ids
      .map((id, index) => scoresLine(knifeMarginals((index + 1) * 1e-6), { sent_id: id }))
      .join('\n'),
  };
}

describe.each(Object.entries(ROOTS))('with %s paths', (_, root) => {
  it('a file finds its treebank, whichever way its drive is spelled', async () => {
    const editor = new MemoryEditor(
      {
        'UD_X-Y/x_y-ud-dev.conllu': SAMPLE[0],
        'UD_X-Y/src/a.conllu': SAMPLE[1],
        'b.conllu': SAMPLE[2],
      },
      { root },
    );
    const { treebank } = await editor.open('UD_X-Y/src/a.conllu');
    expect(treebank.orderedFiles.map(({ name }) => name)).toEqual([
      'a.conllu',
      'x_y-ud-dev.conllu',
    ]);
    editor.close('UD_X-Y/src/a.conllu');
    expect(editor.workspace.files.all).toEqual([]);
  });

  it('an underline has a hover, a fix and a link, which is refused once outdated', async () => {
    const editor = new MemoryEditor(KNIVES, { root });
    const file = await editor.open('a.conllu');
    expect(await editor.diagnostics('a.conllu')).toMatchObject([
      { code: 'unlikely-attachment', line: 6, cells: { head: '2', deprel: 'obl' } },
    ]);
    const spot = { ...file.spotAt(6)!, word: 5 };
    expect(await quickFixes(editor.workspace, spot, 6)).toMatchObject([
      { title: 'Make ‘knife’ obl of ‘cut’' },
    ]);

    const links: CorrectionRequest[] = [];
    const hover = await hoverOn(
      editor.workspace,
      spot,
      (request) => `link${links.push(request)}`,
      file.lifetime.signal,
    );
    expect(hover).toMatch(
      /nominal modifier[^]*99&#37; \| &ensp;obl of ‘cut’&ensp; \| \[Apply\]\(link1 [^]*as annotated/,
    );
    expect(await applyRequest(editor.workspace, links[0])).toMatchObject({
      notes: [],
      leftOut: [],
    });
    expect([editor.text('a.conllu'), await editor.diagnostics('a.conllu')]).toEqual([
      conllu(KNIFE.replace('3/nmod', '2/obl')),
      [],
    ]);
    expect(await applyRequest(editor.workspace, links[0])).toHaveProperty('refusal');
  });

  it('rules and external scores are read again when they change', async () => {
    const editor = new MemoryEditor(KNIVES, { root });
    const codes = async () => (await editor.diagnostics('a.conllu')).map(({ code }) => code);
    await editor.open('a.conllu');
    expect(await codes()).toEqual(['unlikely-attachment']);
    await editor.write(
      'treebank-lens.rules',
      'version 1\nrule bread { message "No bread." pattern { X [form=bread] } }',
    );
    await editor.write('a.scores.jsonl', '{"logits": [[0]]}');
    expect(await codes()).toEqual(['bad-import', 'rule/bread']);
  });
});

describe('scheduling', () => {
  it('starts under the cursor and in view, and then judges each sentence once', async () => {
    const editor = new MemoryEditor(manyKnives(500));
    const uri = editor.uri('a.conllu');
    editor.workspace.view.moveCursor({ uri, line: 8 * 450 });
    editor.workspace.view.show(new Map([[uri, [[8 * 400, 8 * 402]]]]));
    await editor.open('a.conllu');
    await editor.diagnostics('a.conllu');
    const batches = judged(editor);
    expect(batches.slice(0, 2).sort()).toEqual([['s401', 's402', 's403'], ['s451']]);
    expect([batches.flat().length, new Set(batches.flat()).size]).toEqual([500, 500]);
  });

  it('judges only what an edit touched, and a sentence whose tags were confirmed', async () => {
    const editor = new MemoryEditor({
      'a.conllu': ['s1', 's2', 's3'].map((id) => conllu(KNIFE, id)).join(''),
    });
    const file = await editor.open('a.conllu');
    const next = async () =>
      (await editor.diagnostics('a.conllu')) && [...new Set(judged(editor).flat())];
    await editor.record(file, (decisions) =>
      decisions.markUnreviewed(file.sentences[2], [1], TAGS),
    );
    await next();
    editor.type('a.conllu', (text) =>
      text.replace('# sent_id = s2', '# note = two\n# sent_id = s2'),
    );
    expect(await next()).toEqual(['s2']);
    await editor.record(file, (decisions) =>
      decisions.decide(file.sentences[0], 5, { status: 'keep', columns: ARC }),
    );
    expect(await next()).toEqual([]);
    await editor.confirm(file, file.sentences[2]);
    expect(await next()).toEqual(['s3']);
  });

  it('ends the background threads when they are idle, and starts none again for an edit', async () => {
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'], shouldAdvanceTime: true });
    onTestFinished(() => void vi.useRealTimers());
    const editor = new MemoryEditor(manyKnives(100));
    const { workers } = editor;
    const file = await editor.open('a.conllu');
    editor.workspace.view.moveCursor({ uri: file.uri, line: 0 });
    const retype = async (change: (text: string) => string) => {
      editor.type('a.conllu', change);
      await editor.diagnostics('a.conllu');
      return workers.alive;
    };
    expect(await retype((text) => text.replace('knife', 'blade'))).toBe(2);
    vi.advanceTimersByTime(60_000);
    expect(workers.alive).toBe(1);
    expect(await retype((text) => text.replace(/= s(1|50)\n/g, '$&# note\n'))).toBe(1);
    expect(await retype((text) => text.replaceAll('bread', 'toast'))).toBe(2);
  });

  it('judges a sentence in the language of its file’s name, unless it is clearly in another', async () => {
    const cells = async (text: string, path: string, code?: string) => {
      const words = text.split(' ').map((form, at) => `${form}/NOUN/${at ? '1/dep' : '0/root'}`);
      const editor = new MemoryEditor({ [path]: conllu(words.join(' ')) });
      const file = await editor.open(path);
      const analyzer = await editor.workspace.sources.analyzer(file, 'foreground');
      const language = code && { code, isKnown: true };
      return analyzer.run('cells', null, [{ ...file.document.sentences[0], language }]);
    };
    const [short, long] = ['Kim', 'The committee has already approved their proposal'];
    const english = await cells(short, 'a.conllu', 'en');
    expect(await cells(short, 'a.conllu')).not.toEqual(english);
    expect(await cells(short, 'en_x-ud-dev.conllu')).toEqual(english);
    expect(await cells(long, 'no_errors.conllu')).toEqual(await cells(long, 'a.conllu', 'en'));
  });

  it('stops when cancelled, and says once why a model cannot be read', async () => {
    const editor = new MemoryEditor({ 'a.conllu': conllu(KNIFE), 'bad.model': 'no model' });
    const { scheduler, sources, settings } = editor.workspace;
    const file = await editor.open('a.conllu');
    editor.workers.gate = new Promise(() => {});
    const waiting = scheduler.finish(file.treebank);
    scheduler.cancel();
    await expect(waiting).rejects.toMatchObject({ name: 'AbortError' });

    const reasons: string[] = [];
    sources.onDidFail((reason) => reasons.push(reason));
    settings.update({ model: editor.uri('bad.model') });
    await expect(scheduler.finish(file.treebank)).rejects.toThrow('bad.model');
    expect([scheduler.failureOf(file)]).toEqual(reasons);
  });
});

describe('diagnostics', () => {
  it('leave out an arc that only the model vouches for', async () => {
    const editor = new MemoryEditor(KNIVES);
    const file = await editor.open('a.conllu');
    await editor.record(file, (decisions) => decisions.markUnreviewed(file.sentences[0], [5], ARC));
    expect(await editor.diagnostics('a.conllu')).toEqual([]);
  });

  it('go to what is in view when there are too many, then to errors, and count the rest', async () => {
    const editor = new MemoryEditor(manyKnives(700, KNIFE.replace('ADP', 'PRONOUN')));
    const file = await editor.open('a.conllu');
    const found = async () =>
      (await editor.diagnostics('a.conllu')).filter(({ sentence }) => sentence === 700).length;
    expect(await found()).toBe(0);
    editor.workspace.view.show(new Map([[file.uri, [[5590, 5600]]]]));
    expect(await found()).toBeGreaterThan(0);
    const all = await editor.diagnostics('a.conllu');
    expect(all).toHaveLength(MOST_DIAGNOSTICS);
    // Two errors for each wrong tag, and the one in 200 of 3,500 words that the budget allows.
    expect(all[0].message).toMatch(
      /^918 more problems .*451 rel-upos-case, 450 unknown-upos, 17 unlikely-attachment/,
    );
  });
});

it('after random edits, the state is that of a fresh service', async () => {
  // Enough sentences that most are out of view, where findings come from the index.
  const padding = Array.from({ length: 100 }, (_, index) => conllu('Go/VERB/0/root', `p${index}`));
  const files = {
    'a.conllu': [...SAMPLE.slice(0, 10), ...padding].join(''),
    'b.conllu': SAMPLE.slice(8, 14).join(''),
    'treebank-lens.rules':
      'version 1\nrule objects { message "An object." pattern { X -[obj]-> Y } }',
  };
  const changes = [
    (lines: string[], at: number) => lines.toSpliced(at, 1),
    (lines: string[], at: number) => lines.toSpliced(at, 0, ''),
    (lines: string[], at: number) => lines.toSpliced(at, 0, '# a note'),
    (lines: string[], at: number) => lines.with(at, lines[at].replace(/\t\d+\t[a-z]+/, '\t1\tobj')),
    (lines: string[], at: number) => lines.with(at, lines[at].replace(/\t[A-Z]+\t/, '\tVERB\t')),
    (lines: string[], at: number) => lines.toSpliced(at, 0, ...lines.slice(at, at + 25)),
  ];
  async function stateOf(editor: MemoryEditor) {
    const state = [];
    for (const path of ['a.conllu', 'b.conllu']) {
      const diagnostics = await editor.diagnostics(path);
      const file = editor.file(path);
      const verdicts = editor.workspace.judgements.verdictsOf(file);
      state.push({
        blocks: file.document.blocks.map(({ line, number, sentence }) => [
          line,
          number,
          sentence.source,
        ]),
        diagnostics: diagnostics.map(({ line, span, code, sentence, word, message }) => ({
          line,
          span,
          code,
          sentence,
          word,
          message,
        })),
        fit: [
          verdicts.fitOf('unlikely-attachment'),
          verdicts.fitOf('unlikely-tag'),
          verdicts.overBudget,
        ],
        labels: Object.fromEntries(file.treebank.conventions.usage.labels()),
      });
    }
    return state;
  }

  const editor = new MemoryEditor(files);
  for (const path of ['a.conllu', 'b.conllu']) await editor.open(path);
  const step = fc.tuple(
    fc.constantFrom('a.conllu', 'b.conllu'),
    fc.nat(changes.length + 1),
    fc.noBias(fc.nat(140)),
    fc.boolean(),
  );
  for (const steps of fc.sample(fc.array(step, { minLength: 10, maxLength: 10 }), {
    seed: 14,
    numRuns: 5,
  })) {
    for (const [path, kind, place, waits] of steps) {
      const file = editor.file(path);
      const { sentence } = file.spotAt(place)!.placed;
      if (kind === changes.length) editor.undo(path);
      else if (kind > changes.length)
        await editor.record(file, (decisions) =>
          decisions.markUnreviewed(sentence, [1], waits ? ARC : TAGS),
        );
      else
        editor.type(path, (text) =>
          changes[kind](text.split('\n'), place % text.split('\n').length).join('\n'),
        );
      if (waits) await editor.diagnostics(path);
    }
    const edited = await stateOf(editor);
    await editor.reload();
    expect(edited).toEqual(await stateOf(editor));
  }
});

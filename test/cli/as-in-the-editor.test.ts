import { describe, expect, it } from 'vitest';
import { ConlluDocument } from '../../src/conllu/document';
import { FileDecisions } from '../../src/decisions/file-decisions';
import { REVIEW_FILE, writeLog } from '../../src/decisions/format';
import { DecisionLog, TAGS } from '../../src/decisions/log';
import { fillArcs } from '../../src/service/features/fill-in';
import { run, scratch } from '../support/cli';
import { MemoryEditor } from '../support/memory-host';
import { conllu, sentencesOf } from '../support/sentences';

describe('parse --keep', () => {
  const annotated = (noun: string) =>
    conllu(`The/DET/2/det:art ${noun}/NOUN/3/nsubj slept/VERB/0/root`, noun);
  const habits = annotated('cat') + annotated('dog');
  const draft = conllu('The/DET owl/NOUN was/AUX seen/VERB');
  const lastRelations = (text: string) =>
    sentencesOf(text)
      .at(-1)!
      .words.map(({ deprel }) => deprel);
  const OWN = ['det:art', 'nsubj', 'aux', 'root'];

  it.each([
    ['the file', { 'a.conllu': habits + draft }],
    ['another file', { 'a.conllu': draft, 'b.conllu': habits }],
  ])('fills in the subtypes of %s, as the editor does', async (_, files) => {
    const { stdout } = await run(['parse', '--keep', 'a.conllu'], { cwd: scratch(files) });
    const editor = new MemoryEditor(files);
    const file = await editor.open('a.conllu');
    await fillArcs(editor.workspace, file, file.document.sentences);
    expect(lastRelations(stdout)).toEqual(OWN);
    expect(stdout).toBe(editor.text('a.conllu'));
  });

  it('does so on standard input and with --retag, but not without --keep', async () => {
    const input = habits + draft;
    const kept = await run(['parse', '--keep', '--retag', '-'], { input });
    expect(lastRelations(kept.stdout)).toEqual(OWN);
    expect(lastRelations((await run(['parse', '-'], { input })).stdout)).toContain('nsubj:pass');
  });
});

describe('a tag that only the model vouches for is hidden from the parser', () => {
  const tagged = (tags: string) =>
    conllu(
      ['She', 'gave', 'him', 'books']
        .map((form, index) => `${form}/${tags.split(' ')[index]}`)
        .join(' '),
    );
  const [sensible, absurd] = [tagged('PRON VERB PRON NOUN'), tagged('VERB ADP DET PUNCT')];

  function guessed(text: string) {
    const document = new ConlluDocument(text);
    const decisions = new FileDecisions(document, 'a.conllu');
    const marks = decisions.markUnreviewed(document.sentences[0].sentence, [1, 2, 3, 4], TAGS);
    return { 'a.conllu': text, [REVIEW_FILE]: writeLog(new DecisionLog(marks)) };
  }

  it.each([
    [['parse']],
    [['analyze']],
    [['sample']],
    [['query', '--parses', 'pattern { V -[nsubj]-> S }']],
  ])('by %j', async (command) => {
    const output = async (files: Record<string, string>) => {
      const args = [...command, 'a.conllu', '--threads', '1'];
      const { status, stdout } = await run(args, { cwd: scratch(files) });
      expect(status).toBe(0);
      return stdout.replace(/\t[A-Z]+\t/g, '\t');
    };
    const hidden = await output(guessed(absurd));
    expect(hidden).toBe(await output(guessed(sensible)));
    expect(hidden).not.toBe(await output({ 'a.conllu': absurd }));
  });
});

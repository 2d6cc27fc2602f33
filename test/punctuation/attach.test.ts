import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { applyEdits, setCells } from '../../src/conllu/edits';
import { StreamFixer } from '../../src/conllu/fixes';
import { punctuationFixer } from '../../src/punctuation/fixer';
import { attachMark, attachPunctuation } from '../../src/punctuation/attach';
import { readSentence } from '../../src/conllu/read';
import type { Sentence } from '../../src/conllu/sentence';
import { hasData, readData } from '../support/data';
import { sentence, sentencesOf } from '../support/sentences';
import { validate } from '../conllu/samples';

/** Words as `form/head/deprel`. A mark is its form alone, on the root word, or `form/head`. */
function tree(words: string) {
  const cells = words.split(' ').map((word) => word.split('/'));
  const root = cells.findIndex(([, head]) => head === '0') + 1;
  const written = cells.map(([form, head = root, deprel]) =>
    deprel ? `${form}/X/${head}/${deprel}` : `${form}/PUNCT/${head}/punct`,
  );
  return sentence(written.join(' '));
}

function withArcs(before: Sentence, arcs = attachPunctuation(before)!) {
  const edits = arcs.flatMap(({ word, head, deprel }) =>
    setCells(before, before.words[word - 1], { head: String(head), deprel }),
  );
  return readSentence(applyEdits(before.source, edits));
}

function headsOfMarks({ words }: Sentence) {
  return words.flatMap(({ upos, head }) => (upos === 'PUNCT' ? words[Number(head) - 1].form : []));
}

function punctuationErrors({ source }: Sentence) {
  return validate(source).violations.filter(({ code }) => code.includes('punct'));
}

describe('attaching punctuation', () => {
  it.each([
    [
      'the following conjunct',
      'figs/0/root , nuts/1/conj , and/6/cc tea/1/conj .',
      'nuts tea figs',
    ],
    ['the unit that it follows', 'If/2/mark wet/4/advcl , stay/0/root', 'wet'],
    ['the unit that it precedes', 'Stay/0/root , if/4/mark wet/1/advcl', 'wet'],
    ['a content word', 'But/3/cc , stay/0/root', 'stay'],
    ['the first part of a word', 'e/0/root - mail/1/goeswith', 'e'],
    [
      'the clause between two commas',
      'Bo/6/nsubj , who/4/nsubj rows/1/acl , won/0/root',
      'rows rows',
    ],
    ['the head inside brackets', 'Tea/0/root ( very/4/advmod hot/1/amod ! ) .', 'hot hot hot Tea'],
    ['each of two quotations', '" a/4/obj " say/0/root " b/4/ccomp "', 'a a b b'],
    ['nested pairs', 'say/0/root „ go/1/ccomp [ now/3/advmod ] “', 'go now now go'],
    ['guillemets either way', '» a/4/obj « say/0/root « b/4/ccomp »', 'a a b b'],
    ['a question inside a sentence', 'Bo/0/root ¿ no/1/parataxis ?', 'no no'],
    ['the sentence that a full stop ends', 'Yes/0/root . haha/1/discourse', 'Yes'],
    ['the root, past a crossing arc', 'What/3/obl you/3/nsubj look/0/root for/1/case ?', 'look'],
    ['a bracket without a partner', 'a/3/nummod ) go/0/root', 'a'],
  ])('chooses %s', (_, words, heads) => {
    expect(headsOfMarks(withArcs(tree(words))).join(' ')).toBe(heads);
  });

  it('tells the sides of straight quotes by their spaces', () => {
    const { source } = tree('end/0/root " say/1/parataxis " go/3/ccomp "');
    const spaced = source.replace(/^([145]\t.*)_$/gm, '$1SpaceAfter=No');
    expect(headsOfMarks(withArcs(readSentence(spaced)))).toEqual(['say', 'go', 'go']);
  });

  it('takes words off a mark, and attaches a mark that has no head or another relation', () => {
    const before = sentence('a/X/0/root :/PUNCT/1/dep b/X/2/appos !/PUNCT');
    expect(attachPunctuation(before)).toEqual([
      { word: 2, head: 3, deprel: 'punct' },
      { word: 3, head: 1, deprel: 'appos' },
      { word: 4, head: 1, deprel: 'punct' },
    ]);
  });

  it('leaves and names a mark whose relation may be right, unless that very mark is chosen', async () => {
    const range = sentence('May/X/0/root -/PUNCT/3/case July/X/1/nmod ./PUNCT/3/punct');
    expect(attachPunctuation(range)).toEqual([{ word: 4, head: 1, deprel: 'punct' }]);
    expect(attachMark(range, 2)).toEqual([{ word: 2, head: 3, deprel: 'punct' }]);

    const attached = withArcs(range);
    const blocks = [0, 1].map((at) => ({
      sentence: attached,
      number: at + 1,
      line: at * attached.lineCount,
    }));
    const fixer = await StreamFixer.of(() => blocks, 'a', { only: [], also: [punctuationFixer] });
    for await (const text of fixer.text()) expect(text).toBe(attached.source);
    expect(fixer.notes).toEqual(
      blocks.map(({ line }) => ({
        line: line + attached.words[1].line,
        message: expect.stringContaining('‘-’ is PUNCT but case'),
      })),
    );
  });

  it('leaves a sentence of marks its root', () => {
    expect(attachPunctuation(sentence('?/PUNCT/0/root !/PUNCT/1/punct'))).toEqual([]);
  });

  it.each(['a/X/2/dep b/X/1/dep ./PUNCT/1/punct', 'a/X b/X/0/root ./PUNCT/1/punct', './PUNCT'])(
    'declines %s, which is no tree',
    (words) => expect(attachPunctuation(sentence(words))).toBeUndefined(),
  );

  it('moves one mark with its partner, and no other', () => {
    const before = tree('Tea/0/root ( hot/1/amod ) , cake/1/conj');
    expect(attachMark(before, 4).map(({ word }) => word)).toEqual([4, 2]);
  });

  it.skipIf(!hasData)(
    'restores 96% of the heads in English EWT dev, and changes nothing else',
    () => {
      const words = sentencesOf(readData('base/dev/en_ewt.conllu.gz')).flatMap((gold) => {
        const head = gold.words.findIndex(({ head }) => head === '0') + 1;
        const flattened = gold.words.flatMap(({ id, deprel }) =>
          deprel === 'punct' ? { word: Number(id), head, deprel } : [],
        );
        const { words } = withArcs(withArcs(gold, flattened));
        return gold.words.map((row, index) => ({
          row,
          isSame: row.source === words[index].source,
        }));
      });
      const marks = words.filter(({ row }) => row.deprel === 'punct');
      expect(marks.filter(({ isSame }) => isSame).length / marks.length).toBeGreaterThan(0.96);
      expect(words.filter(({ row, isSame }) => !isSame && row.deprel !== 'punct')).toEqual([]);
    },
  );
});

describe('any tree, however its arcs cross', () => {
  const forms = fc.constantFrom('w', 'w', 'w', 'w', 'w', ',', '.', '(', ')', '"');
  const trees = fc
    .array(fc.record({ form: forms, rank: fc.nat(99), pick: fc.nat() }), {
      minLength: 2,
      maxLength: 14,
      size: 'max',
    })
    .map((words) => {
      // Each word hangs on one of a lower rank.
      const ranked = words.toSorted((a, b) => a.rank - b.rank);
      const written = words.map((word) => {
        const rank = ranked.indexOf(word);
        if (rank === 0) return 'w/0/root';
        const head = words.indexOf(ranked[word.pick % rank]) + 1;
        return word.form === 'w' ? `w/${head}/advcl` : `${word.form}/${head}`;
      });
      return tree(written.join(' '));
    });

  it('is left without a punctuation error, and with nothing more to do', () => {
    fc.assert(
      fc.property(trees, (before) => {
        const after = withArcs(before);
        expect(punctuationErrors(after)).toEqual([]);
        expect(attachPunctuation(after)).toEqual([]);
      }),
      { seed: 1, numRuns: 500 },
    );
  });

  it('stays a tree, and loses the error, when one marked word is attached', () => {
    fc.assert(
      fc.property(trees, (before) => {
        for (const { line } of punctuationErrors(before)) {
          const word = before.words.findIndex((row) => row.line === line) + 1;
          const after = withArcs(before, attachMark(before, word));
          expect(attachPunctuation(after)).toBeDefined();
          expect(validate(after.source).violations.map(({ code }) => code)).not.toContain(
            'non-tree',
          );
          expect(punctuationErrors(after).filter((error) => error.line === line)).toEqual([]);
        }
      }),
      { seed: 1, numRuns: 300 },
    );
  });
});

import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Annotations } from '../../src/compare/annotations';
import { mergedFile, type Merge } from '../../src/compare/merge';
import { readSentence, readSentences } from '../../src/conllu/read';
import { annotatedHeads } from '../../src/conllu/sentence';
import { findCycle } from '../../src/trees/tree';
import { conllu } from '../support/sentences';
import { errorsIn, flatAnalysis, varied, written, type Draw } from './random-annotations';

function merged(texts: string[], merge: Merge = 'consensus') {
  const files = texts.map((text, at) => ({ name: 'ABCDE'[at], sentences: readSentences(text) }));
  const sentences = mergedFile(new Annotations(files), merge);
  return {
    text: sentences.map(({ text }) => text).join(''),
    faults: sentences.flatMap(({ fault }) => fault ?? []),
    closeCalls: sentences.flatMap(({ closeCalls }) => closeCalls),
  };
}
const rows = (text: string, ...lines: string[]) =>
  `# sent_id = s\n# text = ${text}\n${lines.join('\n').replaceAll(' ', '\t')}\n\n`;

describe('a merge of random valid annotations', () => {
  const forAnnotators = (test: (texts: string[], draw: Draw) => void) =>
    fc.assert(
      fc.property(fc.infiniteStream(fc.noBias(fc.nat())), (numbers) => {
        const draw: Draw = (limit) => numbers.next().value % limit;
        const common = varied(flatAnalysis(3 + draw(4)), 10, draw);
        const texts = Array.from({ length: 2 + draw(4) }, () =>
          written(varied(common, draw(25), draw), draw(3) > 0),
        );
        test(texts, draw);
      }),
      { seed: 23, numRuns: 200 },
    );

  it('is valid up to level 5, has its arcs in DEPS, and is settled unless a token is tied', () => {
    forAnnotators((texts) => {
      const { text, faults } = merged(texts);
      const all = [...texts, text].join('');
      expect(texts.flatMap(errorsIn)).toEqual([]);
      // No choice within a sentence can mend a whole file's lack of enhancements.
      if (faults.some((fault) => fault.includes('edeps-identical-to-basic-trees'))) return;
      const errors = errorsIn(text).filter(
        ({ code }) => faults.length === 0 || code !== 'edeps-identical-to-basic-trees',
      );
      expect(errors, all).toEqual([]);
      if (texts.length % 2 === 1) expect(faults, all).toEqual([]);
      for (const { head, deprel, deps } of readSentence(text).words)
        if (!/^_$|\.1/.test(deps)) expect(deps, all).toContain(`${head}:${deprel}`);
    });
  });

  it.each(['consensus', 'unanimous'] as const)(
    'with arcs left open has no cycle, and no new error unless it says so: %s',
    (merge) => {
      forAnnotators((whole, draw) => {
        const texts = whole.map((text) =>
          text.replace(/\t\d+\t\w+(?=\t\S+\t\S+$)/gm, (arc) => (draw(3) > 0 ? arc : '\t_\t_')),
        );
        const { text, faults } = merged(texts, merge);
        expect(findCycle(annotatedHeads(readSentence(text)))).toBeNull();
        if (faults.length > 0 || merge === 'unanimous') return;
        const known = texts.flatMap(errorsIn).map(({ code }) => code);
        expect(
          errorsIn(text).filter(({ code }) => !known.includes(code)),
          [...texts, text].join(''),
        ).toEqual([]);
      });
    },
  );
});

describe('cells that depend on each other', () => {
  it('have the relation of someone who chose the winning tag', () => {
    const drove = (by: string) => conllu(`Vans/NOUN/2/nsubj drove/VERB/0/root by/${by}`);
    expect(merged(['ADV/2/advmod', 'ADP/2/compound:prt', 'ADP/2/obl'].map(drove))).toEqual({
      text: drove('ADP/2/compound:prt'),
      faults: [],
      closeCalls: ['‘by’'],
    });
  });

  it('have the features and lemma of those who chose the winning tag, or none', () => {
    const torn = (cells: string) => rows('torn', `1 torn ${cells} 0 root _ _`);
    const adjective = torn('torn ADJ _ Degree=Pos');
    const verbs = ['VerbForm=Part', 'Tense=Past'].map((feats) => torn(`tear VERB _ ${feats}`));
    expect(merged([adjective, ...verbs]).text).toBe(verbs[0]);
    const bare = torn('_ VERB _ _');
    expect(merged([adjective, bare, bare]).text).toBe(bare);
  });

  it('keep each majority where three annotators each have another cell wrong', () => {
    const word = (cells: string) => rows('ran', `1 ran ${cells} 0 root _ _`);
    const slips = ['ran VERB VBD Tense=Past', 'run NOUN VBD Tense=Past', 'run VERB VBD Tense=Pres'];
    expect(merged(slips.map(word)).text).toBe(word('run VERB VBD Tense=Past'));
  });

  it('give a verb one object, where two words each have a majority for it', () => {
    const fed = (labels: string) => {
      const [hens, oats] = labels.split(' ');
      return conllu(`fed/VERB/0/root hens/NOUN/1/${hens} oats/NOUN/1/${oats}`);
    };
    const { text, faults } = merged(['obj xcomp', 'obj obl', 'iobj obj', 'obl obj'].map(fed));
    expect([text.match(/\tobj\t/g), faults]).toEqual([['\tobj\t'], []]);
  });

  describe('in DEPS', () => {
    const sell = (head: string, label: string, shared: string) =>
      conllu(
        `buy/VERB/0/root/0:root eggs/NOUN/1/obj/1:obj at/ADP/4/case/4:case farms/NOUN/${head}/${label}/${head}:${label}:at ` +
          `or/CCONJ/6/cc/6:cc shops/NOUN/4/conj/${shared}4:conj:or`,
      );
    const [nominal, verbal] = [sell('2', 'nmod', '2:nmod:at|'), sell('1', 'obl', '1:obl:at|')];

    it('follow the merged tree to a conjunct', () => {
      expect(merged([nominal, verbal, sell('1', 'obl', '')]).text).toBe(verbal);
    });

    it('follow it where only the loser wrote them', () => {
      const basic = verbal.replace(/\S+(?=\t_$)/gm, '_');
      expect(merged([nominal, basic, basic]).text).toBe(verbal);
    });
  });
});

describe('the lines around the words', () => {
  it('have the majority’s empty node, with its edges', () => {
    const ann = (mo: string, tea: string, ...node: string[]) =>
      rows(
        'Ann drinks Mo tea',
        '1 Ann Ann PROPN _ _ 2 nsubj 2:nsubj _',
        '2 drinks drink VERB _ _ 0 root 0:root _',
        `3 Mo Mo PROPN _ _ 2 conj ${mo} _`,
        ...node,
        `4 tea tea NOUN _ _ 3 orphan ${tea} _`,
      );
    const plain = ann('2:conj', '3:orphan');
    const gapped = ann('3.1:nsubj', '3.1:obj', '3.1 drinks drink VERB _ _ _ _ 2:conj _');
    expect(merged([plain, gapped, gapped]).text).toBe(gapped);
    expect(merged([gapped, plain, plain]).text).toBe(plain);
  });

  it('have each multiword token that most have, even if nobody has them all', () => {
    const having = (...tokens: number[]) => {
      const analysis = { ...flatAnalysis(6), tokens };
      for (const at of [0, 2, 4]) analysis.words[at].isJoined = true;
      return written(analysis, false);
    };
    expect(merged([having(3, 5), having(1, 5), having(1, 3)]).text).toBe(having(1, 3, 5));
    expect(merged([having(1), having()]).faults).toEqual([expect.stringContaining('tokens')]);
  });
});

describe('what cannot be settled', () => {
  it.each(['consensus', 'unanimous'] as const)('is left open by %s, and named', (merge) => {
    const pair = (tin: string, can: string) =>
      conllu(`tin/NOUN/${tin} can/NOUN/${can} lid/NOUN/0/root`);
    expect(merged([pair('2/compound', '_/_'), pair('_/_', '1/nmod')], merge)).toMatchObject({
      text: pair('_/_', '_/_'),
      faults: [expect.stringContaining('‘tin’, ‘can’')],
    });
    const roots = [conllu('go/VERB/0/root on/ADV'), conllu('go/VERB on/ADV/0/root')];
    expect(merged(roots, merge)).toMatchObject({
      text: conllu('go/VERB on/ADV'),
      faults: [expect.any(String)],
    });
  });

  it('includes a tie between tokenizations, of which nothing is unanimous', () => {
    const texts = [conllu('e-mail/NOUN/0/root'), conllu('e-/X/2/compound mail/NOUN/0/root')];
    expect(merged(texts)).toMatchObject({ text: texts[0], faults: [expect.any(String)] });
    const { text, faults } = merged(texts, 'unanimous');
    expect([text, faults.length]).toEqual([
      rows('e-mail', '1 e-mail _ _ _ _ _ _ _ _').replace('= s', '= s1'),
      1,
    ]);
  });

  it('includes no error of a whole file that an annotator has too, on whatever sentence', () => {
    const [hi, ho] = ['Hi', 'Ho'].map((form) => conllu(`${form}/INTJ/0/root/0:root`, form));
    expect(
      merged([hi + ho, conllu('Ho/INTJ/0/root', 'Ho') + hi, conllu('Ho/INTJ/0/root', 'Ho') + hi])
        .faults,
    ).toEqual([]);
  });

  it('includes an error between sentences', () => {
    const [hi, ho, ha] = ['Hi', 'Ho', 'Ha'].map(
      (form) => (id: string) => conllu(`${form}/INTJ/0/root`, id),
    );
    expect(merged([hi('1') + ho('2'), hi('1') + ha('2') + ho('3')]).faults).toEqual([
      expect.stringContaining('non-unique-sent-id'),
    ]);
  });
});

it.each([
  [['ac', 'abc', 'abc'], 'abc'],
  [['bc', 'abc'], 'abc'],
  [['acde', 'abde', 'bc'], 'abcde'],
  [['ba', 'ab', 'ab'], 'ab'],
  [['axy', 'avw'], 'axyvw'],
])('merges the sentences %j in the order %s', (files, order) => {
  const file = (ids: string) => [...ids].map((id) => conllu(`${id}/X/0/root`, id)).join('');
  expect(merged(files.map(file)).text).toBe(file(order));
});

it('keeps the enhanced edges that all have, where most have left the arcs empty', () => {
  const whole = rows(
    'owls that hoot',
    '1 owls owl NOUN _ _ 0 root 0:root|3:nsubj _',
    '2 that that PRON _ _ 3 nsubj 1:ref _',
    '3 hoot hoot VERB _ _ 1 acl:relcl 1:acl:relcl _',
  );
  const open = whole.replace(/\t\d\t[\w:]+(?=\t)/g, '\t_\t_');
  expect(merged([open, open, whole]).text).toBe(whole);
});

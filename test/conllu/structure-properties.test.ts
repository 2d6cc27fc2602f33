import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { ConlluDocument } from '../../src/conllu/document';
import { applyEdits, shiftEdits } from '../../src/conllu/edits';
import { attribute, metadata, type Sentence } from '../../src/conllu/sentence';
import type { Restructured, StructureOperation } from '../../src/conllu/structure/operations';
import { restructure } from '../../src/conllu/structure';
import { hasData, readData } from '../support/data';
import { sentencesOf } from '../support/sentences';
import { codesOf, validate } from './samples';
import { CONTRACTIONS, GAPPING, RELATIVE } from './structure-samples';

const FORMS = ['a', 'Über', 'u\u0308', ',', '(', '.', '茶', 'two words', '_', '#', '$&'];
const LABELS = ['dep', 'obl:with', 'conj:and', 'root', 'ref'];

/** Each makes an operation that is likely to fit a sentence, from a source of choices. */
function operationsOn(
  { words, rows }: Sentence,
  choose: <T>(items: readonly T[]) => T,
): StructureOperation[] {
  const word = Number(choose(words).id);
  const nodes = rows.filter(({ kind }) => kind !== 'multiword');
  const node = choose(nodes);
  const special = (kind: string) => choose([...rows.filter((row) => row.kind === kind), node]).id;
  const inToken = Math.min(Number.parseInt(special('multiword')) + choose([0, 1]), words.length);
  const letters = [...words[word - 1].form];
  const cut = choose([...letters.keys()]);
  const edge = { head: choose(['0', ...nodes.map(({ id }) => id)]), label: choose(LABELS) };
  const [head, ...label] = choose(node.deps.split('|')).split(':');
  const own = { head, label: label.join(':') };
  const first = choose([word, inToken]);
  const range = { first, last: first + choose([1, 1, 2, 4]) };
  return [
    {
      kind: 'splitWord',
      word,
      forms: [letters.slice(0, cut).join(''), letters.slice(cut).join('')],
      main: choose([0, 1]),
      multiword: choose([false, true]),
    },
    {
      kind: 'splitWord',
      word: first,
      forms: [choose(FORMS), choose(FORMS), 'c'],
      main: choose([0, 1, 2]),
    },
    { kind: 'mergeWords', ...range },
    { kind: 'insertWord', after: first - choose([0, 1]), form: choose(FORMS) },
    { kind: 'deleteWord', word: choose([first, words.findIndex(({ head }) => head === '0') + 1]) },
    { kind: 'makeMultiword', ...range, form: choose([undefined, 'zum']) },
    { kind: 'dissolveMultiword', word: inToken },
    { kind: 'splitSentence', before: word },
    { kind: 'joinSentences' },
    {
      kind: 'insertEmptyNode',
      after: choose(['0', node.id, String(inToken)]),
      edge,
      copyOf: choose([undefined, word]),
    },
    { kind: 'deleteEmptyNode', node: special('empty') },
    { kind: 'addEdge', node: node.id, edge },
    { kind: 'changeEdge', node: node.id, edge: own, to: edge },
    {
      kind: 'removeEdge',
      node: choose([node, ...nodes.filter(({ deps }) => deps.includes('|'))]).id,
      edge: own,
    },
    {
      kind: 'setCell',
      node: choose(rows).id,
      column: choose(['form', 'form', 'lemma', 'upos', 'xpos', 'feats'] as const),
      value: choose([...FORMS, 'NOUN', 'Number=Sing Case=Nom,Acc']),
    },
  ];
}

function faultsAtLevel2(text: string) {
  const { violations } = validate(text, { level: 2, strict: true, silenced: ['non-unix-newline'] });
  return violations.map(({ code, message }) => `${code}: ${message}`);
}

/** The validator's errors for a treebank that has both empty nodes and `orphan` in DEPS. */
function mixesGapping(text: string) {
  return codesOf(GAPPING + text, { strict: true }).some((code) => code.includes('eorphan'));
}

/** A word that is still there, under a head that is still there, has that head and its references. */
function expectAnnotationToFollow(results: Sentence[], { origins }: Restructured) {
  origins.forEach((words, index) => {
    const { words: rows } = results[index];
    expect(words).toHaveLength(rows.length);
    words.forEach((origin, at) => {
      if (!origin) return;
      const old = origin.sentence.words[origin.word - 1];
      const idNow = (id?: string) =>
        words.findIndex(
          (other) => other?.sentence === origin.sentence && String(other.word) === id,
        ) + 1;
      if (idNow(old.head) > 0)
        expect([rows[at].head, rows[at].deprel]).toEqual([String(idNow(old.head)), old.deprel]);
      const construction = idNow(attribute(old.misc, 'CxnElt')?.split(':')[0]);
      if (construction > 0)
        expect(attribute(rows[at].misc, 'CxnElt')).toMatch(new RegExp(`^${construction}:`));
    });
  });
}

/** Runs random series of operations on files of three sentences, and gives the kinds that changed one. */
function exercise(sentences: string[], numRuns: number) {
  const applied = new Set<string>();
  const step = fc.array(fc.nat(9999), { minLength: 40, maxLength: 40 });
  const series = fc.array(step, { minLength: 4, maxLength: 12 });
  fc.assert(
    fc.property(
      fc.constantFrom(...sentences),
      fc.constantFrom('\n', '\r\n'),
      series,
      (source, lineEnd, steps) => {
        const copy = (id: string) =>
          source
            .replace(/^# (newdoc|newpar).*\n/gm, '')
            .replace(/^# sent_id = .*/m, `# sent_id = ${id}`);
        let text = ['s', 's-2', 't'].map(copy).join('').replaceAll('\n', lineEnd);
        for (const numbers of steps) {
          let used = 0;
          const choose = <T>(items: readonly T[]) =>
            items[numbers[used++ % numbers.length] % items.length];
          const all = new ConlluDocument(text).sentences;
          const { sentence, line, number } = choose(all);
          const operation = choose(operationsOn(sentence, choose));
          const result = restructure(sentence, operation, {
            next: all[number]?.sentence,
            isIdTaken: (id) => all.some((other) => metadata(other.sentence, 'sent_id') === id),
          });
          if ('refusal' in result) continue;
          const before = text;
          text = applyEdits(text, shiftEdits(result.edits, line));
          if (text !== before) applied.add(operation.kind);

          expect(
            faultsAtLevel2(text),
            `${JSON.stringify(operation)} on\n${sentence.source}`,
          ).toEqual([]);
          if (mixesGapping(text) && operation.kind !== 'startEnhancedGraph')
            expect(mixesGapping(before), `${JSON.stringify(operation)} on\n${before}`).toBe(true);
          expect(text.replaceAll(lineEnd, '')).not.toMatch(/[\r\n]/);
          const now = sentencesOf(text);
          const results = now.splice(number - 1, result.origins.length);
          const untouched = all.toSpliced(number - 1, operation.kind === 'joinSentences' ? 2 : 1);
          expect(now.map(({ source }) => source)).toEqual(
            untouched.map((other) => other.sentence.source),
          );
          expectAnnotationToFollow(results, result);
        }
      },
    ),
    { seed: 6, numRuns },
  );
  return applied;
}

describe('random series of operations', () => {
  it('keep sentences valid at level 2, and change no byte of any other', () => {
    expect(exercise([GAPPING, CONTRACTIONS, RELATIVE], 200).size).toBe(14);
  });

  it.skipIf(!hasData)('do so on real sentences with multiword tokens and empty nodes', () => {
    const blocks = [
      'train/fi_tdt',
      'train/nl_alpino',
      'test/cs_cac',
      'dev/en_ewt',
      'test/he_iahltwiki',
      'test/ar_pud',
      'test/cop_scriptorium',
    ].map((name) => readData(`base/${name}.conllu.gz`).split(/(?<=\n\n)/));
    const having = (pattern: RegExp) =>
      blocks.flatMap((all) => all.filter((source) => pattern.test(source)).slice(0, 8));
    const sentences = [/^\d+\.\d+\t/m, /^\d+-\d+\t/m, /CxnElt/]
      .flatMap(having)
      .filter((source) => faultsAtLevel2(source).length === 0);
    expect(sentences.length).toBeGreaterThan(60);
    expect(exercise(sentences, 120).size).toBe(14);
  });
});

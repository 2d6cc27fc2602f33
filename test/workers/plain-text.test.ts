import fc from 'fast-check';
import { afterAll, expect, it } from 'vitest';
import { DEFAULT_SETTINGS } from '../../src/inference/scored-sentence';
import { readSentence, readSentences } from '../../src/conllu/read';
import { surfaceTokens } from '../../src/conllu/sentence';
import { ParagraphReader } from '../../src/inference/text/paragraphs';
import { modelToBytes } from '../../src/model/model-file';
import { loadModel } from '../../src/host/node/model-files';
import { storedModel } from '../../src/storage/stored-model';
import { analysisPool, Analyzer, unplaced } from '../../src/workers/analyzer';
import { parsed } from '../../src/workers/plain-text';
import { modelSource } from '../../src/workers/source';
import { validate } from '../conllu/samples';
import { sentence } from '../support/sentences';
import { installation, randomModel } from '../support/tiny-model';

const pool = analysisPool(installation, 1);
const analyzer = new Analyzer(
  pool,
  modelSource(await loadModel(installation.bundledModel)),
  DEFAULT_SETTINGS,
);
const withArcTerms = storedModel(
  modelToBytes({ ...randomModel(), arcTerms: { 'VERB of ROOT': 3 } }),
);
afterAll(() => pool.stop());

const visible = (text: string) => text.replace(/[\s\p{White_Space}]/gu, '');

async function expectSound(text: string) {
  let output = '';
  for await (const { sentence } of parsed(analyzer, [text])) output += sentence.source;
  const forms = readSentences(output).flatMap(({ sentence }) =>
    surfaceTokens(sentence).map(({ form }) => form),
  );
  // A paragraph of format characters alone has no word for them to join.
  const reader = new ParagraphReader();
  const paragraphs = [...reader.push(text), ...reader.end()].map(({ text }) =>
    visible(text.normalize('NFC')),
  );
  expect(visible(forms.join(''))).toBe(paragraphs.filter((own) => /\P{Cf}/u.test(own)).join(''));
  expect(forms.filter((form) => /^\p{Cf}+$/u.test(form))).toEqual([]);
  if (output === '') return;
  const { violations } = validate(output, { level: 2, strict: true });
  expect(violations.filter(({ severity }) => severity === 'error')).toEqual([]);
}

const piece = fc.oneof(
  fc.constantFrom(
    ...[
      "don't",
      "It's",
      'AU',
      'du',
      'dárselo',
      'İSTANBUL',
      'ǆ',
      'ß',
      'học sinh',
      '10 000',
      'the',
      'dog',
      'U.S.',
    ],
    ...[
      '👨‍👩‍👧',
      '👍🏽',
      '🇲🇹',
      'https://example.org/a?b=c#d',
      'a@example.org',
      'e\u0301',
      '\u0301',
      '\u0344',
      '\u212b',
    ],
    ...[
      'שלום',
      'وبالكتاب',
      '\u202e',
      '\u200f',
      '\u200d',
      '猫が好き',
      '。',
      'ภาษาไทย',
      '\u1112\u1161\u11ab',
      'ⲁϥⲥⲱⲧⲙ',
    ],
    ...[
      '_',
      '#',
      '# text = a',
      '"',
      '"a"',
      '""',
      '|',
      '=',
      '.',
      '?!',
      '1',
      '1-2',
      '\\',
      '\u0001',
      '\u007f',
    ],
    ...[
      ' ',
      ' ',
      ' ',
      ' ',
      '  ',
      '\t',
      '\n',
      '\r\n',
      '\r',
      '\n\n',
      '\u00a0',
      '\u2028',
      '\u2029',
      '\u0085',
      '\u2000',
      '\ufeff',
      '\f',
    ],
  ),
  {
    weight: 1,
    arbitrary: fc.string({ unit: 'binary', maxLength: 3 }).map((text) => text.replaceAll('\0', '')),
  },
);

it('turns any text into valid CoNLL-U with the same characters', async () => {
  const text = fc.array(piece, { maxLength: 30, size: 'max' }).map((pieces) => pieces.join(''));
  await fc.assert(fc.asyncProperty(text, expectSound), { seed: 7, numRuns: 300 });
});

it.each([
  ['no punctuation', 'and the dog saw the cat '.repeat(250)],
  ['no space', 'x'.repeat(45_000)],
  ['nothing but signs', '(-'.repeat(700)],
])('copes with a long text that has %s', (_, text) => expectSound(text));

it.each([
  ['the network', analyzer],
  ['arc terms', analyzer.withSource(modelSource(withArcTerms))],
])('a tag that is a guess is not read by %s', async (_, analyzer) => {
  const tagged = sentence('Time/VERB flies/NOUN like/ADP an/DET arrow/NOUN');
  const bare = readSentence(tagged.source.replace(/^(\d+\t\w+)\t\w+\t\w+/gm, '$1\t_\t_'));
  const entropy = async (source: Analyzer, asked: typeof bare) => {
    const [outcome] = await source.run('judge', { doubtBelow: 0 }, unplaced([asked]));
    return 'result' in outcome && outcome.result.entropy;
  };
  expect(await entropy(analyzer.ignoringAllTags(), tagged)).toBe(await entropy(analyzer, bare));
  expect(await entropy(analyzer, tagged)).not.toBe(await entropy(analyzer, bare));
});

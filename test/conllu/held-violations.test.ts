import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readSentences } from '../../src/conllu/read';
import { DocumentValidator, FileValidator, TreebankRegister } from '../../src/conllu/validation';
import { codesOf, SEEDED, sentence, validate } from './samples';

const numbered = (...sentences: string[][]) =>
  sentences.map((rows, index) => sentence(`# sent_id = ${index}`, ...rows)).join('');
const BARE = ['1 Geese NOUN 0 root'];
const SPLIT = ['1 gos NOUN 0 root', '2 ling X 1 goeswith'];
const PRONOUN = ['1 They PRON 0 root'];
const INFLECTED = ['1 Geese NOUN 0 root feats:Number=Plur'];
const COPIED = ['1 Geese NOUN 0 root deps:0:root', '2 Bath PROPN 1 nmod deps:1:nmod'];
const ENHANCED = ['1 Geese NOUN 0 root deps:0:root', '2 Bath PROPN 1 nmod deps:1:nmod:of'];
const FILLER = Array.from({ length: 120 }, () => BARE);

/** What stands only once all the files have passed. */
function heldIn(files: Record<string, string>) {
  const register = new TreebankRegister();
  for (const [name, text] of Object.entries(files)) {
    const validator = new FileValidator(name, {}, register);
    for (const placed of readSentences(text)) validator.push(placed);
    validator.end();
  }
  return register.held.end().map(([name, { line, code }]) => `${name}:${line + 1} ${code}`);
}

describe('a missing feature', () => {
  it('is reported once the file shows any feature, however late', () => {
    const { violations } = validate(numbered(SPLIT, PRONOUN, ...FILLER, INFLECTED));
    expect(violations.map(({ line, code }) => `${line + 1} ${code}`)).toEqual([
      '3 goeswith-missing-typo',
      '8 pron-det-without-prontype',
    ]);
    expect(codesOf(numbered(SPLIT, PRONOUN, ...FILLER))).toEqual([]);
  });

  it('is reported in its own file once a later one shows a feature', () => {
    const train = numbered(SPLIT);
    expect(heldIn({ train, test: sentence(...INFLECTED) })).toEqual([
      'train:3 goeswith-missing-typo',
    ]);
    expect(heldIn({ train, test: sentence(...BARE) })).toEqual([]);
  });
});

describe('DEPS that only copies the tree', () => {
  it('is one error of level 3, unless any sentence adds something', () => {
    expect(codesOf(numbered(COPIED, COPIED))).toEqual(['edeps-identical-to-basic-trees']);
    expect(codesOf(numbered(COPIED, COPIED), { level: 2 })).toEqual([]);
    expect(codesOf(numbered(COPIED, ENHANCED, COPIED))).toEqual([]);
  });

  it('is judged over all the files', () => {
    const train = numbered(COPIED);
    expect(heldIn({ train, test: sentence(...COPIED) })).toEqual([
      'train:3 edeps-identical-to-basic-trees',
    ]);
    expect(heldIn({ train, test: sentence(...ENHANCED) })).toEqual([]);
  });
});

it('gives a document under edit what a fresh pass gives', () => {
  const kind = fc.constantFrom(BARE, SPLIT, PRONOUN, INFLECTED, COPIED, ENHANCED);
  const edits = fc.array(fc.tuple(fc.nat(2), kind), { maxLength: 8 });
  const listed = (violations: readonly { line: number; code: string }[]) =>
    violations.map(({ line, code }) => `${line} ${code}`).sort();
  const property = fc.property(kind, edits, (start, changes) => {
    // Past the sample, an edit is patched into the last result.
    const rows = Array.from({ length: 102 }, () => start);
    let blocks = readSentences(numbered(...rows));
    const validator = new DocumentValidator('test.conllu');
    validator.validate({ blocks });
    for (const [offset, changed] of changes) {
      rows[99 + offset] = changed;
      const text = numbered(...rows);
      blocks = readSentences(text).map((placed, index) =>
        index === 99 + offset ? placed : { ...placed, sentence: blocks[index].sentence },
      );
      expect(listed(validator.validate({ blocks }).violations)).toEqual(
        listed(validate(text).violations),
      );
    }
  });
  fc.assert(property, { ...SEEDED, numRuns: 40 });
});

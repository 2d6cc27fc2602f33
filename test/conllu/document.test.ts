import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { changeBetween } from '../../src/conllu/change';
import { ConlluDocument } from '../../src/conllu/document';
import { readSentences } from '../../src/conllu/read';
import { DocumentValidator } from '../../src/conllu/validation';
import { anyText, CLEAN, fragment, OWLS, SEEDED, validate } from './samples';

const splices = fc.array(
  fc.tuple(fc.noBias(fc.nat(5000)), fc.oneof(fc.nat(2), fc.nat(200)), fragment),
  { maxLength: 8 },
);

/** Makes a splice in the document by position, and in a plain string by offset. */
function splice(
  document: ConlluDocument,
  text: string,
  [place, length, inserted]: [number, number, string],
) {
  const outsideLineEnd = (offset: number) =>
    offset > 0 && text.startsWith('\r\n', offset - 1) ? offset - 1 : offset;
  const start = outsideLineEnd(place % (text.length + 1));
  const end = outsideLineEnd(Math.min(start + length, text.length));
  const position = (offset: number) => {
    const lines = text.slice(0, offset).split(/\r\n|\r|\n/);
    return { line: lines.length - 1, character: lines.at(-1)!.length };
  };
  document.edit({ start: position(start), end: position(end), text: inserted });
  return text.slice(0, start) + inserted + text.slice(end);
}

describe('ConlluDocument', () => {
  it('equals a fresh reading after any series of edits', () => {
    fc.assert(
      fc.property(anyText, splices, (start, changes) => {
        const document = new ConlluDocument(start);
        let text = start;
        for (const change of changes) {
          text = splice(document, text, change);
          const fresh = readSentences(text);
          expect(document.text).toBe(text);
          expect(document.blocks).toEqual(fresh);
          expect(document.sentences).toEqual(fresh.filter(({ number }) => number > 0));
        }
      }),
      SEEDED,
    );
  });

  it('keeps the identity of untouched sentences, even among equal ones', () => {
    fc.assert(
      fc.property(fc.nat(4), fc.constantFrom('x', '\n', '\t', '\n\n'), (index, text) => {
        const document = new ConlluDocument(OWLS.repeat(5));
        const before = document.blocks.map(({ sentence }) => sentence);
        const position = { line: document.blocks[index].line + 2, character: 3 };
        document.edit({ start: position, end: position, text });
        const kept = document.blocks
          .map(({ sentence }) => before.indexOf(sentence))
          .filter((old) => old >= 0);
        expect(kept).toEqual([0, 1, 2, 3, 4].filter((other) => other !== index));
      }),
      { ...SEEDED, numRuns: 40 },
    );
  });
});

describe('changeBetween', () => {
  it('turns the old list into the new one', () => {
    fc.assert(
      fc.property(anyText, splices, (start, changes) => {
        const document = new ConlluDocument(start);
        const before = document.blocks;
        changes.reduce((text, change) => splice(document, text, change), start);
        const change = changeBetween(before, document.blocks);
        const patched = before.toSpliced(change.start, change.removed.length, ...change.added);
        expect(patched).toHaveLength(document.blocks.length);
        patched.forEach((placed, index) => {
          expect(placed.sentence).toBe(document.blocks[index].sentence);
        });
      }),
      SEEDED,
    );
  });

  it('names only the edited sentence, though a new line moves the rest', () => {
    const document = new ConlluDocument(OWLS.repeat(5));
    const before = document.blocks;
    const position = { line: before[2].line, character: 0 };
    document.edit({ start: position, end: position, text: '# note\n' });
    const { removed, added } = changeBetween(before, document.blocks);
    expect([removed, added]).toEqual([[before[2]], [document.blocks[2]]]);
  });
});

describe('DocumentValidator', () => {
  // Edits among the first hundred blocks can change the scheme, and take another path.
  const preamble = (deps: boolean) =>
    Array.from(
      { length: 100 },
      (_, index) =>
        `# sent_id = p${index}\n# text = a\n1\ta\t_\tX\t_\t${deps ? 'A=B' : '_'}\t0\troot\t${deps ? '0:root' : '_'}\t_\n\n`,
    ).join('');

  it('agrees with streaming validation after any series of edits', () => {
    fc.assert(
      fc.property(
        fc.constantFrom('', preamble(true), preamble(false)),
        anyText,
        splices,
        (before, start, changes) => {
          let text = before + start;
          const document = new ConlluDocument(text);
          const validator = new DocumentValidator('test.conllu');
          validator.validate(document);
          for (const [place, length, inserted] of changes) {
            const offset = before.length + (place % (text.length - before.length + 1));
            text = splice(document, text, [offset, length, inserted]);
            const { violations, coverage } = validate(text);
            expect(validator.validate(document)).toEqual({
              violations: violations.sort((a, b) => a.line - b.line),
              coverage,
            });
          }
        },
      ),
      SEEDED,
    );
  });

  it('follows a repeated id as it comes and goes', () => {
    const document = new ConlluDocument(preamble(true) + CLEAN);
    const validator = new DocumentValidator('test.conllu');
    const rename = (text: string) => {
      const { line } = document.sentences[100];
      document.edit({ start: { line, character: 12 }, end: { line, character: 13 }, text });
      return validator.validate(document).violations.map(({ code, sentence }) => [code, sentence]);
    };
    expect(rename('c')).toEqual([]);
    expect(rename('b')).toEqual([['non-unique-sent-id', 102]]);
    expect(rename('d')).toEqual([]);
  });

  it('does the first validation in slices', () => {
    const document = new ConlluDocument(OWLS.repeat(30));
    const validator = new DocumentValidator('test.conllu');
    let pauses = 0;
    while (!validator.prepare(document, 30)) pauses++;
    expect(pauses).toBe(3);
    expect(validator.validate(document).violations).toHaveLength(29);
  });
});

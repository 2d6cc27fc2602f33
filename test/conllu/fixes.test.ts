import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { ConlluDocument } from '../../src/conllu/document';
import { applyEdits, shiftEdits } from '../../src/conllu/edits';
import { fixesFor, StreamFixer, type FixOptions } from '../../src/conllu/fixes';
import { difference } from '../../src/conllu/fixes/difference';
import { FileFixer, FileSurvey } from '../../src/conllu/fixes/file-fixer';
import { readSentences } from '../../src/conllu/read';
import { COLUMNS } from '../../src/conllu/sentence';
import { hasData, readData } from '../support/data';
import {
  anyText,
  cellsOf,
  CLEAN,
  codesOf,
  damagedText,
  FORMS,
  OWLS,
  SEEDED,
  sentence,
  validate,
} from './samples';

const NAME = 'barn owls.conllu';

function editsOf({ blocks }: ConlluDocument, options?: FixOptions) {
  const fixer = new FileFixer(NAME, FileSurvey.of(blocks), options);
  return blocks.flatMap((placed) =>
    shiftEdits(difference(placed.sentence.source, fixer.fix(placed)), placed.line),
  );
}

function fix(text: string, options?: FixOptions) {
  return applyEdits(text, editsOf(new ConlluDocument(text), options));
}

function quickFixes(text: string, code: string) {
  const violation = validate(text).violations.find((found) => found.code === code)!;
  return fixesFor(new ConlluDocument(text), NAME, violation);
}

/** Gives the words of each sentence new, rising IDs, as deleting words by hand leaves them. */
function withGaps(text: string, gaps: number[]) {
  const moved = (id: string) =>
    String(gaps.slice(0, Number(id)).reduce((sum, gap) => sum + gap, 0));
  return text.replace(/^\d.*/gm, (line) => {
    const cells = line.split('\t');
    for (const column of [0, 6, 8]) cells[column] = cells[column].replace(/(?<!\.)\d+/g, moved);
    return cells.join('\t');
  });
}

describe('fixing a whole file', () => {
  it.each(Object.entries(FORMS))('restores one with %s', (_, form) =>
    expect(fix(form(CLEAN))).toBe(CLEAN),
  );

  it('renumbers heads, enhanced heads, ranges and empty nodes along with the words', () => {
    fc.assert(
      fc.property(
        fc.array(fc.integer({ min: 1, max: 9 }), { minLength: 5, maxLength: 5 }),
        (gaps) => {
          expect(fix(withGaps(CLEAN, gaps))).toBe(CLEAN);
        },
      ),
      SEEDED,
    );
  });

  it('gives ids that no sentence has, not even a later one', () => {
    const text = OWLS.replace(/# sent_id.*\n/, '') + OWLS.replace('Owls-hoot', 'barn_owls-1');
    expect(fix(text).match(/# sent_id.*/g)).toEqual([
      '# sent_id = barn_owls-1.2',
      '# sent_id = barn_owls-1',
    ]);
  });

  it('keeps to the codes that are wanted', () => {
    const text = FORMS['CR LF'](CLEAN.replace('# text = "Hoot, Zoë\n', ''));
    expect(fix(text, { silenced: ['non-unix-newline'] })).toBe(FORMS['CR LF'](CLEAN));
    expect(codesOf(fix(text, { only: ['non-unix-newline'] }))).toEqual(['missing-text']);
  });

  it.each([
    [
      'a head that two words could be',
      sentence('1 a X 0 root', '2 b X 1 dep', '2 c X 1 dep', '3 d X 2 dep'),
    ],
    ['a head that was deleted', sentence('1 a X 0 root', '3 b X 2 dep')],
    ['shuffled lines', sentence('# text = a b c', '1 a X 0 root', '3 c X 1 dep', '2 b X 1 dep')],
    ['IDs in MISC', sentence('1 a X 0 root', '3 b X 1 dep misc:CopyOf=3')],
    ['a sentence cut by a blank line', OWLS.replace('\n2\t', '\n\n2\t')],
    ['comments cut off by a blank line', OWLS.replace('\n1\t', '\n\n1\t')],
    ['a text with other letters', OWLS.replace('= Owls hoot', '= Owls toot')],
    ['text in an eleventh column', OWLS.replace('_\n\n', '_\tnote\n\n')],
    ['U+FEFF in a form, which is no white space', sentence('1 a\uFEFF X 0 root', '2 b X 1 dep')],
    ['two values of one feature', sentence('1 a X 0 root feats:Case=Acc|Case=Nom')],
    [
      'CoNLL-X',
      '1\tOwls\towl\tN\tNN\tpl|nom\t2\tSBJ\t2\tSBJ\n2\thoot\thoot\tV\tVB\t_\t0\tROOT\t0\tROOT\n\n',
    ],
  ])('leaves alone %s', (_, text) => expect(fix(text)).toBe(text));

  it('changes nothing the second time', () => {
    fc.assert(
      fc.property(anyText, (text) => {
        const fixed = fix(text);
        expect(fix(fixed)).toBe(fixed);
      }),
      SEEDED,
    );
  });

  it('gives the same text as a stream', async () => {
    await fc.assert(
      fc.asyncProperty(anyText, async (text) => {
        const pieces: string[] = [];
        const fixer = await StreamFixer.of(() => readSentences(text), NAME);
        for await (const piece of fixer.text()) pieces.push(piece);
        expect(pieces.join('')).toBe(fix(text));
      }),
      SEEDED,
    );
  });

  it.each([
    ['unsorted-features', ['feats']],
    ['unsorted-deps', ['deps']],
    ['missing-spaceafter', ['misc']],
    ['misplaced-empty-node', ['id', 'head', 'deps']],
    ['missing-sent-id', []],
    ['missing-text', []],
    ['missing-empty-line', []],
    ['non-unix-newline', []],
    ['extra-empty-line', []],
  ])('changes no other cells in curing %s', (code, named: string[]) => {
    const otherCells = (text: string) =>
      cellsOf(text)
        .flat()
        .map((cells) => cells.filter((_, index) => !named.includes(COLUMNS[index])));
    fc.assert(
      fc.property(damagedText, (text) => {
        expect(otherCells(fix(text, { only: [code] }))).toEqual(otherCells(text));
      }),
      SEEDED,
    );
  });

  it('touches no text that validation finds no fault with', () => {
    fc.assert(
      fc.property(anyText, (text) => {
        const faulty = new Set(validate(text).violations.map(({ sentence }) => sentence));
        const document = new ConlluDocument(text);
        const wholeFile = codesOf(text).some(
          (code) => code === 'non-unix-newline' || code === 'spreadsheet-export',
        );
        for (const { start } of wholeFile ? [] : editsOf(document)) {
          expect(faulty).toContain(document.blockAt(start.line)!.number);
        }
      }),
      SEEDED,
    );
  });

  it.skipIf(!hasData)('finds nothing to do in a released treebank', () => {
    expect(editsOf(new ConlluDocument(readData('base/dev/en_ewt.conllu.gz')))).toEqual([]);
  });
});

describe('a quick fix', () => {
  it.each([
    ['number-of-columns', '4\tZoë\t_', '4  Zoë _'],
    ['invalid-line', '4\tZoë', ' 4\tZoë'],
    ['empty-sentence', '\n\n# sent_id = b', '\n\n\n\n# sent_id = b'],
    ['pseudo-empty-line', '\n\n# sent_id = b', '\n \n# sent_id = b'],
    ['missing-empty-line', '\n\n# sent_id = b', '\n# sent_id = b'],
    ['invalid-whitespace', '\tPROPN', '\tPROPN '],
    ['invalid-whitespace', '\tPROPN', '\tPROPN\u0085'],
    ['trailing-whitespace', '4:punct\t_', '4:punct\t_\u00A0'],
    ['empty-column', 'Zoë\t_', 'Zoë\t'],
    ['unicode-normalization', 'ë', 'e\u0308'],
    ['unsorted-features', 'Mood=Imp|VerbForm=Fin', 'VerbForm=Fin|Mood=Imp'],
    ['unsorted-feature-values', 'Nom,Voc', 'Voc,Nom,Voc'],
    ['unsorted-deps', '3:conj|4.1:nsubj', '4.1:nsubj|3:conj'],
    ['missing-text', '# text = We’re # and 🦉\n', ''],
    ['empty-text', '= We’re # and 🦉', '='],
    ['text-trailing-whitespace', 'and 🦉\n', 'and 🦉 \n'],
    ['missing-spaceafter', '0:root\tSpaceAfter=No', '0:root\t_'],
    ['text-form-mismatch', '4:punct\t_', '4:punct\tSpaceAfter=No'],
  ])('cures %s and nothing else', (code, right, wrong) => {
    const text = CLEAN.replaceAll(right, wrong);
    const [{ edits, isCertain }] = quickFixes(text, code);
    expect(applyEdits(text, edits)).toBe(CLEAN);
    expect(isCertain).toBe(true);
  });

  it('edits only the line that was asked for', () => {
    expect(
      quickFixes(FORMS['single spaces'](OWLS), 'number-of-columns')[0].edits.map(
        ({ start }) => start.line,
      ),
    ).toEqual([2]);
  });

  it('renumbers after a copied line', () => {
    const text = sentence('1 a X 3 dep', '2 b X 3 dep', '2 c X 3 dep', '3 d X 0 root');
    expect(applyEdits(text, quickFixes(text, 'word-id-sequence')[0].edits)).toBe(
      sentence('1 a X 4 dep', '2 b X 4 dep', '3 c X 4 dep', '4 d X 0 root'),
    );
  });

  it('offers to rewrite a text with other letters, as a choice', () => {
    const text = OWLS.replace('= Owls hoot', '= Owls toot');
    const fixes = quickFixes(text, 'text-form-mismatch');
    expect(fixes).toMatchObject([{ isCertain: false, edits: [{ text: 'h' }] }]);
    expect(applyEdits(text, fixes[0].edits)).toBe(OWLS);
  });
});

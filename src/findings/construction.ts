import { universalPart, type Column, type Row } from '../conllu/sentence';
import type { Finding } from './finding';

/** Scripts move marks by the thousand, so where they hang is one question for a whole treebank. */
export const PUNCTUATION = 'Punctuation has another head than expected';

/** The tags and relations of closed classes, in which each word has a grammar of its own. */
const GRAMMATICAL = new Set(
  'ADP AUX CCONJ DET PART PRON SCONJ PUNCT aux case cc clf cop det expl mark'.split(' '),
);

/** What a doubted cell has and what is expected of it, cut down to what other words could share. */
export interface Contrast {
  readonly column: Column;
  readonly found: string;
  /** `_` if nothing is suggested. */
  readonly expected: string;
  /** Another head is suggested. */
  readonly moves: boolean;
}

/**
 * "‘when’ is mark, where advmod is expected". The findings that get the same name are a construction:
 * one question for the user. A function word has its own, and other words go by their tag.
 */
export function nameConstruction(
  { form, lemma, upos }: Pick<Row, 'form' | 'lemma' | 'upos'>,
  contrast: Contrast,
): string {
  const { column, found, expected } = contrast;
  if (column === 'deprel' && found === 'punct' && expected === 'punct') return PUNCTUATION;
  if (column === 'form') return 'A word has a look-alike letter of another script';
  if (column === 'lemma' && upos === 'PUNCT') return 'Punctuation has another lemma than expected';
  const isSyntactic = column === 'deprel' || column === 'upos';
  const values = isSyntactic ? [upos, found, expected] : [upos];
  const isByWord =
    column !== 'feats' &&
    found !== expected &&
    values.some((value) => GRAMMATICAL.has(universalPart(value)));
  const word = `‘${(isSyntactic && lemma !== '_' ? lemma : form).toLowerCase()}’`;
  const wordClass = column === 'upos' || upos === '_' ? 'A word' : upos;
  // One word's lemmas are clearer whole than as endings.
  if (isByWord && column === 'lemma' && found.startsWith('-') && found !== lemma) {
    const stem = lemma.slice(0, lemma.length - found.length + 1);
    return `${word} ${faultOf({ ...contrast, found: lemma, expected: stem + expected.slice(1) })}`;
  }
  return `${isByWord ? word : wordClass} ${faultOf(contrast)}`;
}

/** Of a finding that is ranked. */
export function constructionOf({ kinship }: Pick<Finding, 'kinship'>): string | undefined {
  return kinship?.construction;
}

function faultOf({ column, found, expected, moves }: Contrast): string {
  const where = (value: string): string =>
    value === '_' ? ', which is in doubt' : `, where ${value} is expected`;
  switch (column) {
    case 'deprel': {
      const arc = found === expected || expected === '_' ? '' : `${expected} of `;
      const relation = found === '_' ? 'has no relation' : `is ${found}`;
      return relation + where(moves ? `${arc}another head` : expected);
    }
    case 'upos':
      return `is ${found}${where(expected)}`;
    case 'feats':
      if (found === '_') return expected === '_' ? 'has doubtful features' : `lacks ${expected}`;
      return expected === '_' ? `has a needless ${found}` : `has ${found}${where(expected)}`;
    case 'lemma':
      if (found === '-') return `has a lemma without the ending ${expected}`;
      if (expected === '-') return `has a lemma with a needless ${found}`;
      return /^(-.+|capitals|lower case)$/.test(found)
        ? `has a lemma in ${found}${where(expected)}`
        : `has the lemma ‘${found}’${where(expected === '_' ? '_' : `‘${expected}’`)}`;
    default:
      return `has the ${column.toUpperCase()} ${found}${where(expected)}`;
  }
}

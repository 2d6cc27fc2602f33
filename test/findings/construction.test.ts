import { expect, it } from 'vitest';
import type { Column } from '../../src/conllu/sentence';
import { constructionOf, PUNCTUATION } from '../../src/findings/construction';
import type { Cells } from '../../src/findings/finding';
import { kinshipOf } from '../../src/findings/learning/traits';
import { sentence } from '../support/sentences';

it.each<[string, Cells, Cells | undefined, string]>([
  [
    'ponies/NOUN',
    { lemma: 'ponies' },
    { lemma: 'pony' },
    'NOUN has a lemma in -ies, where -y is expected',
  ],
  [
    'Pony/NOUN',
    { lemma: 'Pony' },
    { lemma: 'pony' },
    'NOUN has a lemma in capitals, where lower case is expected',
  ],
  ['oaks/NOUN', { lemma: 'oaks' }, { lemma: 'oak' }, 'NOUN has a lemma with a needless -s'],
  ['baked/VERB', { lemma: 'bak' }, { lemma: 'bake' }, 'VERB has a lemma without the ending -e'],
  ['Us/PRON', { lemma: 'us' }, { lemma: 'we' }, '‘us’ has the lemma ‘us’, where ‘we’ is expected'],
  [
    'oaks/NOUN',
    { feats: 'Case=Nom|Number=Sing' },
    { feats: 'Case=Nom|Number=Plur' },
    'NOUN has Number=Sing, where Number=Plur is expected',
  ],
  ['we/PRON', { feats: 'Case=Nom' }, { feats: 'Case=Nom|Number=Plur' }, 'PRON lacks Number=Plur'],
  ['oak/NOUN', { feats: 'Tense=Past' }, { feats: '_' }, 'NOUN has a needless Tense=Past'],
  ['oaks/NOUN', { xpos: 'NN' }, { xpos: 'NNS' }, 'NOUN has the XPOS NN, where NNS is expected'],
  ['Oak/NOUN', { upos: 'NOUN' }, { upos: 'PROPN' }, 'A word is NOUN, where PROPN is expected'],
  ['Nobody/NOUN', { upos: 'NOUN' }, { upos: 'PRON' }, '‘nobody’ is NOUN, where PRON is expected'],
  [
    'oak/NOUN',
    { deprel: 'nmod:poss' },
    { deprel: 'obl:arg' },
    'NOUN is nmod, where obl is expected',
  ],
  ['oak/NOUN', { deprel: 'obl' }, { deprel: 'obl:arg' }, 'NOUN is obl, where obl:arg is expected'],
  ['oak/NOUN', { deprel: 'obl' }, undefined, 'NOUN is obl, which is in doubt'],
  [
    'oak/NOUN',
    { deprel: 'obl' },
    { head: '3', deprel: 'nmod' },
    'NOUN is obl, where nmod of another head is expected',
  ],
  [
    'When/ADV',
    { deprel: 'mark' },
    { deprel: 'advmod' },
    '‘when’ is mark, where advmod is expected',
  ],
  [
    'of/ADP',
    { deprel: 'case' },
    { head: '3', deprel: 'case' },
    'ADP is case, where another head is expected',
  ],
  [',/PUNCT', { deprel: 'punct' }, { head: '3', deprel: 'punct' }, PUNCTUATION],
  ['-/PUNCT', { lemma: '-' }, { lemma: '–' }, 'Punctuation has another lemma than expected'],
  [
    'Them/PRON',
    { lemma: 'them' },
    { lemma: 'they' },
    '‘them’ has the lemma ‘them’, where ‘they’ is expected',
  ],
  ['-/SYM', { deprel: 'punct' }, { head: '3', deprel: 'punct' }, PUNCTUATION],
])('names the construction of %s with %o for %o', (word, before, cells, name) => {
  const question = {
    code: 'odd',
    word: 1,
    columns: Object.keys(before) as Column[],
    before,
    cells,
  };
  const kinship = kinshipOf(sentence(`${word}/2/dep grow/VERB/0/root tall/ADJ/2/xcomp`), question);
  expect(constructionOf({ kinship })).toBe(name);
});

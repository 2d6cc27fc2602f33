import { expect, it } from 'vitest';
import { describeCellChanges } from '../../src/findings/cell-changes';
import type { Cells } from '../../src/findings/finding';

it.each<[Cells, Cells, string]>([
  [{ feats: '_' }, { feats: 'Gender=Masc' }, 'add Gender=Masc'],
  [
    { feats: 'Case=Nom|Poss=Yes' },
    { feats: 'Case=Gen|Person=1' },
    'Case=Nom → Case=Gen, add Person=1, remove Poss=Yes',
  ],
  [{ lemma: '_', xpos: 'NN' }, { lemma: 'a|b', xpos: '_' }, 'add a|b, remove NN'],
  [{ upos: 'X', deprel: 'mark' }, { upos: 'X', deprel: 'advmod' }, 'mark → advmod'],
])('says what turns %o into %o', (before, after, text) => {
  expect(describeCellChanges(before, after)).toBe(text);
});

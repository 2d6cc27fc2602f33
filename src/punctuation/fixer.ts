import type { Fixer } from '../conllu/fixes/fixer';
import { reattach } from '../enhanced/follow';
import { EnhancedHabits } from '../enhanced/habits';
import { attachPunctuation } from './attach';
import { mayBeSymbol } from './skeleton';

/** Attaches every mark of a sentence, valid as it was or not. */
export const punctuationFixer: Fixer = {
  title: 'Attach punctuation as the guidelines ask',
  codes: ['punct-is-nonproj', 'punct-causes-nonproj', 'leaf-punct', 'upos-rel-punct'],
  scope: 'choice',
  edits(sentence) {
    const arcs = attachPunctuation(sentence) ?? [];
    // No enhancement is made of a mark's arc, so the sentence's own habits will do.
    return arcs.length > 0 ? reattach(sentence, arcs, EnhancedHabits.of([sentence])).edits : [];
  },
  notes: ({ words }) =>
    words.filter(mayBeSymbol).map(({ line, form, deprel }) => ({
      line,
      message: `‘${form}’ is PUNCT but ${deprel}, and is left so. Attach it as punct, or retag it, perhaps as SYM.`,
    })),
};

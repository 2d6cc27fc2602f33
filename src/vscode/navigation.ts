import type * as vscode from 'vscode';
import { commandOnFile } from './commands';
import type { Lens } from './lens';
import { tell } from './messages';
import { pickSentence } from './picking';

const MOST_UNCERTAIN_SHOWN = 200;

export function registerNavigation(lens: Lens): vscode.Disposable[] {
  return [
    commandOnFile(lens, 'goToSentence', (file) =>
      pickSentence(
        lens,
        file,
        file.document.sentences,
        'A sentence’s number, its id, or words from it',
      ),
    ),
    commandOnFile(lens, 'mostUncertainSentences', (file) => {
      const ranked = lens.byEntropy(file);
      if (typeof ranked === 'string') return tell(ranked);
      const rows = ranked.slice(0, MOST_UNCERTAIN_SHOWN).map(({ sentence, entropy }) => ({
        sentence,
        detail: `${entropy.toFixed(2)} nats, ${(entropy / sentence.wordCount).toFixed(2)} a word`,
      }));
      return pickSentence(
        lens,
        file,
        rows,
        `The most uncertain of ${ranked.length} analysed sentences`,
      );
    }),
  ];
}

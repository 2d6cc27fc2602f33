import * as vscode from 'vscode';
import type { Sentence } from '../../conllu/sentence';
import type { TreebankFile } from '../../service/state/treebank';
import { commandInTurn, commandOnFile } from '../commands';
import { report } from '../history';
import type { Lens } from '../lens';
import { mention, tell } from '../messages';
import { withProgressOf } from '../progress';

export function registerConfirming(lens: Lens): vscode.Disposable[] {
  /** Where the command last led, in each file. */
  const visited = new WeakMap<TreebankFile, Sentence>();
  return [
    commandInTurn(lens, 'confirmSentence', () => confirmHere(lens, 'sentence')),
    commandInTurn(lens, 'confirmWord', () => confirmHere(lens, 'word')),
    commandOnFile(lens, 'nextUnreviewedSentence', (file) => nextUnreviewed(lens, file, visited)),
  ];
}

async function confirmHere(lens: Lens, scope: 'sentence' | 'word'): Promise<boolean> {
  const { spot } = lens.cursor;
  if (!spot) return report({ refusal: 'Put the cursor in a sentence first.' });
  const { file, placed } = spot;
  await lens.decisionsLoaded(file);
  const unreviewed = lens.awaitingReview(file, placed.sentence);
  const word = scope === 'word' ? (spot.word ?? 0) : null;
  if (word === null ? unreviewed.length === 0 : !unreviewed.includes(word)) {
    mention(`Nothing awaits review in this ${scope}.`);
    return false;
  }
  if (!report(await lens.confirm({ ...spot, word }))) return false;
  const next = unreviewed.find((other) => other > (word ?? Infinity));
  if (next) await lens.cursor.moveTo(file, placed, next);
  return true;
}

/** Run again from where it led, it goes on to the next most uncertain, so that a sentence can be put off. */
async function nextUnreviewed(
  lens: Lens,
  file: TreebankFile,
  visited: WeakMap<TreebankFile, Sentence>,
): Promise<void> {
  const isQuick = file.document.sentences.length - lens.analysed(file) <= 100;
  const ranked = await withProgressOf(
    { title: 'Ranking the unreviewed sentences', isQuick },
    (signal) => lens.unreviewedSentences(file, signal),
  );
  if (ranked.length === 0) return tell('No sentence of this file awaits review.');
  const here = lens.cursor.spot?.placed.sentence;
  const index = here && here === visited.get(file) ? ranked.indexOf(here) + 1 : 0;
  const placed = file.find(ranked[index % ranked.length]);
  if (!placed) return;
  visited.set(file, placed.sentence);
  await lens.cursor.moveTo(file, placed, lens.awaitingReview(file, placed.sentence)[0] ?? null);
  mention(`Sentences that await review: ${ranked.length}`);
}

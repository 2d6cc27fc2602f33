import * as vscode from 'vscode';
import type { Side } from '../../compare/differences';
import type { Direction } from '../../service/features/comparing/versions';
import type { TreebankFile } from '../../service/state/treebank';
import { command, commandInTurn, commandOnFile, contextKey } from '../commands';
import { report } from '../history';
import type { Lens } from '../lens';
import { reportingFailure, tell, warn } from '../messages';
import { pickSentence } from '../picking';
import { adjudicate, pickVote } from './adjudicate';
import { registerFolderComparison } from './folders';
import { registerInlineDifferences } from './inline-differences';
import { askForFile, otherFile } from './other-file';
import { fileAtRevision } from './revision';
import { startComparing } from './start';

const NOT_COMPARING = 'Compare this file with another or with git HEAD first.';

export function registerCompare(lens: Lens): vscode.Disposable[] {
  const inTurn = (
    name: string,
    intent: (file: TreebankFile) => Promise<boolean>,
  ): vscode.Disposable =>
    commandInTurn(lens, name, () => {
      const { file } = lens.cursor;
      if (file && lens.isSettling(file)) return intent(file);
      warn(NOT_COMPARING);
      return false;
    });
  const taking = (name: string, side: Side, scope: 'word' | 'sentence'): vscode.Disposable =>
    inTurn(name, (file) => take(lens, file, side, scope));

  return [
    lens.onDidFailToCompare(warn),
    commandOnFile(lens, 'compareWithFile', async (file, uri) => {
      const other = uri instanceof vscode.Uri ? otherFile(lens, uri) : await askForFile(lens, file);
      return startComparing(lens, file, other);
    }),
    commandOnFile(lens, 'compareWithHead', (file) =>
      startComparing(lens, file, fileAtRevision(lens, 'HEAD', file.uri)),
    ),
    command('adjudicate', (_clicked: unknown, selected: unknown) =>
      reportingFailure(() => adjudicate(lens, selected), 'Cannot adjudicate.'),
    ),
    commandOnFile(lens, 'stopComparing', (file) => lens.stopSettling(file)),
    inTurn('nextDifference', (file) => stepToDifference(lens, file, 'next')),
    inTurn('previousDifference', (file) => stepToDifference(lens, file, 'previous')),
    commandOnFile(lens, 'differingSentences', (file) =>
      lens.isSettling(file) ? pickDifferingSentence(lens, file) : warn(NOT_COMPARING),
    ),
    taking('takeTheirs', 'theirs', 'word'),
    taking('keepMine', 'mine', 'word'),
    taking('takeTheirSentence', 'theirs', 'sentence'),
    taking('keepMySentence', 'mine', 'sentence'),
    ...registerContextKey(lens),
    ...registerInlineDifferences(lens),
    ...registerFolderComparison(lens),
  ];
}

async function stepToDifference(
  lens: Lens,
  file: TreebankFile,
  direction: Direction,
): Promise<boolean> {
  const stop = lens.nextToSettle(file, lens.cursor.line, direction);
  if (stop) await lens.cursor.moveTo(stop.file, stop.placed, stop.word);
  else tell('No difference is left to settle.');
  return stop !== undefined;
}

async function pickDifferingSentence(lens: Lens, file: TreebankFile): Promise<void> {
  const { heading, rows } = await lens.sentencesToSettle(file);
  await pickSentence(lens, file, rows, heading);
}

/**
 * Settles the difference under the cursor, and goes on to the next unless there is something to read.
 * False if the keys that were pressed meanwhile cannot have been meant for what is then in view.
 */
async function take(
  lens: Lens,
  file: TreebankFile,
  side: Side,
  scope: 'word' | 'sentence',
): Promise<boolean> {
  const { spot } = lens.cursor;
  if (!spot || (scope === 'word' && spot.word === null))
    return report({ refusal: 'Put the cursor on the line of a word.' });
  const adjudication = lens.shownAdjudicationOf(file);
  const asks = adjudication && side === 'theirs' && scope === 'word';
  const result = asks
    ? await pickVote(lens, adjudication, spot)
    : await lens.settle(scope === 'word' ? spot : { ...spot, word: null }, side);
  if (!result || !report(result)) return false;
  const stays = 'hasMore' in result && result.hasMore;
  return (stays || (await stepToDifference(lens, file, 'next'))) && !asks;
}

/** The keys and menus of a comparison exist only while there is one. */
function registerContextKey(lens: Lens): vscode.Disposable[] {
  const setComparing = contextKey('comparing');
  const update = (): void => setComparing(!!lens.cursor.file && lens.isSettling(lens.cursor.file));
  return [lens.onDidChangeComparison, lens.onDidChangeAdjudication, lens.cursor.onDidMove].map(
    (event) => event(update),
  );
}

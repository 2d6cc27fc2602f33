import * as vscode from 'vscode';
import { sentenceId, sentenceText, type Sentence } from '../conllu/sentence';
import { asLabel } from '../service/escape-markdown';
import type { TreebankFile, TreebankMembers } from '../service/state/treebank';
import type { Lens } from './lens';
import { tell } from './messages';

const LONGEST_LABEL = 200;

/** Lets the user choose from a list, which shows every text as it is. Undefined if they cancel. */
export async function pick<Value>(
  values: readonly Value[],
  placeHolder: string,
  describe: (value: Value) => Pick<vscode.QuickPickItem, 'label' | 'description' | 'detail'>,
): Promise<Value | undefined> {
  const items = values.map((value) => {
    const { label, description, detail } = describe(value);
    return {
      value,
      label: asLabel(label),
      description: description && asLabel(description),
      detail: detail && asLabel(detail),
    };
  });
  const options = { placeHolder, matchOnDescription: true };
  return (await vscode.window.showQuickPick(items, options))?.value;
}

/** Lists some sentences of a file, and puts the cursor on the one that is chosen. */
export async function pickSentence(
  { cursor }: Lens,
  file: TreebankFile,
  rows: readonly { sentence: Sentence; word?: number | null; detail?: string }[],
  placeHolder: string,
): Promise<void> {
  const picked = await pick(rows, placeHolder, ({ sentence, detail }) => ({
    label: `${file.find(sentence)?.number ?? ''}  ${sentenceText(sentence).slice(0, LONGEST_LABEL)}`,
    description: sentenceId(sentence),
    detail,
  }));
  const placed = picked && file.find(picked.sentence);
  if (placed) await cursor.moveTo(file, placed, picked.word ?? null);
}

/** The treebank with this key, the one in hand, the only one, or the one that the user picks. */
export async function pickTreebank(
  { treebanksInWorkspace, cursor }: Lens,
  placeHolder: string,
  key?: string,
): Promise<TreebankMembers | undefined> {
  const inHand = cursor.file?.isUntitled ? undefined : cursor.file;
  const all = await treebanksInWorkspace(inHand);
  if (all.length === 0) return tell('There are no treebank files in this workspace.');
  const known = all.find((members) => members.key === (key ?? inHand?.treebank.members.key));
  if (known || all.length === 1) return known ?? all[0];
  return pick(all, placeHolder, ({ name }) => ({ label: name }));
}

import * as vscode from 'vscode';
import { describeVote, namesOf } from '../../compare/votes';
import { TREEBANK_GLOB } from '../../conllu/treebanks';
import { folderOf, joined, type Uri } from '../../host/uri';
import { asLabel } from '../../service/escape-markdown';
import {
  describeAdjudication,
  disputedRows,
  pollAt,
} from '../../service/features/comparing/adjudicating';
import type { Taken } from '../../service/features/comparing/versions';
import type { Adjudication } from '../../service/state/adjudications';
import type { Spot } from '../../service/state/treebank';
import { runCommand } from '../commands';
import type { Lens } from '../lens';
import { tell } from '../messages';
import { pick } from '../picking';
import { uriOf } from '../ranges';
import { textColumn } from '../tabs';

/** @param selected The files that are selected in the Explorer, if the command comes from there. */
export async function adjudicate(lens: Lens, selected: unknown): Promise<void> {
  const annotators =
    Array.isArray(selected) && selected.length > 1
      ? selected.map(String)
      : await askForAnnotators(lens);
  if (!annotators?.length) return;
  const name = await vscode.window.showInputBox({
    title: 'The file for the result',
    prompt: 'A new one starts with the cells that all agree on. One that exists is continued.',
    value: 'adjudicated.conllu',
  });
  if (!name) return;
  const adjudication = await lens.startAdjudication(
    annotators,
    joined(folderOf(annotators[0]), name),
  );
  const { file } = adjudication;
  await vscode.window.showTextDocument(uriOf(file), { viewColumn: textColumn(), preview: false });
  const first = lens.nextToSettle(file, -1, 'next');
  if (first) await lens.cursor.moveTo(file, first.placed, first.word);
  // A notification covers the panel's options, so there is one only if they do not tell the whole story.
  const isPartial = (await disputedRows(adjudication)).some(({ reason }) => reason);
  if (!first || isPartial || (await adjudication.countLacking()) > 0)
    tell(await describeAdjudication(adjudication));
  await runCommand('editTree');
}

export async function askForAnnotators({ host }: Lens): Promise<Uri[] | undefined> {
  const title = 'The files of the annotators or parsers';
  const found = (await host.editor?.findFiles(TREEBANK_GLOB)) ?? [];
  if (found.length < 2)
    return (await vscode.window.showOpenDialog({ title, canSelectMany: true }))?.map(String);
  const items = found.sort().map((uri) => ({ label: asLabel(host.files.describe(uri)), uri }));
  const picked = await vscode.window.showQuickPick(items, { title, canPickMany: true });
  return picked?.map(({ uri }) => uri);
}

/** In the text editor, a list stands in for the panel's digits. Undefined if the user cancels. */
export async function pickVote(
  lens: Lens,
  adjudication: Adjudication,
  spot: Spot,
): Promise<Taken | undefined> {
  const poll = pollAt(adjudication, spot);
  if (!poll) return { refusal: 'The annotators agree here.' };
  const { sentence } = spot.placed;
  const picked = await pick(poll.votes, `‘${sentence.words[poll.word - 1].form}’`, (vote) => ({
    label: describeVote(sentence, poll.aspect, vote),
    description: namesOf(vote).join(', '),
  }));
  return picked && lens.takeVote(spot, poll.aspect, picked.value);
}

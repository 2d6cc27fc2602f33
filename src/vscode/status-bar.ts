import * as vscode from 'vscode';
import { commandId } from './commands';
import type { Lens } from './lens';
import { Delayed } from '../service/pacing';
import type { TreebankFile } from '../service/state/treebank';
import { asMarkdown } from '../service/escape-markdown';

/** One item: the entropy of the sentence under the cursor, and how far the analysis has come. */
export function registerStatusBar(lens: Lens): vscode.Disposable[] {
  const item = vscode.window.createStatusBarItem(
    'treebankLens',
    vscode.StatusBarAlignment.Right,
    101,
  );
  item.name = 'Treebank Lens';
  item.command = commandId('openInspector');

  /** What the editor was last given, since giving it the same again is not free. */
  let shown = '';
  const update = new Delayed(100, () => {
    const { file } = lens.cursor;
    const isShown =
      file &&
      vscode.window.visibleTextEditors.some(({ document }) => document.uri.toString() === file.uri);
    if (!isShown) {
      shown = '';
      return item.hide();
    }
    const text =
      [entropyText(lens), progressText(lens, file)].filter(Boolean).join('  ') || 'Treebank Lens';
    const details = tooltip(lens, file);
    if (shown === text + details.value) return;
    shown = text + details.value;
    Object.assign(item, { text, tooltip: details });
    item.show();
  });
  update.soon();
  return [
    item,
    update,
    lens.cursor.onDidMove(update.soon),
    lens.scheduler.onDidProgress(update.soon),
    lens.validation.onDidChange(update.soon),
  ];
}

function entropyText({ cursor, judgements }: Lens): string {
  const { spot } = cursor;
  const outcome = spot && judgements.get(spot.placed.sentence)?.outcome;
  if (!outcome) return '';
  return 'result' in outcome ? `Entropy ${outcome.result.entropy.toFixed(2)}` : 'Not analysed';
}

function progressText({ scheduler, judgements }: Lens, file: TreebankFile): string {
  if (scheduler.failureOf(file)) return '$(error) No analysis';
  const finished = scheduler.finished(file);
  const total = file.document.sentences.length;
  if (finished === total) return judgements.verdictsOf(file).poorFit ? '$(warning) Poor fit' : '';
  const percent = `${Math.floor((100 * finished) / total)}%`;
  return scheduler.isCancelled ? `$(debug-pause) Stopped at ${percent}` : `$(sync~spin) ${percent}`;
}

function tooltip(
  { scheduler, judgements, validation }: Lens,
  file: TreebankFile,
): vscode.MarkdownString {
  const { name, uris } = file.treebank.members;
  const { poorFit, overBudget } = judgements.verdictsOf(file);
  const notes = [
    'The entropy of this sentence’s trees, in nats: 0 is one clear reading.',
    `Treebank ‘${name}’: ${uris.length === 1 ? 'this file alone' : `${uris.length} files`}.`,
    validation.of(file)?.coverage.description,
    scheduler.failureOf(file) ?? poorFit,
    overBudget > 0 && `${overBudget} more attachments are unlikely, but over the underline budget.`,
  ].flatMap((note) => (note ? asMarkdown(note) : []));

  const isUnfinished = scheduler.finished(file) < file.document.sentences.length;
  const isStopped = scheduler.isCancelled || scheduler.failureOf(file);
  const [label, command] = isStopped
    ? ['Analyse again', commandId('retryAnalysis')]
    : ['Cancel analysis', commandId('cancelAnalysis')];
  const markdown = new vscode.MarkdownString(
    [...notes, ...(isUnfinished ? [`[${label}](command:${command})`] : [])].join('\n\n'),
  );
  markdown.isTrusted = { enabledCommands: [command] };
  return markdown;
}

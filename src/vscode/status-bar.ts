import * as vscode from 'vscode';
import { asMarkdown } from '../service/escape-markdown';
import type { AnalysisStatus } from '../service/features/status';
import { Delayed } from '../service/pacing';
import { commandId } from './commands';
import type { Lens } from './lens';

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
    const status = lens.statusOf(file, lens.cursor.line);
    const [text, details] = [textOf(status), tooltipOf(status)];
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
    lens.onDidProgress(update.soon),
    lens.onDidValidate(update.soon),
  ];
}

function textOf({ entropy, analysis, done, fitsBadly }: AnalysisStatus): string {
  const percent = `${Math.floor(100 * done)}%`;
  const progress = {
    running: `$(sync~spin) ${percent}`,
    stopped: `$(debug-pause) Stopped at ${percent}`,
    failed: '$(error) No analysis',
    done: fitsBadly && '$(warning) Poor fit',
  }[analysis];
  const sentence =
    entropy === null ? 'Not analysed' : entropy !== undefined && `Entropy ${entropy.toFixed(2)}`;
  return [sentence, progress].filter(Boolean).join('  ') || 'Treebank Lens';
}

function tooltipOf({ analysis, notes }: AnalysisStatus): vscode.MarkdownString {
  const [label, command] =
    analysis === 'running'
      ? ['Cancel analysis', commandId('cancelAnalysis')]
      : ['Analyse again', commandId('retryAnalysis')];
  const paragraphs = [
    'The entropy of this sentence’s trees, in nats: 0 is one clear reading.',
    ...notes.map(asMarkdown),
    ...(analysis === 'done' ? [] : [`[${label}](command:${command})`]),
  ];
  const markdown = new vscode.MarkdownString(paragraphs.join('\n\n'));
  return Object.assign(markdown, { isTrusted: { enabledCommands: [command] } });
}

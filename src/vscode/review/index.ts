import * as vscode from 'vscode';
import type { ReviewScope } from '../../protocol/review-messages';
import { commandId } from '../commands';
import type { Lens } from '../lens';
import { showQuietPatterns } from './quiet-patterns';
import { ScreenTab } from './screen-tab';

export function registerReview(lens: Lens): vscode.Disposable[] {
  const tab = new ScreenTab(lens);
  return [
    tab,
    vscode.commands.registerCommand(commandId('review'), (scope?: ReviewScope) =>
      tab.open({ treebank: scope?.treebank, code: scope?.code }),
    ),
    vscode.commands.registerCommand(commandId('showQuietPatterns'), () => showQuietPatterns(lens)),
  ];
}

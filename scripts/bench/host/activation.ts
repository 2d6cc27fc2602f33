import * as vscode from 'vscode';
import type { Measurement } from '../../measuring/measurement';
import { mainThreadTime, untilProcessIsQuiet } from './waiting';

/** With a treebank in the workspace, but none open. */
export async function measure(): Promise<Measurement[]> {
  const extension = vscode.extensions.getExtension('treebank-lens.treebank-lens');
  await untilProcessIsQuiet();
  if (extension?.isActive !== false) throw new Error('The extension has started unasked.');

  const [start, memory] = [mainThreadTime(), process.memoryUsage.rss()];
  await extension.activate();
  const time = mainThreadTime() - start;
  await untilProcessIsQuiet();
  return [
    { name: 'loading and activating, main thread', value: time, unit: 'ms' },
    {
      name: 'memory taken before a treebank is open',
      value: (process.memoryUsage.rss() - memory) / 1e6,
      unit: 'MB',
    },
  ];
}

import * as vscode from 'vscode';
import type { Uri } from '../../host/uri';
import type { Target } from '../../service/features/release/report';
import type { Disk } from '../../service/features/validation/page';
import { command, runCommand } from '../commands';
import type { Lens } from '../lens';
import { pickTreebank } from '../picking';
import { withProgressOf } from '../progress';
import { uriOf } from '../ranges';
import { Reports } from '../reports';

/** The report's links lead to findings, and to the download. */
export function registerReleaseCheck(lens: Lens, disk: Disk): vscode.Disposable[] {
  const reports = new Reports<Target>('treebank-release', 'Check for a Release');

  const check = async (key?: string): Promise<void> => {
    const members = await pickTreebank(lens, 'The treebank to check for a release', key);
    if (!members) return;
    const lines = await withProgressOf({ title: `Checking ${members.name}` }, (signal) =>
      lens.releaseReport(members, signal),
    );
    await reports.show(`Release of ${members.name}`, lines, async (target) => {
      if (typeof target === 'object') return reveal(disk, target);
      const title = 'Downloading the validator’s data';
      if (target === 'download')
        await withProgressOf({ title }, (signal) => lens.downloadValidatorData(signal));
      await check(members.key);
    });
  };
  return [reports, command('checkRelease', (on?: { treebank?: string }) => check(on?.treebank))];
}

async function reveal(disk: Disk, { uri, line }: { uri: Uri; line: number }): Promise<void> {
  if (await disk.reasonForPages(uri)) await runCommand('browseFromDisk', uriOf({ uri }), line + 1);
  else
    await vscode.window.showTextDocument(uriOf({ uri }), {
      selection: new vscode.Range(line, 0, line, 0),
    });
}

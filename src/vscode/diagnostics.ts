import * as vscode from 'vscode';
import { headlineOf } from '../findings/chance';
import { SEVERITIES, type Finding } from '../findings/finding';
import { pageOf, withLineOnDisk } from '../service/features/validation/page';
import { Delayed } from '../service/pacing';
import { commandOnFile } from './commands';
import type { Lens } from './lens';
import { tell } from './messages';
import { rangeOf, uriOf } from './ranges';
import { watchRevision } from './since';

/** Underlines the findings, and steps from one doubtful attachment to the next. */
export function registerDiagnostics(lens: Lens): vscode.Disposable[] {
  const collection = vscode.languages.createDiagnosticCollection('treebank-lens');
  /** What the editor was last given, since giving it the same again is not free. */
  const shown = new Map<string, string>();
  const publish = new Delayed(250, () => {
    const all = lens.underlinesOf((file) =>
      lens.diagnosticsOf(file, lens.overlays.findingsIn(file)),
    );
    for (const uri of shown.keys())
      if (!all.has(uri) && shown.delete(uri)) collection.delete(uriOf({ uri }));
    for (const [uri, findings] of all) {
      // While an edit awaits its check, the editor moves the old marks along with the text.
      if (!findings) continue;
      const digest = findings
        .map(
          ({ line, span, severity, ...finding }) =>
            `${line} ${span?.start} ${span?.end} ${severity} ${headlineOf(finding)}`,
        )
        .join('\n');
      if (shown.get(uri) === digest) continue;
      shown.set(uri, digest);
      const page = pageOf(uri);
      const placed = findings.map((one) => (page && one.level ? withLineOnDisk(one, page) : one));
      collection.set(uriOf({ uri }), placed.map(diagnosticOf));
    }
  });
  const stepping = (direction: 'next' | 'previous'): vscode.Disposable =>
    commandOnFile(lens, `${direction}DoubtfulAttachment`, async (file) => {
      const mark = await lens.doubtBeside(file, lens.cursor.line, direction);
      if (typeof mark === 'string') return tell(mark);
      await lens.cursor.moveTo(file, file.document.sentences[mark.sentence - 1], mark.word ?? null);
    });
  return [
    stepping('next'),
    stepping('previous'),
    collection,
    publish,
    lens.onDidChangeText(({ file, cause }) => {
      // Undo does not move the marks back, so after it even the same findings are news.
      if (cause === 'history' && shown.has(file.uri)) shown.set(file.uri, '\0');
      publish.afterPause();
    }),
    lens.onDidScroll(publish.afterPause),
    lens.onDidRegroup(publish.soon),
    lens.overlays.onDidChange(publish.soon),
    lens.onDidChangeFindings(publish.soon),
    lens.onDidChangeNewFindings(publish.soon),
    watchRevision(lens),
  ];
}

export function diagnosticOf(finding: Finding): vscode.Diagnostic {
  const { code, severity, url } = finding;
  // VS Code numbers its severities in this order too.
  const diagnostic = new vscode.Diagnostic(
    rangeOf(finding),
    headlineOf(finding),
    SEVERITIES.indexOf(severity),
  );
  return Object.assign(diagnostic, {
    source: 'Treebank Lens',
    code: url ? { value: code, target: vscode.Uri.parse(url) } : code,
  });
}

export function codeOf({ code }: vscode.Diagnostic): string | number | undefined {
  return typeof code === 'object' ? code.value : code;
}

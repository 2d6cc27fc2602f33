import * as vscode from 'vscode';
import { SEVERITIES, type Finding } from '../findings/finding';
import { doubtBeside } from '../service/features/navigation';
import { NewFindings } from '../service/features/since/new-findings';
import { pageOf, withLineOnDisk } from '../service/features/validation/page';
import { Delayed } from '../service/pacing';
import type { TreebankFile } from '../service/state/treebank';
import { commandOnFile } from './commands';
import type { Lens } from './lens';
import { tell } from './messages';
import { rangeOf, uriOf } from './ranges';
import { watchRevision } from './since';

/** Underlines the findings, and steps from one doubtful attachment to the next. */
export function registerDiagnostics(lens: Lens): vscode.Disposable[] {
  const collection = vscode.languages.createDiagnosticCollection('treebank-lens');
  const fresh = new NewFindings(lens);
  /** What the editor was last given, since giving it the same again is not free. */
  const shown = new Map<string, string>();
  const publish = new Delayed(250, () => {
    const stale = new Set(shown.keys());
    const show = (uri: string, findings: readonly Finding[], convert = diagnosticOf): void => {
      const digest = findings
        .map(
          ({ line, span, severity, message }) =>
            `${line} ${span?.start} ${span?.end} ${severity} ${message}`,
        )
        .join('\n');
      if (shown.get(uri) !== digest)
        collection.set(
          uriOf({ uri }),
          findings.map((finding) => convert(finding)),
        );
      shown.set(uri, digest);
    };
    // The old side of a diff cannot be corrected.
    for (const file of lens.files.open.filter(({ uri }) => !uri.startsWith('git:'))) {
      // While an edit awaits its check, the editor moves the old marks along with the text.
      const findings = fresh.diagnostics(file, lens.overlays.findingsIn(file));
      if (findings) show(file.uri, findings, converterFor(lens, file));
      stale.delete(file.uri);
    }
    for (const { uri, remarks } of lens.rules.all) {
      show(uri, remarks);
      stale.delete(uri);
    }
    for (const uri of stale) if (shown.delete(uri)) collection.delete(uriOf({ uri }));
  });
  const stepping = (direction: 'next' | 'previous'): vscode.Disposable =>
    commandOnFile(lens, `${direction}DoubtfulAttachment`, async (file) => {
      const mark = await doubtBeside(lens, fresh, file, lens.cursor.line, direction);
      if (typeof mark === 'string') return tell(mark);
      await lens.cursor.moveTo(file, file.document.sentences[mark.sentence - 1], mark.word ?? null);
    });
  return [
    stepping('next'),
    stepping('previous'),
    collection,
    publish,
    lens.files.onDidChange(({ file, cause }) => {
      // Undo does not move the marks back, so after it even the same findings are news.
      if (cause === 'history' && shown.has(file.uri)) shown.set(file.uri, '\0');
      publish.afterPause();
    }),
    lens.view.onDidScroll(publish.afterPause),
    lens.treebanks.onDidRegroup(publish.soon),
    lens.overlays.onDidChange(publish.soon),
    lens.findings.onDidChange(publish.soon),
    fresh.onDidChange(publish.soon),
    watchRevision(lens, fresh),
  ];
}

export function diagnosticOf(
  finding: Finding,
  target = finding.url ? vscode.Uri.parse(finding.url) : undefined,
): vscode.Diagnostic {
  const { code, message, severity } = finding;
  // VS Code numbers its severities in this order too.
  const diagnostic = new vscode.Diagnostic(rangeOf(finding), message, SEVERITIES.indexOf(severity));
  return Object.assign(diagnostic, {
    source: 'Treebank Lens',
    code: target ? { value: code, target } : code,
  });
}

export function codeOf({ code }: vscode.Diagnostic): string | number | undefined {
  return typeof code === 'object' ? code.value : code;
}

function converterFor(
  { rules }: Lens,
  file: TreebankFile,
): (finding: Finding) => vscode.Diagnostic {
  const page = pageOf(file.uri);
  return (finding) => {
    const rule = rules.placeOf(file, finding.code);
    return diagnosticOf(
      page && finding.level ? withLineOnDisk(finding, page) : finding,
      rule && uriOf(rule).with({ fragment: `L${rule.line}` }),
    );
  };
}

import * as vscode from 'vscode';

/** A diagnostic that is built only if it wins a place. */
export interface Candidate {
  readonly line: number;
  readonly severity: vscode.DiagnosticSeverity;
  readonly code: string;
  /** Among equals, the heavier wins. */
  readonly weight?: number;
  build(): vscode.Diagnostic;
}

/** VS Code draws this many squiggles in a file, and drops others arbitrarily. */
const MOST_DIAGNOSTICS = 500;
/** Lines just off the screen count as in view, so that a short scroll finds them marked. */
const MARGIN_LINES = 60;

/**
 * What is in view wins, then errors, then warnings. Among warnings the codes take turns, so that
 * thousands of one kind do not hide the rest. A note on the first line counts what is left out.
 */
export function withinBudget(
  candidates: readonly Candidate[],
  inView: readonly vscode.Range[],
): vscode.Diagnostic[] {
  if (candidates.length <= MOST_DIAGNOSTICS)
    return candidates.map((candidate) => candidate.build());

  const isInView = ({ line }: Candidate): boolean =>
    inView.some(
      ({ start, end }) => line >= start.line - MARGIN_LINES && line <= end.line + MARGIN_LINES,
    );
  const turns = new Map<string, number>();
  const ranked = candidates
    .filter(
      (candidate) => candidate.severity !== vscode.DiagnosticSeverity.Hint || isInView(candidate),
    )
    .sort((a, b) => (b.weight ?? 0) - (a.weight ?? 0))
    .map((candidate) => {
      const turn = (turns.get(candidate.code) ?? 0) + 1;
      turns.set(candidate.code, turn);
      return { candidate, turn, isHidden: Number(!isInView(candidate)) };
    })
    .sort(
      (a, b) =>
        a.isHidden - b.isHidden || a.candidate.severity - b.candidate.severity || a.turn - b.turn,
    )
    .map(({ candidate }) => candidate);

  const shown = ranked.splice(0, MOST_DIAGNOSTICS - 1).map((candidate) => candidate.build());
  return ranked.length > 0 ? [leftOutNote(ranked), ...shown] : shown;
}

function leftOutNote(leftOut: readonly Candidate[]): vscode.Diagnostic {
  const counts = new Map<string, number>();
  for (const { code } of leftOut) counts.set(code, (counts.get(code) ?? 0) + 1);
  const commonest = [...counts].sort((a, b) => b[1] - a[1]).slice(0, 5);
  const kinds =
    commonest.map(([code, count]) => `${count} ${code}`).join(', ') +
    (counts.size > commonest.length ? ', …' : '');
  const message = `${leftOut.length} more problems are not listed (${kinds}). Each is marked when it scrolls into view.`;
  return Object.assign(
    new vscode.Diagnostic(
      new vscode.Range(0, 0, 0, 0),
      message,
      vscode.DiagnosticSeverity.Information,
    ),
    { code: 'problems-left-out' },
  );
}

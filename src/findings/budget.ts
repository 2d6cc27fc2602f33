import { byScore, SEVERITIES, type Finding } from './finding';

/** VS Code draws this many squiggles in a file, and drops others arbitrarily. */
export const MOST_DIAGNOSTICS = 500;
const KINDS_NAMED = 5;

type Ranked = Pick<Finding, 'code' | 'severity' | 'score'>;

/** Leaves out all but so many of those that have a chance. The rest keep their order, and of equals the first wins. */
export function likeliest<Some extends Finding>(findings: readonly Some[], most: number): Some[] {
  const ranked = findings.filter(({ chance }) => chance !== undefined);
  const losers = new Set(ranked.sort(byScore).slice(most));
  return findings.filter((finding) => !losers.has(finding));
}

/** As many as an editor can draw, those in view first. A note on the first line counts the rest. */
export function withinBudget(inView: readonly Finding[], elsewhere: readonly Finding[]): Finding[] {
  if (inView.length + elsewhere.length <= MOST_DIAGNOSTICS) return [...inView, ...elsewhere];
  const room = MOST_DIAGNOSTICS - 1;
  const leftOut = new Map<string, number>();
  const near = worthiest(inView, room, leftOut);
  const far = worthiest(elsewhere, room - near.length, leftOut);
  return [...leftOutNote(leftOut), ...near, ...far];
}

/**
 * Errors win, then warnings. Among equals the codes take turns, so that thousands of one kind do not
 * hide the rest, and within a code the likeliest error wins.
 * @param leftOut Is told how many of each code found no room.
 */
export function worthiest<Item extends Ranked>(
  findings: readonly Item[],
  room: number,
  leftOut = new Map<string, number>(),
): Item[] {
  const groups = new Map<string, Item[]>();
  for (const finding of findings) {
    if (!groups.get(finding.code)?.push(finding)) groups.set(finding.code, [finding]);
  }
  const chosen: Item[] = [];
  for (const severity of SEVERITIES) {
    let queues = [...groups.values()].filter(([first]) => first?.severity === severity);
    for (const queue of queues) queue.sort(byScore).reverse();
    while (queues.length > 0 && chosen.length < room) {
      for (const queue of queues.slice(0, room - chosen.length)) chosen.push(queue.pop() as Item);
      queues = queues.filter(({ length }) => length > 0);
    }
  }
  for (const [code, { length }] of groups) leftOut.set(code, (leftOut.get(code) ?? 0) + length);
  return chosen;
}

/** One note, or none if nothing is left out. @param counts By code. */
export function leftOutNote(counts: ReadonlyMap<string, number>): Finding[] {
  const commonest = [...counts].filter(([, count]) => count > 0).sort((a, b) => b[1] - a[1]);
  if (commonest.length === 0) return [];
  const total = commonest.reduce((sum, [, count]) => sum + count, 0);
  const kinds = commonest.slice(0, KINDS_NAMED).map(([code, count]) => `${count} ${code}`);
  if (commonest.length > KINDS_NAMED) kinds.push('…');
  const message = `${total} more problems are not listed (${kinds.join(', ')}). Each is marked when it scrolls into view.`;
  const span = { start: 0, end: 0 };
  return [{ code: 'problems-left-out', severity: 'info', message, line: 0, span, sentence: 0 }];
}

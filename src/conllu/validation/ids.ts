import { wordRange, type Row } from '../sentence';
import type { Code } from './codes';
import { quote, type Report } from './report';

/** Level 1: the IDs of multiword tokens and empty nodes. The reader checks the count of words. */
export function checkIds(report: Report): void {
  let lastWord = 0;
  let emptyNodes = 0;
  let lastToken: Row | undefined;
  let previous: Row | undefined;
  for (const row of report.sentence.rows) {
    if (hasStrayZero(row)) {
      const message = `${quote(row.id)} is not an ID. Count from 1, without leading zeros.`;
      report.cell('invalid-word-id', row, 'id', message);
    } else if (row.kind === 'multiword') {
      checkRange(report, row, lastWord, lastToken);
      lastToken = row;
    } else if (row.kind === 'empty') {
      checkEmptyNode(report, row, `${lastWord}.${++emptyNodes}`, previous);
    }
    if (row.kind === 'word') {
      lastWord = Number(row.id);
      emptyNodes = 0;
    }
    previous = row;
  }
}

function hasStrayZero({ kind, id }: Row): boolean {
  return kind === 'word' ? id[0] === '0' : /^0[^.]|[-.]0/.test(id);
}

function checkRange(
  report: Report,
  token: Row,
  lastWord: number,
  lastToken: Row | undefined,
): void {
  const [first, last] = wordRange(token);
  const { words, intact } = report.sentence;
  const add = (code: Code, message: string): void => report.cell(code, token, 'id', message);
  if (last < first) {
    add('reversed-word-interval', `Put the lower number first: ${last}-${first}.`);
  } else if (first !== lastWord + 1) {
    add('misplaced-word-interval', `Move this line to just before word ${first}.`);
  } else if (intact && last > words.length) {
    const message = `The sentence ends at word ${words.length}. End the range there or earlier.`;
    add('word-interval-out', message);
  } else if (lastToken && first <= wordRange(lastToken)[1]) {
    const message = `Word ${first} is already part of ${lastToken.id}. Put it in one token only.`;
    add('overlapping-word-intervals', message);
  }
}

function checkEmptyNode(
  report: Report,
  node: Row,
  expectedId: string,
  previous: Row | undefined,
): void {
  if (node.id !== expectedId) {
    const message = `An empty node in this place is ${expectedId}. Renumber it or move it.`;
    report.cell('misplaced-empty-node', node, 'id', message);
  } else if (previous?.kind === 'multiword') {
    report.cell('misplaced-empty-node', node, 'id', `Move this empty node above ${previous.id}.`);
  }
}

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { ConlluDocument } from '../../src/conllu/document';
import { FileDecisions } from '../../src/decisions/file-decisions';
import { readLog, REVIEW_FILE, writeLog } from '../../src/decisions/format';
import { ARC, TAGS } from '../../src/decisions/log';
import { run, scratch } from '../support/cli';
import standings from './review/standings.json';

// Commit bfcf0db wrote the review file in ./review, and gave the standings and the findings below.
// Users have such files, so it may never be made anew.

const stored = (name: string) => readFileSync(join('test/released/review', name), 'utf8');
const treebank = stored('mill.conllu');
const review = stored(REVIEW_FILE);

it.concurrent.each([
  {
    kind: 'attachments',
    args: ['--only', 'model', '--top', '100'],
    model: ['--model', join(process.cwd(), 'test/released/models/trained.model')],
    found: [4, 5, 7, 8, 14, 16, 20, 21, 22, 23, 24, 28, 29, 30, 31, 32, 36, 37, 38],
    settled: [3, 6, 12, 13, 15, 35],
  },
  {
    kind: 'tags',
    args: ['--only', 'tags', '--budget', '1'],
    model: [],
    found: [24],
    settled: [22, 28, 30],
  },
])('check finds the same $kind with a review file of version 1', async (expected) => {
  const linesFound = async (cwd: string) => {
    const args = ['check', 'mill.conllu', '--format', 'json', ...expected.args, ...expected.model];
    const findings: { line: number }[] = JSON.parse((await run(args, { cwd })).stdout);
    return new Set(findings.map(({ line }) => line));
  };
  const reviewed = scratch({ 'mill.conllu': treebank, [REVIEW_FILE]: review });
  expect(await linesFound(reviewed)).toEqual(new Set(expected.found));
  expect(readFileSync(join(reviewed, REVIEW_FILE), 'utf8')).toBe(review);
  expect(await linesFound(scratch({ 'mill.conllu': treebank }))).toEqual(
    new Set([...expected.found, ...expected.settled]),
  );
});

it.each([
  [ARC, standings.unreviewed, standings.keep],
  [TAGS, standings['unreviewed-tags'], standings['keep-tags']],
])('a review file of version 1 gives the same standings in %j', (columns, unreviewed, kept) => {
  const document = new ConlluDocument(treebank);
  const decisions = new FileDecisions(document, 'mill.conllu');
  decisions.setLogs([{ log: readLog(review, REVIEW_FILE), relationOf: () => 'home' }]);
  for (const [at, { sentence }] of document.sentences.entries()) {
    const settled = sentence.words
      .map((_, index) => index + 1)
      .filter((word) => decisions.isSettled(sentence, word, columns));
    expect(decisions.unreviewed(sentence, columns)).toEqual(unreviewed[at]);
    expect(new Set(settled)).toEqual(new Set([...unreviewed[at], ...kept[at]]));
  }
});

it('the lines of version 1 are written back as they were', () => {
  const body = (text: string) => text.split('\n').slice(2);
  expect(body(writeLog(readLog(review, REVIEW_FILE)))).toEqual(body(review));
});

import { sourceId, type Comment } from '../sentence';
import type { Code } from './codes';
import type { Report } from './report';

/** A well-formed `# key = value` comment. */
export interface MetadataEntry {
  readonly comment: Comment;
  readonly value: string;
}

/** An id and its line. One is kept for every sentence, so it does not hold on to its comment. */
export interface Id {
  readonly line: number;
  readonly value: string;
}

export interface Metadata {
  readonly sentId?: Id;
  readonly parallelId?: Id;
  readonly text?: MetadataEntry;
  /** A `newdoc` or `newpar` that the official validator sees. */
  readonly boundary?: Comment;
}

const KEY = /^#\s*(sent_id|parallel_id|text(?=\s*=)|newdoc|newpar)(?![\w[.:-])/;
/** The official validator takes these for failed attempts at the key itself. */
const LOOKALIKE = /^# ?(sent|parallel)_id/;
const SENT_ID = /^#\s*sent_id\s*=\s*(\S+)$/;
const PARALLEL_ID =
  /^#\s*parallel_id\s*=\s*([a-z]+\/[-0-9a-z]+(?:\/(?=.)(?:alt[1-9]\d*)?(?:part[1-9]\d*)?)?)$/;
/** The official validator counts these alone, and so overlooks `# newdoc id = …`. */
const BOUNDARY = /^#\s*new(?:doc|par)(?:\s+\S+)?$/;

/** Level 2: the comments that UD gives a meaning. */
export function checkMetadata(report: Report, language = 'ud'): Metadata {
  const { comments, rows } = report.sentence;
  const byKey: Record<string, Comment[]> = {
    sent_id: [],
    parallel_id: [],
    text: [],
    newdoc: [],
    newpar: [],
  };
  for (const comment of comments) {
    const key = KEY.exec(comment.text)?.[1];
    if (key && (!key.startsWith('new') || BOUNDARY.test(comment.text))) byKey[key].push(comment);
    if (!key) checkLookalike(report, comment);
  }
  const only = (key: string, code: Code): Comment | undefined => {
    for (const extra of byKey[key].slice(1))
      report.comment(code, extra, `Keep one ‘# ${key}’ in a sentence.`);
    return byKey[key][0];
  };
  const newdoc = only('newdoc', 'multiple-newdoc');
  const newpar = only('newpar', 'multiple-newpar');
  const sentId = only('sent_id', 'multiple-sent-id');
  const parallelId = only('parallel_id', 'multiple-parallel-id');
  const text = only('text', 'multiple-text');

  if (!sentId && sourceId(report.sentence) === undefined)
    report.cell(
      'missing-sent-id',
      rows[0],
      'id',
      'Add a ‘# sent_id = …’ line above this sentence.',
    );
  if (!text)
    report.cell('missing-text', rows[0], 'id', 'Add a ‘# text = …’ line above this sentence.');
  return {
    sentId: sentId && checkSentId(report, sentId, language),
    parallelId: parallelId && checkParallelId(report, parallelId),
    text: text && checkTextComment(report, text),
    boundary: newdoc ?? newpar,
  };
}

function checkLookalike(report: Report, comment: Comment): void {
  const kind = LOOKALIKE.exec(comment.text)?.[1];
  if (!kind) return;
  const message = `Give this comment a key that does not start with ‘${kind}_id’.`;
  report.comment(kind === 'sent' ? 'invalid-sent-id' : 'invalid-parallel-id', comment, message);
}

function checkSentId(report: Report, comment: Comment, language: string): Id | undefined {
  const value = SENT_ID.exec(comment.text)?.[1];
  if (value === undefined) {
    report.comment(
      'invalid-sent-id',
      comment,
      'Write ‘# sent_id = ’ and an id with no space in or after it.',
    );
    return undefined;
  }
  if (value.split('/').length > (language === 'ud' ? 2 : 1)) {
    const message =
      'Use another character than / in this id; it is reserved for parallel treebanks.';
    report.comment('slash-in-sent-id', comment, message);
  }
  return { line: comment.line, value };
}

function checkParallelId(report: Report, comment: Comment): Id | undefined {
  const value = PARALLEL_ID.exec(comment.text)?.[1];
  if (value !== undefined) return { line: comment.line, value };
  const message =
    'Write ‘# parallel_id = corpus/sentence’ in lower case, then /alt1 or /part1 if need be.';
  report.comment('invalid-parallel-id', comment, message);
  return undefined;
}

function checkTextComment(report: Report, comment: Comment): MetadataEntry | undefined {
  const value = comment.text.slice(comment.text.indexOf('=') + 1).trim();
  if (value === '') {
    report.comment('empty-text', comment, 'Write the text of the sentence after the =.');
    return undefined;
  }
  if (!comment.text.endsWith(value)) {
    const start = comment.source.lastIndexOf(value.slice(-1)) + 1;
    const span = { start, end: comment.source.length };
    report.line(
      'text-trailing-whitespace',
      comment.line,
      'Remove the white space after the text.',
      span,
    );
  }
  return { comment, value };
}

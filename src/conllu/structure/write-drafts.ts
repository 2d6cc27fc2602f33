import { applyEdits, setCells, shiftEdits } from '../edits';
import { rewriteLine } from '../fixes/difference';
import { splitLines } from '../lines';
import { spelledText, type Column, type Sentence } from '../sentence';
import { writtenAt } from '../spreadsheet';
import { sortedDeps } from '../validation/deps';
import { findComment, setValue } from './comments';
import {
  idsOf,
  spelling,
  tokensOf,
  wordsOf,
  type Draft,
  type DraftComment,
  type Head,
  type Line,
  type Node,
} from './draft';
import { EXPRESSIONS } from './expressions';
import { lineEdits, type WrittenLine } from './line-edits';
import { wordsOfToken } from './multiwords';
import type { Restructured } from './operations';
import { References } from './references';

export const TEXT_LEFT = '‘# text’ did not spell the tokens, so it could not follow them.';

/** Numbers the nodes, and finds the edits that turn the sources into these sentences. */
export function writeDrafts(drafts: readonly Draft[]): Restructured {
  const { sources } = drafts[0];
  const last = sources[sources.length - 1];
  const lines = drafts.flatMap((draft, index) => [
    ...(index > 0 ? [{ text: '' }] : []),
    ...linesOf(draft),
  ]);
  const ending = splitLines(last.source)
    .map((text, line) => ({ text, origin: { sentence: last, line, edits: [] } }))
    .slice(last.rows[last.rows.length - 1].line + 1);
  return {
    edits: lineEdits(sources, [...lines, ...ending]),
    warnings: drafts.flatMap(({ warnings }) => warnings),
    origins: drafts.map((draft) =>
      wordsOf(draft).map(({ origin }) =>
        origin ? { sentence: origin.sentence, word: Number(origin.row.id) } : null,
      ),
    ),
  };
}

function linesOf(draft: Draft): WrittenLine[] {
  updateText(draft);
  const ids = idsOf(draft);
  const references = new References(ids);
  const row = (line: Line, cells: Partial<Record<Column, string>>): WrittenLine => {
    const { form, lemma, upos, xpos, feats } = line;
    const misc = references.miscOf(line);
    return writeRow(draft.sources[0], line, { form, lemma, upos, xpos, feats, misc, ...cells });
  };

  const lines = draft.comments.map(writeComment);
  for (const node of draft.nodes) {
    const members = node.multiword ? wordsOfToken(draft, node.multiword) : [];
    if (node.multiword && members[0] === node) {
      const id = `${ids.get(node)}-${ids.get(members[members.length - 1])}`;
      lines.push(row(node.multiword, { id }));
    }
    const head = node.head ? ids.get(node.head) : '_';
    lines.push(
      row(node, { id: ids.get(node), head, deprel: node.deprel, deps: depsOf(node, ids) }),
    );
  }
  draft.warnings.push(...references.warnings);
  return lines;
}

function updateText(draft: Draft): void {
  const comment = findComment(draft, 'text');
  if (!comment) return;
  const text = spelling(tokensOf(wordsOf(draft)));
  if (draft.textFollows) setValue(comment, text);
  else if (text !== spelledText(draft.sources[0]) && !comment.text.includes(text))
    draft.warnings.push(TEXT_LEFT);
}

/** Sorted and without repeats, unless the edges are those that the cell has already. */
function depsOf({ edges, origin }: Node, ids: ReadonlyMap<Head, string>): string {
  const cell = edges.map(({ head, label }) => `${ids.get(head)}:${label}`).join('|');
  if (cell === (origin?.row.deps ?? '')) return origin ? cell : '_';
  return sortedDeps(cell);
}

function writeRow(
  { layout }: Sentence,
  { origin, expressions }: Line,
  cells: Partial<Record<Column, string>>,
): WrittenLine {
  if (!origin) return { text: layout.map((column) => cells[column as Column] ?? '_').join('\t') };
  const { sentence, row } = origin;
  const edits = setCells(sentence, row, {
    ...cells,
    ...(expressions && { [EXPRESSIONS]: expressions }),
  });
  const text = applyEdits(row.source, shiftEdits(edits, -row.line));
  return { text, origin: { sentence, line: row.line, edits } };
}

export function writeComment({ text, origin }: DraftComment): WrittenLine {
  const old = origin?.sentence.comments.find(({ line }) => line === origin.line);
  if (!origin || !old) return { text };
  const written = (comment: string): string =>
    writtenAt(old.source, old.source.indexOf('#'), comment);
  const source = old.source.replace(written(old.text), () => written(text));
  return { text: source, origin: { ...origin, edits: rewriteLine(old.line, old.source, source) } };
}

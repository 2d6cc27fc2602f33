import { applyEdits, setCells, shiftEdits } from '../edits';
import { difference } from '../fixes/difference';
import { BYTE_ORDER_MARK, LINE_END, lineEndOf, lineStarts, withoutByteOrderMark } from '../lines';
import { spelledText, type Column, type Sentence } from '../sentence';
import { sortedDeps } from '../validation/deps';
import { findComment, respelledComment, setValue } from './comments';
import {
  idsOf,
  spelling,
  tokensOf,
  wordsOf,
  type Draft,
  type Head,
  type Line,
  type Node,
} from './draft';
import { EXPRESSIONS } from './expressions';
import { wordsOfToken } from './multiwords';
import type { Restructured } from './operations';
import { References } from './references';

export const TEXT_LEFT = '‘# text’ did not spell the tokens, so it could not follow them.';

/** Numbers the nodes, and finds the edits that turn the sources into these sentences. */
export function writeDrafts(drafts: readonly Draft[]): Restructured {
  const { sources } = drafts[0];
  const source = sources.map((sentence) => sentence.source).join('');
  const lineEnd = lineEndOf(source);
  const body = drafts.map((draft) => linesOf(draft, lineEnd).join('')).join(lineEnd);
  // What follows the last row stays, and so do a byte order mark and the lack of a last line end.
  const last = sources[sources.length - 1];
  const ending = lineStarts(last.source).at(last.rows[last.rows.length - 1].line + 1);
  const text = ending ? body + last.source.slice(ending) : body.replace(/\r?\n$|\r$/, '');
  const mark = source.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : '';
  return {
    edits: difference(source, mark + text),
    warnings: drafts.flatMap(({ warnings }) => warnings),
    origins: drafts.map((draft) =>
      wordsOf(draft).map(({ origin }) =>
        origin ? { sentence: origin.sentence, word: Number(origin.row.id) } : null,
      ),
    ),
  };
}

/** With their ends. A line that was there keeps its own. */
function linesOf(draft: Draft, lineEnd: string): string[] {
  updateText(draft);
  const ids = idsOf(draft);
  const references = new References(ids);
  const ends = new Map(draft.sources.map((one) => [one, one.source.match(LINE_END)]));
  const ended = (text: string, sentence?: Sentence, line = 0): string => {
    const own = sentence && ends.get(sentence)?.[line];
    const isFirst = sentence === draft.sources[0] && line === 0;
    return (isFirst ? withoutByteOrderMark(text) : text) + (own ?? lineEnd);
  };
  const row = (line: Line, cells: Partial<Record<Column, string>>): string => {
    const { form, lemma, upos, xpos, feats, origin } = line;
    const misc = references.miscOf(line);
    const all = { form, lemma, upos, xpos, feats, misc, ...cells };
    return ended(writeRow(draft.sources[0], line, all), origin?.sentence, origin?.row.line);
  };

  const lines = draft.comments.map(({ text, origin }) =>
    ended(
      origin ? respelledComment(origin.comment, text) : text,
      origin?.sentence,
      origin?.comment.line,
    ),
  );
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
): string {
  if (!origin) return layout.map((column) => cells[column as Column] ?? '_').join('\t');
  const { sentence, row } = origin;
  const edits = setCells(sentence, row, {
    ...cells,
    ...(expressions && { [EXPRESSIONS]: expressions }),
  });
  return applyEdits(row.source, shiftEdits(edits, -row.line));
}

import type { Row } from '../conllu/sentence';
import { headwordOf, type Analysis, type Lexicon } from './lexicon';

/** A form with one lemma and one set of tags. */
export type Entry = Pick<Row, (typeof CELLS)[number]>;

export interface LexiconRow extends Entry {
  readonly count: number;
}

/** A form's entries, or a lemma's paradigm. */
export interface LexiconGroup {
  readonly title: string;
  readonly rows: readonly LexiconRow[];
  readonly count: number;
}

export interface ListingOptions {
  /** `lemma` puts the forms of each lemma together, as a paradigm. */
  readonly by: 'form' | 'lemma';
  /** Only the forms that are annotated in several ways within one part of speech. */
  readonly conflicts?: boolean;
}

const CELLS = ['form', 'lemma', 'upos', 'xpos', 'feats'] as const;

/** In the order of Unicode, case aside. Of a form's rows, the commonest comes first. */
export function listLexicon(
  lexicon: Lexicon<unknown>,
  { by, conflicts }: ListingOptions,
): LexiconRow[] {
  const rows = [...lexicon.headwords()].sort().flatMap((headword) => {
    const all = rowsOf(lexicon, headword);
    return conflicts ? all.filter((row) => all.some((other) => conflict(row, other))) : all;
  });
  if (by === 'form') return rows;
  const keyOf = ({ lemma, upos }: LexiconRow): string => `${headwordOf(lemma)}\t${lemma}\t${upos}`;
  return rows
    .map((row) => ({ row, key: keyOf(row) }))
    .sort((a, b) => compare(a.key, b.key))
    .map(({ row }) => row);
}

/** @param rows As `listLexicon` gives them. */
export function groupsOf(rows: readonly LexiconRow[], by: ListingOptions['by']): LexiconGroup[] {
  const groups: { title: string; rows: LexiconRow[]; count: number }[] = [];
  for (const row of rows) {
    const title = by === 'form' ? headwordOf(row.form) : `${row.lemma} ${row.upos}`;
    if (groups.at(-1)?.title !== title) groups.push({ title, rows: [], count: 0 });
    const group = groups[groups.length - 1];
    group.rows.push(row);
    group.count += row.count;
  }
  return groups;
}

/** The groups with an entry that has every word of a filter: the start of its form or lemma, a tag or a feature. */
export function matching(groups: readonly LexiconGroup[], filter: string): readonly LexiconGroup[] {
  const terms = filter.split(/\s+/).filter(Boolean);
  const has = ({ form, lemma, upos, xpos, feats }: Entry, term: string): boolean =>
    term === upos ||
    term === xpos ||
    (term.includes('=') && feats.split('|').some((feature) => feature.startsWith(term))) ||
    [form, lemma].some((text) => headwordOf(text).startsWith(headwordOf(term)));
  return groups.filter(({ rows }) => rows.some((row) => terms.every((term) => has(row, term))));
}

export function entryOf({ form, lemma, labels }: Analysis<unknown>): Entry {
  return { form, lemma, upos: labels.upos, xpos: labels.xpos, feats: labels.feats };
}

export function isSameEntry(a: Entry, b: Entry): boolean {
  return CELLS.every((cell) => a[cell] === b[cell]);
}

/** Of one headword, the commonest first. */
export function rowsOf(lexicon: Lexicon<unknown>, headword: string): LexiconRow[] {
  const rows = new Map<string, LexiconRow>();
  for (const analysis of lexicon.analysesOf(headword)) {
    const cells = entryOf(analysis);
    const key = CELLS.map((cell) => cells[cell]).join('\t');
    rows.set(key, { ...cells, count: (rows.get(key)?.count ?? 0) + analysis.uses.length });
  }
  return [...rows]
    .sort(([a, one], [b, other]) => other.count - one.count || compare(a, b))
    .map(([, row]) => row);
}

function conflict(a: LexiconRow, b: LexiconRow): boolean {
  return a.upos === b.upos && (a.lemma !== b.lemma || a.xpos !== b.xpos || a.feats !== b.feats);
}

function compare(a: string, b: string): number {
  return Number(a > b) - Number(a < b);
}

import { cachedByIdentity } from '../conllu/identity-cache';
import {
  annotatedHeads,
  attribute,
  NO_HEAD,
  sentenceText,
  universalPart,
  wordRange,
  type Row,
  type Sentence,
} from '../conllu/sentence';
import { bestHeads } from '../trees/best-tree';
import { arcIndex } from '../trees/tree';
import type { Ballot } from './annotations';
import { bestOf } from './best';
import { cellsOf, commonValue, votesFor, type Poll } from './votes';

/**
 * A sentence's words with the arcs of the minimum-Bayes-risk tree that keeps all arcs but those of the
 * polls. If the votes make no such tree, those arcs have only what nobody disputes.
 */
export function withMajorityArcs({ placed, versions }: Ballot, polls: readonly Poll[]): Row[] {
  const words = [...placed.sentence.words];
  const open = polls.filter(({ aspect }) => aspect === 'arc');
  const trees = versions.map(({ placed: { sentence } }) => ({
    words: sentence.words,
    heads: annotatedHeads(sentence),
  }));
  const options = open.map(({ word }) => {
    const rows = trees.flatMap((tree) =>
      tree.heads[word - 1] === NO_HEAD ? [] : tree.words[word - 1],
    );
    return rows.map((row) => ({ row, gain: gainOf(row, rows, words.length) }));
  });

  const size = words.length;
  const values = new Float64Array(size * (size + 1)).fill(-2 * size * (versions.length + 1));
  const isOpen = new Set(open.map(({ word }) => word));
  annotatedHeads(placed.sentence).forEach((head, at) => {
    // An arc that is settled must stay, even where the others then make no tree.
    if (head !== NO_HEAD && !isOpen.has(at + 1)) values[arcIndex(size, at + 1, head)] = size ** 3;
  });
  open.forEach(({ word }, at) => {
    for (const { row, gain } of options[at]) {
      const index = arcIndex(size, word, Number(row.head));
      values[index] = Math.max(values[index], gain);
    }
  });
  const hasOneRoot = trees.some(({ heads }) => heads.filter((head) => head === 0).length < 2);
  const heads = bestHeads({ size, values }, hasOneRoot);

  const chosen = open.map(({ word }, at) => {
    const attached = options[at].filter(({ row }) => Number(row.head) === heads[word - 1]);
    return bestOf(attached, ({ gain }) => [gain])?.row;
  });
  const isTree = chosen.every(Boolean);
  open.forEach((poll, at) => {
    const row = isTree ? chosen[at] : undefined;
    const arc = row ? `${row.head}\t${row.deprel}` : commonValue(poll);
    words[poll.word - 1] = { ...words[poll.word - 1], ...cellsOf('arc', arc) };
  });
  return words;
}

/** The votes for an arc with its universal relation. Ties go by subtype, by UPOS, and to the earliest. */
function gainOf(row: Row, rows: readonly Row[], size: number): number {
  const attached = rows.filter(({ head }) => head === row.head);
  const labelled = attached.filter(
    ({ deprel }) => deprel !== '_' && universalPart(deprel) === universalPart(row.deprel),
  );
  const counts = [
    labelled.length,
    attached.length,
    labelled.filter(({ deprel }) => deprel === row.deprel).length,
    rows.filter(({ upos }) => upos !== '_' && upos === row.upos).length,
    rows.length - rows.indexOf(row),
  ];
  const [votes, ...tieBreakers] = counts;
  return (
    votes + tieBreakers.reduceRight((sum, count) => (sum + count) / (rows.length + 1), 0) / size
  );
}

/** Undefined stands for a cell that is not filled, which goes with anything. */
type Context = (row: Row, sentence: Sentence) => (string | undefined)[];

/** What each cell depends on, in the order in which they are chosen. */
const CONTEXTS = {
  upos: (row) => [filled(universalPart(row.deprel))],
  misc: (row, sentence) => [textOf(sentence), tokenOver(row, sentence)?.id ?? ''],
  lemma: (row) => [...morphology(row), filled(row.deprel) && String(row.deprel.startsWith('cop'))],
  xpos: (row) => [filled(row.upos)],
  feats: (row, sentence) => [...morphology(row), tokenOver(row, sentence)?.feats ?? '_'],
} satisfies Record<string, Context>;

export const DEPENDENT_CELLS = Object.keys(CONTEXTS) as (keyof typeof CONTEXTS)[];

/**
 * A word with values for its polls. Each has the most votes among those that somebody wrote together
 * with what it depends on, so a verb gets no features from those who took it for an adjective.
 */
export function withMajorityCells(
  { placed, versions }: Ballot,
  polls: readonly Poll[],
  word: Row,
): Row {
  return DEPENDENT_CELLS.reduce((row, column) => {
    const poll = polls.find(({ aspect }) => aspect === column);
    if (!poll) return row;
    const context = CONTEXTS[column](row, placed.sentence);
    const written = versions.flatMap(({ placed: { sentence } }) => {
      const other = sentence.words[poll.word - 1];
      const fits = CONTEXTS[column](other, sentence).every(
        (value, at) => value === undefined || (context[at] ?? value) === value,
      );
      const isUntagged = column === 'upos' && other.upos === '_' && other.deprel !== 'goeswith';
      return fits && !isUntagged ? other[column] : [];
    });
    const value = bestOf(written, (one) => [votesFor(poll, one)]) ?? poll.votes[0].value;
    return { ...row, [column]: value };
  }, word);
}

function morphology({ upos, deprel, misc }: Row): (string | undefined)[] {
  return [
    filled(upos),
    attribute(misc, 'Lang') ?? '',
    filled(deprel) && String(deprel === 'goeswith'),
  ];
}

function filled(cell: string): string | undefined {
  return cell === '_' ? undefined : cell;
}

const textOf = cachedByIdentity(sentenceText);

function tokenOver({ id }: Row, { rows }: Sentence): Row | undefined {
  return rows.find((row) => {
    if (row.kind !== 'multiword') return false;
    const [first, last] = wordRange(row);
    return first <= Number(id) && Number(id) <= last;
  });
}

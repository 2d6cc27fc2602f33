import { readSentence } from '../conllu/read';
import { sentenceText, type Row, type Sentence } from '../conllu/sentence';
import { hasGraph } from '../enhanced/habits';
import { groupBy } from './matching';

/** The comments that say which sentence this is, and where it stands. */
const PLACING = /^#\s*(sent_id|newdoc|newpar|global\.columns)\b/;

/**
 * What holds the words of a merged sentence: the comments, multiword tokens and empty nodes that most
 * versions have, or in a tie the earliest. The cells of its words are still one version's.
 */
export function frameOf(versions: readonly Sentence[]): Sentence {
  const [base] = commonest(commonest(versions, sentenceText), ({ comments }) =>
    comments.flatMap(({ text }) => (PLACING.test(text) ? text : [])).join('\n'),
  );
  const tokens = commonRows(versions, 'multiword');
  // Whoever writes no DEPS has no opinion on empty nodes.
  const nodes = commonEmptyNodes(versions.filter(hasGraph));
  const before = groupBy(tokens, ({ id }) => id.split('-')[0]);
  const after = groupBy(nodes, ({ id }) => id.split('.')[0]);
  const lines = [
    ...base.comments,
    ...(after.get('0') ?? []),
    ...base.words.flatMap((word) => [
      ...(before.get(word.id) ?? []),
      word,
      ...(after.get(word.id) ?? []),
    ]),
  ];
  return readSentence(`${lines.map(({ source }) => source).join('\n')}\n\n`, base.layout);
}

export function idsOf(sentence: Sentence, kind: Row['kind']): string[] {
  return rowsOf(sentence, kind).map(({ id }) => id);
}

/** Whether exactly half of the versions have some multiword token. */
export function hasTiedToken(versions: readonly Sentence[]): boolean {
  return [...byId(versions, 'multiword').values()].some(
    ({ length }) => 2 * length === versions.length,
  );
}

/** Edges join the empty nodes to each other, so all come from the version that is nearest to the vote. */
function commonEmptyNodes(graphs: readonly Sentence[]): Row[] {
  const common = commonRows(graphs, 'empty').map(({ id }) => id);
  const distances = graphs.map((graph) => {
    const ids = idsOf(graph, 'empty');
    return 2 * new Set([...ids, ...common]).size - ids.length - common.length;
  });
  const nearest = graphs.filter((_, index) => distances[index] === Math.min(...distances));
  const [nodes = []] = commonest(
    nearest.map((graph) => rowsOf(graph, 'empty')),
    (rows) => rows.map(({ source }) => source).join('\n'),
  );
  return nodes;
}

function commonRows(versions: readonly Sentence[], kind: Row['kind']): Row[] {
  const isEarliest = ({ id }: Row): boolean => idsOf(versions[0], kind).includes(id);
  return [...byId(versions, kind).values()]
    .filter((rows) => 2 * rows.length + Number(isEarliest(rows[0])) > versions.length)
    .map((rows) => commonest(rows, ({ source }) => source)[0]);
}

function byId(versions: readonly Sentence[], kind: Row['kind']): Map<string, Row[]> {
  return groupBy(
    versions.flatMap((version) => rowsOf(version, kind)),
    ({ id }) => id,
  );
}

function rowsOf({ rows }: Sentence, kind: Row['kind']): Row[] {
  return rows.filter((row) => row.kind === kind);
}

/** The largest group with one key, or in a tie the earliest. */
function commonest<Item>(items: readonly Item[], key: (item: Item) => string): Item[] {
  return [...groupBy(items, key).values()].sort((a, b) => b.length - a.length).at(0) ?? [];
}

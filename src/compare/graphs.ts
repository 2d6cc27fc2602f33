import { applyEdits } from '../conllu/edits';
import { readSentence } from '../conllu/read';
import type { Row, Sentence } from '../conllu/sentence';
import { changeRows } from '../enhanced/follow';
import { EnhancedHabits, hasGraph } from '../enhanced/habits';
import type { Ballot } from './annotations';
import { bestOf } from './best';
import { idsOf } from './frame';
import { valueOf } from './votes';

/**
 * DEPS columns for a merged tree, the best first. Each annotator's graph follows the arcs to that tree, as
 * after an edit, and only then are the cells voted on. The whole graphs come next, since cells from
 * several need not be connected. There are none unless someone has the sentence's empty nodes.
 */
export function graphsFor({ placed, versions }: Ballot, words: readonly Row[]): string[][] {
  const written = versions.map((version) => version.placed.sentence).filter(hasGraph);
  const graphs = written.map((sentence) => ({
    sentence,
    deps: followed(sentence, words, written),
  }));
  const nodes = String(idsOf(placed.sentence, 'empty'));
  const usable = graphs.filter(({ sentence }) => String(idsOf(sentence, 'empty')) === nodes);
  if (usable.length === 0) return [];
  const voted = words.map((row, at) => {
    const best = bestOf(usable, ({ sentence, deps }) => [
      Number(deps[at] !== '_'),
      Number(valueOf(sentence.words[at], 'arc') === valueOf(row, 'arc')),
      graphs.filter((other) => other.deps[at] === deps[at]).length,
      written.filter((other) => other.words[at].deps === deps[at]).length,
    ]);
    return best?.deps[at] ?? '_';
  });
  return [voted, ...usable.map(({ deps }) => deps)];
}

function followed(sentence: Sentence, words: readonly Row[], all: readonly Sentence[]): string[] {
  const changes = sentence.words.flatMap((row, at) => {
    // An empty arc is no vote, so there is no change for its edges to follow.
    if (row.head === '_' && row.deps !== '_') return [];
    const { lemma, upos, feats, head, deprel } = words[at];
    const cells = { lemma, upos, feats, head, deprel };
    return Object.entries(cells).every(([column, value]) => row[column as keyof Row] === value)
      ? []
      : { row, cells };
  });
  const edits = changes.length > 0 && changeRows(sentence, changes, EnhancedHabits.of(all)).edits;
  const after = edits
    ? readSentence(applyEdits(sentence.source, edits), sentence.layout)
    : sentence;
  return after.words.map(({ deps }) => deps);
}

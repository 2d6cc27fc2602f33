import { Finder, readsRelations, type Match, type Query } from '../analysis/query/matches';
import { isSelected, type Selection } from '../analysis/query/selection';
import { argumentPaths, type ArgumentPaths } from '../analysis/roles/paths';
import type { Subject } from '../analysis/subject';
import type { CountedTree } from '../trees/tree';
import { mapWithinLimit } from './search-time-limit';

export type TreeChoice = 'samples' | 'best';

interface SampleSearch {
  readonly query: Query;
  readonly selection: Selection;
  readonly trees: TreeChoice;
  readonly timeLimit: number;
}

type SampleMatches = Match[] | { readonly runaway: string } | 'no relations';

export const SEARCH_TASKS = {
  search,
  argumentPaths: (subject: Subject, trees: TreeChoice): ArgumentPaths[] =>
    argumentPaths(subject.sentence, treesOf(subject, trees)),
};

/** The time limit is for this many distinct trees, and grows with more. */
const USUAL_TREES = 100;

/** A batch shares its options, so it plans once, and does not run away once for each sentence. */
const batches = new WeakMap<SampleSearch, { finder: Finder; runaway?: string }>();

function search(subject: Subject, options: SampleSearch): SampleMatches {
  const batch = batches.get(options) ?? { finder: new Finder(options.query) };
  batches.set(options, batch);
  if (batch.runaway) return { runaway: batch.runaway };
  if (!subject.distribution.relations && readsRelations(options.query)) return 'no relations';

  const trees = treesOf(subject, options.trees);
  const seconds = options.timeLimit * Math.ceil(trees.length / USUAL_TREES);
  const found = mapWithinLimit([subject.sentence], seconds, (sentence) =>
    batch.finder.inSamples(sentence, trees),
  );
  if ('reason' in found) return { runaway: (batch.runaway = found.reason) };
  return found[0].filter((match) => isSelected(match, options.selection));
}

function treesOf(subject: Subject, choice: TreeChoice): CountedTree[] {
  return choice === 'samples' ? subject.samples() : [{ ...subject.distribution.best(), count: 1 }];
}

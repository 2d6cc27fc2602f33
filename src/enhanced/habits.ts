import { universalPart, type Sentence } from '../conllu/sentence';
import { isEnhanced } from '../conllu/validation/deps';
import type { Candidate } from './candidate';
import { extendsLabel, type Spellings } from './labels';
import { nodesOf } from './nodes';
import { readGraph } from './reading';
import { ContextTally } from './tally';

/** Counts which enhancements a treebank makes, and how it spells their labels. */
export class EnhancedHabits {
  /** An outcome is `true` or `false`: whether the edge is there. */
  private readonly edges = new ContextTally();
  /** An outcome is ` way way `: each that gives the label. If none does, it is the label. */
  private readonly labels = new ContextTally();
  private readonly regular = new WeakSet<Sentence>();
  private keptSubtypes = 0;
  private droppedSubtypes = 0;

  static of(sentences: Iterable<Sentence>): EnhancedHabits {
    const habits = new EnhancedHabits();
    for (const sentence of sentences) habits.add(sentence);
    return habits;
  }

  /** @param weight -1 takes back a sentence that was added. */
  add(sentence: Sentence, weight: 1 | -1 = 1): void {
    if (!hasGraph(sentence)) return;
    const { observations, handMade } = readGraph(nodesOf(sentence.rows));
    let isRegular = [...handMade.values()].every((edges) => edges.length === 0);
    for (const { candidate, label } of observations) {
      this.edges.add(candidate.context, String(label !== undefined), weight);
      if (label === undefined && candidate.context.length === 0) isRegular = false;
      if (label === undefined) continue;
      const { kind, deprel, spellings } = candidate;
      if (kind === 'arc' && deprel.includes(':') && !extendsLabel(label, deprel))
        this.droppedSubtypes += weight;
      else if (kind === 'arc' && deprel.includes(':')) this.keptSubtypes += weight;
      const ways = waysGiving(label, spellings);
      this.labels.add(spellings.context, ways ?? label, weight, ways === undefined);
      isRegular &&= ways !== undefined;
    }
    if (isRegular) this.regular.add(sentence);
  }

  /** Whether counting a sentence showed that all of its graph follows from its tree. Most do. */
  isRegular(sentence: Sentence): boolean {
    return this.regular.has(sentence);
  }

  /** How often the treebank has such an edge, from 0 to 1. */
  share({ context }: Candidate): number {
    return context.length === 0 ? 1 : this.edges.share(context, (outcome) => outcome === 'true');
  }

  /** The label that the treebank would most likely write. */
  label({ spellings: { ways, context }, deprel }: Candidate): string {
    const regular = Object.entries(ways).map(([name, label]) => ({
      label,
      share: this.labels.share(context, (outcome) => outcome.includes(` ${name} `)),
    }));
    // One odd label is as likely a slip as a habit.
    const irregular = [...this.labels.outcomes(context)]
      .filter(([label, count]) => count > 1 && extendsLabel(label, deprel))
      .map(([label]) => label)
      .sort()
      .map((label) => ({ label, share: this.labels.share(context, (other) => other === label) }));
    return [...regular, ...irregular].reduce((best, next) =>
      next.share > best.share ? next : best,
    ).label;
  }

  /** Whether the treebank has labelled an edge just like this one. */
  hasPrecedent({ spellings }: Candidate): boolean {
    return this.labels.outcomes(spellings.context).size > 0;
  }

  /** Whether a label that follows from no rule is nonetheless the treebank's custom. */
  isCustomary({ spellings: { context }, deprel }: Candidate, label: string): boolean {
    if (label === universalPart(deprel)) return this.droppedSubtypes > this.keptSubtypes + 1;
    const count = this.labels.outcomes(context).get(label) ?? 0;
    return count > 1 && this.labels.share(context, (other) => other === label) > 0.25;
  }
}

export function hasGraph({ intact, rows }: Sentence): boolean {
  return intact && rows.some(isEnhanced);
}

function waysGiving(label: string, { ways }: Spellings): string | undefined {
  let names = '';
  for (const name in ways) if (ways[name] === label) names += ` ${name}`;
  return names === '' ? undefined : `${names} `;
}

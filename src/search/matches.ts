import type { Sentence } from '../conllu/sentence';
import { sampleCount } from '../trees/samples';
import type { CountedTree } from '../trees/tree';
import { composed, hasLabel, nodeOf, valueOf } from './conditions';
import { annotatedGraph, idOf, withTree, type Edge, type Graph } from './graph';
import { matcherOf, type Matcher } from './matcher';
import {
  allClausesOf,
  edgesOf,
  nodesOf,
  simpleTerms,
  termsIn,
  usesEnhancedGraph,
  edgeNamesOf,
  type Entry,
  type Request,
  type Term,
} from './request';

export interface Query {
  /** Alternatives: a tree has a match if any of them finds it. */
  readonly requests: readonly Request[];
  readonly keys: readonly Term[];
  /** Whether all of a sentence's matches with the same key are one, as an entity's mentions are. */
  readonly onePerKey?: boolean;
  /** The value of a key that has none. Default: `__undefined__`, as in Grew. */
  readonly absent?: string;
}

/** A choice of words for the names. Nodes are given by their IDs. */
export interface Match {
  readonly nodes: Readonly<Record<string, number>>;
  /** As in the likeliest tree that has the match. */
  readonly arcs: readonly Edge[];
  readonly namedEdges: Readonly<Record<string, Edge>>;
  /** For each lexicon, the entries that fit. Absent if the pattern has none. */
  readonly entries?: Readonly<Record<string, readonly Entry[]>>;
  /** The value of each key. */
  readonly key: readonly string[];
  /** The share of the samples that have it; 1 in a search of the annotation. */
  readonly probability: number;
  readonly annotated: boolean;
}

/** A request that is taking more time or memory than any useful one does. */
export class RunawayError extends Error {}

const MOST_MATCHES_IN_SENTENCE = 50_000;

type Tally = Map<string, { match: Match; count: number; lastGraph: Graph }>;

/** Finds a query's matches in one sentence after another. They come in the order of their words. */
export class Finder {
  private readonly alternatives: readonly { names: string[]; matcher: Matcher }[];
  private readonly enhanced: boolean;

  constructor(private readonly query: Query) {
    this.enhanced = query.requests.some(usesEnhancedGraph);
    this.alternatives = query.requests.map((request) => ({
      names: nodesOf(request.pattern),
      matcher: matcherOf(request),
    }));
  }

  inAnnotation(sentence: Sentence): Match[] {
    const tally = this.count(annotatedGraph(sentence, this.enhanced), 1, new Map());
    return [...tally.values()].map(({ match }) => match).sort(byWords);
  }

  /** The matches of any sample, and those of the annotation, whose probability may be 0. */
  inSamples(sentence: Sentence, samples: readonly CountedTree[]): Match[] {
    const annotation = annotatedGraph(sentence, false);
    const tally: Tally = new Map();
    for (const sample of samples) this.count(withTree(annotation, sample), sample.count, tally);
    this.count(annotation, 0, tally);
    const total = sampleCount(samples);
    return [...tally.values()]
      .map(({ match, count, lastGraph }) => ({
        ...match,
        probability: count / total,
        annotated: lastGraph === annotation,
      }))
      .sort(byWords);
  }

  /** Adds `count` to each match that the graph has, however many ways it has it. */
  private count(graph: Graph, count: number, tally: Tally): Tally {
    const { keys, onePerKey, absent = '__undefined__' } = this.query;
    const byIds = (edge: Edge): Edge => ({
      ...edge,
      source: idOf(graph, edge.source),
      target: idOf(graph, edge.target),
    });
    for (const { names, matcher } of this.alternatives) {
      matcher(graph, (binding, arcs) => {
        const key = keys.map((term) => composed(valueOf(term, binding) ?? absent));
        const words = names.map((name) => nodeOf(binding, name));
        const identity = `${onePerKey ? '' : words.join()}\t${key.join('\t')}`;
        const known = tally.get(identity);
        if (known) {
          if (known.lastGraph !== graph) known.count += count;
          known.lastGraph = graph;
          return;
        }
        if (tally.size === MOST_MATCHES_IN_SENTENCE) {
          throw new RunawayError(
            `it has over ${MOST_MATCHES_IN_SENTENCE.toLocaleString('en')} matches in one sentence`,
          );
        }
        const match = {
          nodes: Object.fromEntries(names.map((name, index) => [name, idOf(graph, words[index])])),
          arcs: arcs.map(byIds),
          namedEdges: Object.fromEntries(
            Array.from(binding.edges, ([name, edge]) => [name, byIds(edge)]),
          ),
          ...(binding.entries.size > 0 && { entries: Object.fromEntries(binding.entries) }),
          key,
          probability: 1,
          annotated: true,
        };
        tally.set(identity, { match, count, lastGraph: graph });
      });
    }
    return tally;
  }
}

/** What the edges of a query ask for that none of a model's relations gives, as written. */
export function unpredictedRelations({ requests }: Query, relations: readonly string[]): string[] {
  const known = relations.map((label) => ({ source: 0, target: 1, label, enhanced: false }));
  const tests = edgesOf(requests.flatMap(allClausesOf)).flatMap((clause) => clause.tests);
  const missing = tests.flatMap(({ at, feature, test }) => {
    if (typeof test === 'string' || test.negated || ['length', 'delta'].includes(feature))
      return [];
    return [...test.values, ...test.expressions].flatMap((wanted) => {
      const alone =
        typeof wanted === 'string'
          ? { negated: false, values: new Set([wanted]), expressions: [] }
          : { negated: false, values: new Set<string>(), expressions: [wanted] };
      const clause = { tests: [{ at, feature, test: alone }], enhanced: false };
      if (known.some((edge) => hasLabel(edge, clause))) return [];
      const written = typeof wanted === 'string' ? wanted : `/${wanted.source.slice(4, -2)}/`;
      return feature === 'label' ? written : `${feature}=${written}`;
    });
  });
  return [...new Set(missing)];
}

/** Whether the answer depends on relations, and not on heads alone. */
export function readsRelations({ requests, keys }: Query): boolean {
  const clauses = requests.flatMap(allClausesOf);
  const edges = edgeNamesOf(clauses);
  const terms = [...clauses.flatMap(termsIn), ...keys.flatMap(simpleTerms)];
  // A measure has to know what is punctuation.
  if (terms.some(({ kind }) => ['measure', '->', '<->'].includes(kind))) return true;
  const ofEdges = terms.flatMap((term) =>
    term.kind === 'feature' && edges.includes(term.owner) ? term : [],
  );
  return [...edgesOf(clauses).flatMap(({ tests }) => tests), ...ofEdges].some(
    ({ feature }) => !['length', 'delta'].includes(feature),
  );
}

function byWords(first: Match, second: Match): number {
  const others = Object.values(second.nodes);
  const differences = Object.values(first.nodes).map((node, index) => node - others[index]);
  return differences.find((difference) => difference !== 0) ?? 0;
}

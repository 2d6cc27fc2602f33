import { annotatedHeads, type Sentence } from '../conllu/sentence';
import { fromArcScores } from '../trees/arc-scores';
import { arcIndex, isTree, type ArcMatrix } from '../trees/tree';

// Temperature cannot change the best tree (Grünewald 2021). This calibrator can: it adds to each
// arc's score a term for its length and direction, and one for its pair of tags.

/** By the names that `forEachTerm` gives, in the units of the network's scores. */
type ArcTerms = Readonly<Record<string, number>>;

export interface SentenceScores {
  readonly sentence: Sentence;
  readonly scores: ArcMatrix;
}

/** The variance of the Gaussian prior on each term, in nats². */
const PRIOR_VARIANCE = 0.25;
const ITERATIONS = 25;

export function withArcTerms({ sentence, scores }: SentenceScores, terms: ArcTerms): ArcMatrix {
  const values = scores.values.slice();
  forEachTerm(
    sentence,
    (arc, name) => (values[arc] += Object.hasOwn(terms, name) ? terms[name] : 0),
  );
  return { size: scores.size, values };
}

/**
 * The terms that make the annotated trees likeliest at a given temperature. The objective is convex;
 * each step is Newton's on the diagonal, damped because every arc has two terms that move together.
 */
export function fitArcTerms(examples: readonly SentenceScores[], temperature: number): ArcTerms {
  const numbers = new Map<string, number>();
  const prepared = examples.flatMap(({ sentence, scores }) => {
    const heads = annotatedHeads(sentence);
    const annotated = new Set(heads.map((head, index) => arcIndex(scores.size, index + 1, head)));
    if (!isTree(heads, true) || [...annotated].some((arc) => scores.values[arc] === -Infinity))
      return [];
    const uses: [arc: number, term: number][] = [];
    forEachTerm(sentence, (arc, name) => {
      if (!numbers.has(name)) numbers.set(name, numbers.size);
      uses.push([arc, numbers.get(name) ?? 0]);
    });
    return {
      scores,
      annotated,
      arcs: Int32Array.from(uses, ([arc]) => arc),
      terms: Int32Array.from(uses, ([, term]) => term),
    };
  });

  const weights = new Float64Array(numbers.size);
  for (let iteration = 0; iteration < ITERATIONS; iteration++) {
    const slopes = weights.map((weight) => -weight / PRIOR_VARIANCE);
    const curvatures = weights.map(() => 1 / PRIOR_VARIANCE);
    for (const { scores, annotated, arcs, terms } of prepared) {
      const values = scores.values.slice();
      arcs.forEach((arc, use) => (values[arc] += temperature * weights[terms[use]]));
      const { exact } = fromArcScores(
        { size: scores.size, values },
        { temperature, singleRoot: true, relations: null },
      );
      const marginals = exact.marginals().values;
      arcs.forEach((arc, use) => {
        slopes[terms[use]] += Number(annotated.has(arc)) - marginals[arc];
        curvatures[terms[use]] += marginals[arc] * (1 - marginals[arc]);
      });
    }
    weights.forEach(
      (weight, term) =>
        (weights[term] =
          weight + Math.max(-0.5, Math.min(0.5, slopes[term] / curvatures[term] / 3))),
    );
  }
  const rounded = [...numbers].map(([name, term]): [string, number] => [
    name,
    Number((temperature * weights[term]).toFixed(3)),
  ]);
  return Object.fromEntries(rounded.filter(([, term]) => term !== 0));
}

function forEachTerm({ words }: Sentence, visit: (arc: number, name: string) => void): void {
  words.forEach(({ upos }, index) => {
    const word = index + 1;
    visit(arcIndex(words.length, word, 0), `${upos} of ROOT`);
    words.forEach((other, otherIndex) => {
      const offset = otherIndex - index;
      if (offset === 0) return;
      const arc = arcIndex(words.length, word, otherIndex + 1);
      const side = offset < 0 ? 'before' : 'after';
      visit(arc, `within ${Math.min(2 ** Math.ceil(Math.log2(Math.abs(offset))), 32)} ${side}`);
      visit(arc, `${upos} of ${other.upos} ${side}`);
    });
  });
}

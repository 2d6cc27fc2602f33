import { bareText } from '../conllu/identity';
import {
  annotatedHeads,
  metadata,
  NO_HEAD,
  sentenceText,
  universalPart,
  type PlacedSentence,
  type Sentence,
} from '../conllu/sentence';
import { AgreementTally, type Agreement } from './comparison-agreement';
import { matchSentences } from './comparison-matching';

export type Side = 'mine' | 'theirs';

/** How one side attaches a word. */
export interface SideArc {
  /** Null where the cell is empty or names no word. */
  readonly head: number | null;
  readonly deprel: string | null;
  /** Under the model, once it has been asked: see `withProbabilities`. */
  readonly probability?: number;
}

export interface ArcDifference extends Readonly<Record<Side, SideArc>> {
  readonly word: number;
  readonly form: string;
  /** The greatest thing that differs. */
  readonly kind: 'head' | 'relation' | 'subtype';
}

/** Names one of a file's sentences. */
export interface SentenceReference {
  readonly sentence: number;
  /** Counted from 1. */
  readonly line: number;
  readonly sentId: string | null;
  readonly text: string;
}

export interface SentenceComparison {
  readonly mine: SentenceReference;
  readonly theirs: SentenceReference | null;
  /** Arcs are compared only for `same` and `different`, where both sides have the same words. */
  readonly status: 'same' | 'different' | 'tokenization' | 'text' | 'unreadable' | 'unmatched';
  /** Why the arcs were not compared, in words. */
  readonly reason: string | null;
  readonly differences: readonly ArcDifference[];
}

export interface ComparisonSummary extends Agreement {
  /** The number of sentences whose arcs were compared. */
  readonly compared: number;
  /** Those of my sentences whose status is not `same`. */
  readonly sentences: readonly SentenceComparison[];
  readonly onlyTheirs: readonly SentenceReference[];
}

/** Two annotations of what should be the same sentences. Each list is a whole file's. */
export class Comparison {
  private readonly partners: ReadonlyMap<PlacedSentence, PlacedSentence>;

  constructor(
    readonly mine: readonly PlacedSentence[],
    readonly theirs: readonly PlacedSentence[],
  ) {
    this.partners = matchSentences(mine, theirs);
  }

  /** The other side's sentence, if it has the same words. */
  counterpartOf(placed: PlacedSentence): Sentence | undefined {
    const other = this.partners.get(placed)?.sentence;
    return other && !obstacle(placed.sentence, other) ? other : undefined;
  }

  of(placed: PlacedSentence): SentenceComparison {
    const other = this.partners.get(placed);
    const sides = { mine: referenceTo(placed), theirs: other ? referenceTo(other) : null };
    if (!other) {
      const reason = 'The other side does not have this sentence.';
      return { ...sides, status: 'unmatched', reason, differences: [] };
    }
    const hindered = obstacle(placed.sentence, other.sentence);
    if (hindered) return { ...sides, ...hindered, differences: [] };
    const differences = differencesOf(placed.sentence, other.sentence);
    return {
      ...sides,
      status: differences.length > 0 ? 'different' : 'same',
      reason: null,
      differences,
    };
  }

  summary({ subtypes = false } = {}): ComparisonSummary {
    const tally = new AgreementTally({ subtypes });
    const sentences: SentenceComparison[] = [];
    let compared = 0;
    for (const placed of this.mine) {
      const result = this.of(placed);
      if (result.status !== 'same') sentences.push(result);
      if (result.reason !== null) continue;
      compared++;
      const theirs = new Map(result.differences.map(({ word, theirs }) => [word, theirs]));
      sideArcs(placed.sentence).forEach((arc, index) =>
        tally.add(arc, theirs.get(index + 1) ?? arc),
      );
    }
    const matched = new Set(this.partners.values());
    const onlyTheirs = this.theirs.filter((other) => !matched.has(other)).map(referenceTo);
    return { ...tally.result(), compared, sentences, onlyTheirs };
  }
}

function sideArcs(sentence: Sentence): SideArc[] {
  return annotatedHeads(sentence).map((head, index) => {
    const { deprel } = sentence.words[index];
    return { head: head === NO_HEAD ? null : head, deprel: deprel === '_' ? null : deprel };
  });
}

function differencesOf(own: Sentence, other: Sentence): ArcDifference[] {
  if (own.source === other.source) return [];
  const theirArcs = sideArcs(other);
  return sideArcs(own).flatMap((mine, index) => {
    const theirs = theirArcs[index];
    if (mine.head === theirs.head && mine.deprel === theirs.deprel) return [];
    const isSubtype = universalPart(mine.deprel ?? '_') === universalPart(theirs.deprel ?? '_');
    const kind = mine.head !== theirs.head ? 'head' : isSubtype ? 'subtype' : 'relation';
    return { word: index + 1, form: own.words[index].form, kind, mine, theirs };
  });
}

/** Why the words of two matched sentences cannot be set side by side. */
function obstacle(
  own: Sentence,
  other: Sentence,
): Pick<SentenceComparison, 'status' | 'reason'> | undefined {
  if (!own.intact || !other.intact) {
    const side = own.intact ? 'On the other side, this sentence' : 'This sentence';
    return { status: 'unreadable', reason: `${side} has a broken line or misnumbered words.` };
  }
  const [longer, shorter] = own.words.length > other.words.length ? [own, other] : [other, own];
  const index = longer.words.findIndex(({ form }, at) => {
    const counterpart = shorter.words[at]?.form;
    return form !== counterpart && form.normalize() !== counterpart?.normalize();
  });
  if (index < 0) return undefined;

  const formIn = ({ words }: Sentence): string =>
    words[index] ? `‘${words[index].form}’` : 'missing';
  const where = `word ${index + 1} is ${formIn(own)} here and ${formIn(other)} there`;
  return bareText(own) === bareText(other)
    ? { status: 'tokenization', reason: `The tokenization differs: ${where}.` }
    : { status: 'text', reason: `The id is the same, but the text is not: ${where}.` };
}

function referenceTo({ sentence, number, line }: PlacedSentence): SentenceReference {
  const sentId = metadata(sentence, 'sent_id') ?? null;
  return { sentence: number, line: line + 1, sentId, text: sentenceText(sentence) };
}

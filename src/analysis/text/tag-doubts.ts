import type { RankedTag } from '../../model/tag-beliefs';
import { describeProbability } from '../findings';
import type { Subject } from '../subject';

/** How a sentence's parts of speech fare under a tagger that is shown none of them. */
export interface TagJudgement {
  /** Words that have a UPOS. */
  readonly tagged: number;
  /** Those where the tagger prefers another. */
  readonly errors: number;
  readonly doubts: readonly TagDoubt[];
}

export interface TagDoubt {
  readonly word: number;
  /** Counted from 0 at the sentence's first line. */
  readonly line: number;
  readonly form: string;
  readonly upos: string;
  /** −ln p(upos). */
  readonly surprise: number;
  readonly rival: RankedTag;
  /** True when the model was trained on this sentence. */
  readonly seen: boolean;
}

export function judgeTags({ sentence, tagger, seen }: Subject): TagJudgement | undefined {
  const tagged = sentence.words.filter(({ upos }) => upos !== '_').length;
  const beliefs = tagged > 0 ? tagger?.blindTags() : undefined;
  if (!beliefs) return undefined;
  let errors = 0;
  const doubts = sentence.words.flatMap(({ line, form, upos }, index): TagDoubt | [] => {
    const [rival] = beliefs[index].upos(1);
    if (upos === '_' || rival?.tag === upos) return [];
    errors++;
    const surprise = beliefs[index].surprise(upos);
    return surprise === undefined
      ? []
      : { word: index + 1, line, form, upos, surprise, rival, seen };
  });
  return { tagged, errors, doubts };
}

/** The summed −ln p of the annotated parts of speech, at each temperature. The analyzer must ignore them. */
export function tagLosses(
  { sentence, tagger }: Subject,
  temperatures: readonly number[],
): number[] {
  return temperatures.map((temperature) =>
    (tagger?.tags(temperature) ?? []).reduce(
      (loss, beliefs, index) => loss + (beliefs.surprise(sentence.words[index].upos) ?? 0),
      0,
    ),
  );
}

export function describeTagDoubt({ form, upos, surprise, rival, seen }: TagDoubt): string {
  const own = `‘${form}’ is ${upos} (${describeProbability(Math.exp(-surprise))})`;
  const other = `${rival.tag} is likelier (${describeProbability(rival.probability)})`;
  return `${own}; ${other}${seen ? '. The model was trained on this sentence' : ''}`;
}

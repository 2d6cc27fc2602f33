import { deflateSync, inflateSync } from 'fflate';
import * as v from 'valibot';
import { Classifier } from '../classifier';
import type { LetterVariants } from '../letter-variants';
import { storedJson, storedValues, jsonTensor, vector, type StoredTensors } from '../quantized';
import { FormIndex, type FormEntry } from './lexicon';
import { TagSet, type Tags } from './tag-set';

/** All that tags and lemmatizes one language, beside the network. It learns in seconds. */
export interface Morphology {
  readonly variants: LetterVariants;
  readonly tagSet: TagSet;
  readonly lexicon: FormIndex;
  readonly classifier: Classifier;
}

/** In columns, which compress better than rows. A lemma is `ending` in place of the form's last `cut` letters. */
const Tables = v.object({
  unit: v.number(),
  tags: v.array(v.tuple([v.string(), v.string(), v.string()])),
  forms: v.array(v.string()),
  tagNumbers: v.array(v.number()),
  counts: v.array(v.number()),
  lemmas: v.array(v.tuple([v.number(), v.string()])),
});

export function morphologyTensors({ tagSet, lexicon, classifier }: Morphology): StoredTensors {
  const numbers = new Map(tagSet.all.map((tags, number) => [tagsKey(tags), number]));
  const { entries } = lexicon;
  const tables: v.InferOutput<typeof Tables> = {
    unit: classifier.unit,
    tags: tagSet.all.map(({ upos, xpos, feats }) => [upos, xpos, feats]),
    forms: entries.map(({ form }) => form),
    tagNumbers: entries.map((entry) => numbers.get(tagsKey(entry)) ?? 0),
    counts: entries.map(({ count }) => count),
    lemmas: entries.map(({ form, lemma }) => {
      let kept = 0;
      while (kept < form.length && form[kept] === lemma[kept]) kept++;
      return [form.length - kept, lemma.slice(kept)];
    }),
  };
  const weights = deflateSync(new Uint8Array(classifier.weights.buffer));
  return new Map([
    ['tables', jsonTensor(tables)],
    ['weights', vector(new Int8Array(weights))],
  ]);
}

/** @throws FormatError */
export function readMorphology(tensors: StoredTensors, variants: LetterVariants): Morphology {
  const { unit, forms, tagNumbers, counts, lemmas, ...tables } = storedJson(
    tensors,
    'tables',
    Tables,
  );
  const tags = tables.tags.map(([upos, xpos, feats]) => ({ upos, xpos, feats }));
  const entries = forms.map((form, index): FormEntry => {
    const [cut, ending] = lemmas[index];
    const { upos, xpos, feats } = tags[tagNumbers[index]];
    const lemma = form.slice(0, form.length - cut) + ending;
    return { form, lemma, upos, xpos, feats, count: counts[index] };
  });
  const weights = inflateSync(new Uint8Array(storedValues(tensors, 'weights')));
  return {
    variants,
    tagSet: new TagSet(tags),
    lexicon: new FormIndex(entries),
    classifier: new Classifier(new Int8Array(weights), unit),
  };
}

export function tagsKey({ upos, xpos, feats }: Tags): string {
  return `${upos}\t${xpos}\t${feats}`;
}

import type { Factor } from '../classifier';
import { hashOf, joined } from '../hashing';
import { respelled, visible, type LetterVariants } from '../letter-variants';
import { capitalized } from '../text/letters';
import { applyRule, ruleBetween, type LemmaRule } from './lemma-rules';
import type { FormIndex } from './lexicon';
import type { Tags } from './tag-set';
import { countOf, evidence, forTask, inRoles, type SpelledWord } from './words';

// What the lemmatizer asks its classifier. Stored models depend on every detail of this file.

export interface LemmaCandidate {
  /** In lower case. */
  readonly lemma: string;
  readonly rule: LemmaRule;
}

/** The factors score the candidates, and after them one more: that the lemma is none of these. */
export function lemmaChoice(
  lexicon: FormIndex,
  word: SpelledWord,
  { upos, feats }: Omit<Tags, 'xpos'>,
): { candidates: LemmaCandidate[]; factors: Factor[] } {
  const { key, identity, endings, shape, leftOut } = word;
  const entries = word.entries.filter(({ lemma }) => lemma !== '');
  const rules = new Map<string, LemmaRule>();
  for (const { lemma, rule, tags } of lexicon.derivations(key))
    if (tags?.has(upos) !== false && !rules.has(lemma)) rules.set(lemma, rule);
  for (const { lemma } of entries) if (!rules.has(lemma)) rules.set(lemma, ruleBetween(key, lemma));
  const candidates = [...rules].map(([lemma, rule]) => ({ lemma, rule }));

  const sameUpos = entries.filter((entry) => entry.upos === upos);
  const sameTags = sameUpos.filter((entry) => entry.feats === feats);
  const closest = [sameTags, sameUpos, entries].findIndex(({ length }) => length > 0);
  const witnesses = [sameTags, sameUpos, entries][closest] ?? [];
  const seenWithForm = (lemma: string): number =>
    joined(
      closest,
      evidence(countOf(witnesses.filter((entry) => entry.lemma === lemma)), countOf(witnesses)),
    );
  const seenElsewhere = ({ lemma }: LemmaCandidate): number => {
    const forms = lexicon.formsOf(lemma, leftOut).filter(({ form }) => form !== key);
    const alike = forms.filter((entry) => entry.upos === upos).length;
    const isWord = lemma !== key && lexicon.entriesOf(lemma).length > 0;
    const kind = alike > 0 ? 2 + Math.min(alike, 3) : forms.length > 0 ? 2 : Number(isWord);
    return joined(kind, Math.min(lemma.length, 4));
  };

  const tag = hashOf('U', upos);
  const tags = hashOf('F', upos + feats);
  const options = [...candidates.map(({ rule }) => hashOf('r', rule.join('\t'))), 0];
  const features = inRoles('lemma', [
    ...[
      0,
      tag,
      tags,
      joined(identity, tags),
      joined(shape, tag),
      joined(Math.min(key.length, 8), tag),
    ],
    ...endings.slice(0, 5).map((ending) => joined(ending, tag)),
    ...endings.slice(0, 4).map((ending) => joined(ending, tags)),
    ...[2, 3].map((length) => hashOf('p', key.slice(0, length))),
  ]);
  const alone = (task: string, values: number[], ofNone: number): Factor => ({
    features: [],
    options,
    own: forTask(task, [...values, ofNone]),
  });
  const lemmaEnding = (length: number): number[] =>
    candidates.map(({ lemma }) => joined(tag, hashOf('l', lemma.slice(-length))));
  return {
    candidates,
    factors: [
      { features, options },
      alone(
        'seen lemma',
        candidates.map(({ lemma }) => seenWithForm(lemma)),
        closest,
      ),
      alone('known lemma', candidates.map(seenElsewhere), 0),
      alone('lemma ending', lemmaEnding(3), 0),
    ],
  };
}

/** In lower case, as the form is written, with a capital, and in the usual letters. Some may be equal. */
export function spellingsOf(
  { form }: SpelledWord,
  { lemma, rule }: LemmaCandidate,
  variants: LetterVariants,
): string[] {
  const written = applyRule(rule, visible(form, variants));
  const lower = respelled(written, variants) === written ? lemma : written.toLowerCase();
  return [lower, written, capitalized(lower), lemma];
}

/** Among `spellingsOf`. */
export function spellingFactors(
  { form, identity, shape }: SpelledWord,
  { upos, feats }: Omit<Tags, 'xpos'>,
  isFirst: boolean,
): Factor[] {
  const tag = hashOf('U', upos);
  const kind = joined(tag, shape);
  const values = [
    ...[tag, kind, joined(kind, hashOf('F', feats)), joined(kind, Number(isFirst))],
    ...[joined(tag, identity), identity && joined(tag, hashOf('w', form))],
  ];
  return [{ features: inRoles('spelling', values), options: [0, 1, 2, 3] }];
}

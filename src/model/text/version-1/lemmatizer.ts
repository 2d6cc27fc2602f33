import type { HashedQuestion } from '../../classifier';
import { hashOf, joined } from '../../hashing';
import { applyRule, foldCase, UNCHANGED, type LemmaRule } from '../../morphology/lemma-rules';
import { capitalized, shapeOf, tidied } from '../letters';
import { keyOf, sharedAndOwn } from '../questions';
import type { TaggedWord } from './tagger';
import type { FirstTextTools } from './text-tools';

/** No rule is looked for that takes off more than this. */
const LONGEST_ENDING = 40;

/** @param words Of one sentence. */
export function lemmatize(
  tools: FirstTextTools,
  words: readonly TaggedWord[],
  variety: number,
): string[] {
  return words.map((_, index) => lemmaOf(tools, words, index, variety));
}

/** Chooses among the rules that fit the word, and then among the ways to capitalise the result. */
function lemmaOf(
  tools: FirstTextTools,
  words: readonly TaggedWord[],
  index: number,
  variety: number,
): string {
  const { form } = words[index];
  const { rules, question } = ruleQuestion(tools, words, index, variety);
  const rule = rules[tools.lemmatizer.choose(question)];
  const spellings = spellingsOf(rule, form);
  if (new Set(spellings).size === 1) return tidied(spellings[0]) || form;
  return (
    tidied(spellings[tools.lemmatizer.choose(caseQuestion(words, index, spellings, variety))]) ||
    form
  );
}

function ruleQuestion(
  { lemmaRules }: FirstTextTools,
  words: readonly TaggedWord[],
  index: number,
  variety: number,
): { rules: LemmaRule[]; question: HashedQuestion } {
  const { upos, feats } = words[index];
  const form = foldCase(words[index].form);
  const byLemma = new Map([[form, UNCHANGED]]);
  for (let length = 0; length <= Math.min(form.length, LONGEST_ENDING); length++) {
    for (const rule of lemmaRules.get(keyOf(variety, upos, form.slice(form.length - length))) ??
      []) {
      const lemma = applyRule(rule, form);
      const fits = form.startsWith(rule[0]) && rule[0].length + length <= form.length;
      if (fits && !byLemma.has(lemma)) byLemma.set(lemma, rule);
    }
  }

  const tag = hashOf('U', upos);
  const tags = hashOf('F', upos + feats);
  const endings = [1, 2, 3, 4, 5].map((length) => hashOf('s', form.slice(-length)));
  const values = [
    ...[
      tag,
      tags,
      hashOf('w', form),
      joined(hashOf('w', form), tags),
      hashOf('k', shapeOf(words[index].form)),
    ],
    ...endings.map((ending) => joined(ending, tag)),
    ...endings.slice(0, 4).map((ending) => joined(ending, tags)),
    ...[2, 4].map((length) => hashOf('p', form.slice(0, length))),
    joined(Math.min(form.length, 8), tags),
    joined(hashOf('w', form), hashOf('U', words[index + 1]?.upos ?? '')),
  ];
  const rules = [...byLemma.values()];
  return {
    rules,
    question: {
      features: values.map((value, role) => joined(joined(variety, role), value)),
      options: rules.map((rule) => hashOf('r', rule.join('\t'))),
      own: [...byLemma.keys()].map((lemma) => joined(joined(variety, tag), hashOf('l', lemma))),
    },
  };
}

/** In lower case, as the form is written, and with a capital. */
function spellingsOf(rule: LemmaRule, form: string): string[] {
  const lower = applyRule(rule, foldCase(form));
  return [lower, applyRule(rule, form), capitalized(lower)];
}

function caseQuestion(
  words: readonly TaggedWord[],
  index: number,
  spellings: readonly string[],
  variety: number,
): HashedQuestion {
  const { form, upos, feats } = words[index];
  const shape = shapeOf(form);
  const contexts = [
    upos,
    upos + shape,
    upos + shape + feats,
    upos + shape + String(index === 0),
    upos + shape + (words[index + 1]?.upos ?? ''),
    upos + spellings[0],
    upos + form,
  ];
  return {
    features: sharedAndOwn(
      'case',
      variety,
      contexts.map((context) => hashOf('w', context)),
    ),
    options: [0, 1, 2],
  };
}

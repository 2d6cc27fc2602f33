import { cachedByIdentity } from '../identity-cache';
import { attribute, universalPart, wordRange, type Row } from '../sentence';
import { UNIVERSAL_TAGS } from '../vocabulary';
import { cachedByCell } from './cell-cache';
import { readDeps } from './deps';
import { readFeatures } from './features';
import { listChoices, quote, type Fault, type Report } from './report';

/** What a language has registered with UD. */
export interface LanguageRules {
  readonly code: string;
  readonly features: ReadonlyMap<string, FeatureRule>;
  readonly relations: ReadonlySet<string>;
  readonly enhancedRelations: ReadonlySet<string>;
  readonly auxiliaries: ReadonlySet<string>;
  readonly copulas: ReadonlySet<string>;
  /** Each matches a whole FORM or LEMMA that may have a space in it. */
  readonly wordsWithSpaces: readonly RegExp[];
  /** One more pattern for such words, which JavaScript cannot run. */
  readonly unusablePattern?: string;
}

export interface FeatureRule {
  readonly isPermitted: boolean;
  readonly values: ReadonlySet<string>;
  readonly valuesByTag: ReadonlyMap<string, ReadonlySet<string>>;
}

/** The rules of a language, by its ISO code as UD uses it. */
export type LanguageData = ReadonlyMap<string, LanguageRules>;

/** `en` for `en_ewt-ud-dev.conllu`, in any folder. */
export function languageOfFile(path: string): string | undefined {
  return /(?:^|[\\/])([a-z]{2,3})_[^\\/]*$/.exec(path)?.[1];
}

/** Levels 4 and 5: labels and lemmas against the lists of the treebank's language. */
export function checkLanguage(report: Report, language: LanguageRules, data: LanguageData): void {
  const tagsFor = tagsByFeats(language);
  let misspelledUpTo = 0;
  for (const row of report.sentence.rows) {
    const isMisspelled = attribute(row.feats, 'Typo') === 'Yes';
    if (row.kind === 'multiword') {
      if (isMisspelled) misspelledUpTo = wordRange(row)[1];
      continue;
    }
    if (isMisspelled && row.kind === 'word' && Number(row.id) <= misspelledUpTo) {
      const message = 'Keep Typo=Yes on the multiword token or on this word, not on both.';
      report.cell('mwt-typo-repeated-at-word', row, 'feats', message);
    }
    // In code-switched text a word names its own language, which then rules its morphology.
    const ownCode = attribute(row.misc, 'Lang');
    const own = ownCode ? (data.get(ownCode) ?? unregisteredLanguage(ownCode)) : language;
    checkSpaces(report, row, own);
    if (own !== language || !(row.feats === '_' || tagsFor(row.feats).includes(row.upos)))
      checkFeatures(report, row, language, own);
    checkRelationLabels(report, row, language, own);
    checkAuxiliary(report, row, own);
  }
}

/** It permits nothing. Results are cached by the identity of the rules, so a code keeps its own. */
export const unregisteredLanguage = cachedByCell((code): LanguageRules => {
  const none = new Set<string>();
  return {
    code,
    features: new Map(),
    relations: none,
    enhancedRelations: none,
    auxiliaries: none,
    copulas: none,
    wordsWithSpaces: [],
  };
});

const SPACE = /\p{White_Space}/u;

function checkSpaces(report: Report, row: Row, rules: LanguageRules): void {
  const { code, wordsWithSpaces, unusablePattern } = rules;
  if (!SPACE.test(row.form) && !SPACE.test(row.lemma)) return;
  for (const column of ['form', 'lemma'] as const) {
    if (!SPACE.test(row[column])) continue;
    const cell = row[column].replaceAll('\u00A0', ' ');
    if (wordsWithSpaces.some((pattern) => pattern.test(cell))) continue;
    const doubt = unusablePattern
      ? ` It may fit the pattern ${quote(unusablePattern)}, which only the official validator can run.`
      : '';
    const message = `Split ${quote(cell)}, or register it for ‘${code}’ as a word with a space.${doubt}`;
    report.cell('invalid-word-with-space', row, column, message);
  }
}

/** The tags on which a language allows a whole FEATS cell, so that most words cost one lookup. */
const tagsByFeats = cachedByIdentity((language: LanguageRules) =>
  cachedByCell((feats) =>
    [...UNIVERSAL_TAGS.keys()].filter((tag) =>
      readFeatures(feats).features.every((feature) =>
        feature.values.every((value) => !featureFault(feature.name, value, tag, language)),
      ),
    ),
  ),
);

function checkFeatures(
  report: Report,
  row: Row,
  language: LanguageRules,
  own: LanguageRules,
): void {
  for (const { name, values, part } of readFeatures(row.feats).features) {
    // Foreign says how the word relates to the treebank's language.
    const rules = name === 'Foreign' ? language : own;
    // A word that is not tagged yet is reported as that. An empty node may stay so.
    const tag = row.upos === '_' && row.kind === 'word' ? undefined : row.upos;
    const faults = values.flatMap((value) => featureFault(name, value, tag, rules) ?? []);
    for (const [message, code] of new Map(faults.map(({ message, code }) => [message, code])))
      report.cell(code, row, 'feats', message, part);
  }
}

function featureFault(
  name: string,
  value: string,
  tag: string | undefined,
  { code, features }: LanguageRules,
): Fault | undefined {
  const rule = features.get(name);
  if (!rule) return unregistered('feature-unknown', `${name} is not a documented feature`, code);
  if (!rule.isPermitted)
    return unregistered('feature-not-permitted', `${name} is not in use`, code);

  if (!rule.values.has(value))
    return unregistered('feature-value-unknown', `${name}=${value} is not documented`, code);
  if (tag === undefined) return undefined;
  const permitted = rule.valuesByTag.get(tag);
  if (!permitted)
    return unregistered('feature-upos-not-permitted', `${name} is not in use on ${tag}`, code);
  if (permitted.has(value)) return undefined;
  const finding = `${name}=${value} is not in use on ${tag}`;
  return unregistered('feature-value-upos-not-permitted', finding, code);
}

function unregistered(code: Fault['code'], finding: string, language: string): Fault {
  return { code, message: `${finding} for ‘${language}’. Correct it, or register it.` };
}

function checkRelationLabels(
  report: Report,
  row: Row,
  language: LanguageRules,
  own: LanguageRules,
): void {
  const { deprel, deps } = row;
  // Another language's subtypes hold only between two of its words.
  const isOwn = (head: string): boolean =>
    attribute(report.sentence.rows.find(({ id }) => id === head)?.misc ?? '_', 'Lang') === own.code;
  const isRegistered =
    language.relations.has(deprel) || (own.relations.has(deprel) && isOwn(row.head));
  if (deprel !== '_' && !isRegistered) {
    const finding = `The relation ${quote(deprel)} is not registered`;
    report.faults(row, 'deprel', [unregistered('unknown-deprel', finding, language.code)]);
  }
  // Most cells hold one registered edge, and need not be taken apart.
  if (language.enhancedRelations.has(deps.slice(deps.indexOf(':') + 1))) return;
  for (const { head, label, part } of readDeps(deps).edges) {
    if (language.enhancedRelations.has(label) || (own.enhancedRelations.has(label) && isOwn(head)))
      continue;
    const finding = `The enhanced relation ${quote(label)} is not registered`;
    report.faults(row, 'deps', [
      { ...unregistered('unknown-edeprel', finding, language.code), part },
    ]);
  }
}

function checkAuxiliary(
  report: Report,
  row: Row,
  { code, auxiliaries, copulas }: LanguageRules,
): void {
  const { lemma } = row;
  if (lemma === '_') return;
  if (row.upos === 'AUX' && !auxiliaries.has(lemma)) {
    const message = `${quote(lemma)} is not a registered auxiliary for ‘${code}’. Correct the lemma or the tag, or register it.`;
    report.cell('aux-lemma', row, 'lemma', message);
  }
  if (universalPart(row.deprel) === 'cop' && !copulas.has(lemma)) {
    const known = copulas.size > 0 ? `only ${listChoices([...copulas].map(quote))}` : 'none';
    const message = `${quote(lemma)} is not a copula: ‘${code}’ registers ${known}. Correct the lemma or the relation.`;
    report.cell('cop-lemma', row, 'lemma', message);
  }
}

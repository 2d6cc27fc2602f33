import { attribute, universalPart, wordRange, type Row } from '../sentence';
import { readDeps } from './enhanced-graph';
import { readFeatures, type Feature } from './features';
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
    const own = data.get(attribute(row.misc, 'Lang') ?? '') ?? language;
    checkSpaces(report, row, own);
    for (const feature of readFeatures(row.feats).features) {
      // Foreign says how the word relates to the treebank's language.
      const fault = featureFault(feature, row.upos, feature.name === 'Foreign' ? language : own);
      if (fault) report.cell(fault.code, row, 'feats', fault.message, feature.part);
    }
    checkRelationLabels(report, row, language, own);
    checkAuxiliary(report, row, own);
  }
}

function checkSpaces(report: Report, row: Row, { code, wordsWithSpaces }: LanguageRules): void {
  for (const column of ['form', 'lemma'] as const) {
    if (!/\s/.test(row[column])) continue;
    const cell = row[column].replaceAll('\u00A0', ' ');
    if (wordsWithSpaces.some((pattern) => pattern.test(cell))) continue;
    const message = `Split ${quote(cell)}, or register it for ‘${code}’ as a word with a space.`;
    report.cell('invalid-word-with-space', row, column, message);
  }
}

function featureFault(
  { name, values }: Feature,
  tag: string,
  { code, features }: LanguageRules,
): Fault | undefined {
  const rule = features.get(name);
  const advice = `for ‘${code}’. Correct it, or register it.`;
  if (!rule)
    return { code: 'feature-unknown', message: `${name} is not a documented feature ${advice}` };
  if (!rule.isPermitted)
    return { code: 'feature-not-permitted', message: `${name} is not in use ${advice}` };

  const unknown = values.find((value) => !rule.values.has(value));
  if (unknown !== undefined) {
    return {
      code: 'feature-value-unknown',
      message: `${name}=${unknown} is not documented ${advice}`,
    };
  }
  if (tag === '_') return undefined;
  const permitted = rule.valuesByTag.get(tag);
  if (!permitted) {
    return {
      code: 'feature-upos-not-permitted',
      message: `${name} is not in use on ${tag} ${advice}`,
    };
  }
  const unused = values.find((value) => !permitted.has(value));
  if (unused === undefined) return undefined;
  return {
    code: 'feature-value-upos-not-permitted',
    message: `${name}=${unused} is not in use on ${tag} ${advice}`,
  };
}

function checkRelationLabels(
  report: Report,
  row: Row,
  language: LanguageRules,
  own: LanguageRules,
): void {
  const advice = `is not registered for ‘${language.code}’. Correct it, or register it.`;
  if (row.deprel !== '_' && !language.relations.has(row.deprel) && !own.relations.has(row.deprel)) {
    report.cell('unknown-deprel', row, 'deprel', `The relation ${quote(row.deprel)} ${advice}`);
  }
  for (const { label, part } of readDeps(row.deps).edges) {
    if (language.enhancedRelations.has(label) || own.enhancedRelations.has(label)) continue;
    report.cell(
      'unknown-edeprel',
      row,
      'deps',
      `The enhanced relation ${quote(label)} ${advice}`,
      part,
    );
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

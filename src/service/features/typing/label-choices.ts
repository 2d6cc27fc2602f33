import { universalPart, type Span } from '../../../conllu/sentence';
import { readFeatures } from '../../../conllu/validation/features';
import type { LanguageRules } from '../../../conllu/validation/language';
import {
  guidelineUrl,
  UNIVERSAL_FEATURES,
  UNIVERSAL_RELATIONS,
  UNIVERSAL_TAGS,
} from '../../../conllu/vocabulary';
import type { Treebank } from '../../state/treebank';
import type { Cell } from './cell-at';
import type { CellChoice } from './choice';

// Each list has the treebank's own labels by frequency, then its language's, then the universal ones.

type Uses = Map<string, number>;

export function tagChoices(treebank: Treebank, cell: Cell): CellChoice[] {
  const used: Uses = new Map();
  for (const [tag, cells] of treebank.conventions.morphology.counts)
    for (const count of cells.values()) add(used, tag, count);
  if (cell.row?.kind === 'word') add(used, cell.text, -1);

  return inOrder(commonestFirst(used), UNIVERSAL_TAGS.keys()).map((tag) =>
    labelChoice('tag', tag, UNIVERSAL_TAGS.get(tag), used),
  );
}

export function relationChoices(
  { conventions: { usage } }: Treebank,
  cell: Cell,
  rules: LanguageRules | undefined,
): CellChoice[] {
  const used: Uses = new Map(usage.labels());
  // What is half typed has been counted too, at this length or at an earlier one.
  for (const [label, count] of used) {
    const isHalfTyped = cell.text.startsWith(label) || label.startsWith(cell.text);
    if (count === 1 && isHalfTyped && !isPlausible(label, cell.text)) used.delete(label);
  }
  const own = commonestFirst(used);
  const subtypes = own.filter((label) => label !== universalPart(label));
  return inOrder(subtypes, own, rules?.relations ?? [], UNIVERSAL_RELATIONS.keys()).map((label) =>
    labelChoice('relation', label, UNIVERSAL_RELATIONS.get(universalPart(label)), used),
  );
}

function isPlausible(label: string, typed: string): boolean {
  if (UNIVERSAL_RELATIONS.has(label)) return true;
  return (
    !typed.startsWith(label) && (typed === '' || UNIVERSAL_RELATIONS.has(universalPart(label)))
  );
}

/** A name with its `=`, or one value of the feature `name`. */
interface FeaturePart extends Span {
  readonly name?: string;
}

export function featurePartAt(cell: string, offset: number): FeaturePart {
  const before = cell.slice(0, offset);
  const featureStart = before.lastIndexOf('|') + 1;
  const equals = before.indexOf('=', featureStart);
  const reach = (pattern: RegExp): number =>
    offset + (pattern.exec(cell.slice(offset))?.[0].length ?? 0);
  if (equals < 0) return { start: featureStart, end: reach(/^[^|=]*=?/) };
  return {
    start: Math.max(equals, before.lastIndexOf(',')) + 1,
    end: reach(/^[^|,]*/),
    name: cell.slice(featureStart, equals),
  };
}

/** Those that the treebank has on this word's part of speech come first. */
export function featureChoices(
  treebank: Treebank,
  cell: Cell,
  { name, start, end }: FeaturePart,
  rules: LanguageRules | undefined,
): CellChoice[] {
  const tag = cell.neighbour('upos');
  const [used, usedWithTag]: Uses[] = [new Map(), new Map()];
  for (const [upos, cells] of treebank.conventions.morphology.counts) {
    for (const [feats, count] of cells) {
      const isThisCell = cell.row?.kind === 'word' && upos === tag && feats === cell.text;
      for (const label of labelsIn(feats, name)) {
        add(used, label, count - Number(isThisCell));
        if (upos === tag) add(usedWithTag, label, count - Number(isThisCell));
      }
    }
  }
  const own = inOrder(commonestFirst(usedWithTag), commonestFirst(used));

  if (name !== undefined) {
    const universal = UNIVERSAL_FEATURES.get(withoutLayer(name))?.values;
    const registered = rules?.features.get(name)?.valuesByTag.get(tag);
    return inOrder(own, registered ?? [], universal?.keys() ?? []).map((value) => ({
      ...labelChoice('feature', value, universal?.get(value), used),
      guideline: guidelineUrl('feature', name),
    }));
  }
  const rest = `${cell.text.slice(0, start)}|${cell.text.slice(end)}`;
  const present = new Set(rest.split('|').map((feature) => feature.split('=')[0]));
  const registered = [...(rules?.features ?? [])].flatMap(([feature, rule]) =>
    rule.isPermitted && rule.valuesByTag.has(tag) ? feature : [],
  );
  return inOrder(own, registered, UNIVERSAL_FEATURES.keys())
    .filter((feature) => !present.has(feature))
    .map((feature) => ({
      ...labelChoice('feature', feature, UNIVERSAL_FEATURES.get(withoutLayer(feature))?.name, used),
      text: `${feature}=`,
      kind: 'feature',
    }));
}

/** The names in a FEATS cell, or the values of one name. */
function labelsIn(feats: string, name: string | undefined): readonly string[] {
  return readFeatures(feats).features.flatMap((feature) =>
    name === undefined ? feature.name : feature.name === name ? feature.values : [],
  );
}

/** `Number` for `Number[psor]`. */
function withoutLayer(name: string): string {
  return name.split('[')[0];
}

function labelChoice(
  kind: Parameters<typeof guidelineUrl>[0],
  text: string,
  meaning: string | undefined,
  used: Uses,
): CellChoice {
  const count = used.get(text) ?? 0;
  return {
    text,
    description: [meaning, count > 0 && `${count.toLocaleString('en')}×`].filter(Boolean).join(' '),
    guideline: guidelineUrl(kind, text),
    kind: 'label',
  };
}

function add(counts: Uses, label: string, count: number): void {
  counts.set(label, (counts.get(label) ?? 0) + count);
}

function commonestFirst(counts: Uses): string[] {
  return [...counts]
    .filter(([label, count]) => count > 0 && label !== '_' && label !== '')
    .sort((a, b) => b[1] - a[1])
    .map(([label]) => label);
}

/** Each label once, where it first comes. */
function inOrder(...lists: Iterable<string>[]): string[] {
  return [...new Set(lists.flatMap((list) => [...list]))];
}

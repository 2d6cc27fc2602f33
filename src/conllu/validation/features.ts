import { splitSpans } from '../cells';
import type { Sentence, Span } from '../sentence';
import { cachedByCell } from './cell-cache';
import { quote, type Fault } from './report';

export interface Feature {
  readonly name: string;
  readonly values: readonly string[];
  /** Where it stands in its cell. */
  readonly part: Span;
}

interface FeaturesCell {
  /** Those that are well formed. */
  readonly features: readonly Feature[];
  readonly faults: readonly Fault[];
}

const FEATURE = /^([A-Z][A-Za-z0-9]*(?:\[[a-z0-9]+\])?)=([A-Z0-9][A-Za-z0-9,]*)$/;
const VALUE = /^[A-Z0-9]/;

/** Level 2: the form and order of FEATS. */
export const readFeatures = cachedByCell((cell): FeaturesCell => {
  const features: Feature[] = [];
  const faults: Fault[] = [];
  if (cell === '_' || cell === '') return { features, faults };

  const names = new Set<string>();
  for (const part of splitSpans(cell, '|')) {
    const text = cell.slice(part.start, part.end);
    const match = FEATURE.exec(text);
    if (!match) {
      const message = `Write ${quote(text)} as Name=Value, in ASCII letters and digits, each with a capital first.`;
      faults.push({ code: 'invalid-feature', message, part });
      continue;
    }
    const feature = { name: match[1], values: match[2].split(','), part };
    if (names.has(feature.name)) {
      const message = `Give ${feature.name} once. Several values are joined by commas.`;
      faults.push({ code: 'repeated-feature', message, part });
    }
    names.add(feature.name);
    features.push(feature);
    faults.push(...valueFaults(feature));
  }
  if (!isSorted(cell.split('|'))) {
    faults.push({
      code: 'unsorted-features',
      message: 'Sort the features alphabetically, ignoring case.',
    });
  }
  return { features, faults };
});

export function hasFeatures({ rows }: Sentence): boolean {
  return rows.some(
    ({ kind, feats }) =>
      feats !== '_' && kind !== 'multiword' && readFeatures(feats).features.length > 0,
  );
}

/** A FEATS cell with its features and their values in order, and none repeated. */
export function sortedFeats(features: readonly Feature[]): string {
  const sortedSet = (texts: readonly string[]): string[] =>
    [...new Set(texts)].sort(compareIgnoringCase);
  const items = features.map(({ name, values }) => `${name}=${sortedSet(values).join(',')}`);
  return sortedSet(items).join('|') || '_';
}

/** The order of features and of their values. */
export function compareIgnoringCase(first: string, second: string): number {
  const [a, b] = [first.toLowerCase(), second.toLowerCase()];
  return a < b ? -1 : a > b ? 1 : 0;
}

function valueFaults({ name, values, part }: Feature): Fault[] {
  const faults: Fault[] = [];
  if (!values.every((value) => VALUE.test(value))) {
    const message = `Start each value of ${name} with a capital or a digit.`;
    faults.push({ code: 'invalid-feature-value', message, part });
  }
  if (new Set(values).size < values.length) {
    faults.push({
      code: 'repeated-feature-value',
      message: `Give each value of ${name} once.`,
      part,
    });
  }
  if (!isSorted(values)) {
    const message = `Sort the values of ${name} alphabetically.`;
    faults.push({ code: 'unsorted-feature-values', message, part });
  }
  return faults;
}

function isSorted(items: readonly string[]): boolean {
  return items.every(
    (item, index) => index === 0 || compareIgnoringCase(items[index - 1], item) <= 0,
  );
}

import type { Column } from '../conllu/sentence';
import { featureChanges } from '../lexicon/feature-changes';
import type { Cells } from './finding';

/** "mark → advmod", "Case=Nom → Case=Gen, add Gender=Masc". Empty if the cells are as they were. */
export function describeCellChanges(before: Cells, after: Cells): string {
  return (Object.entries(after) as [Column, string][])
    .flatMap(([column, value]) => {
      const old = before[column] ?? '_';
      if (old === value) return [];
      if (column === 'feats') return describeFeatureChanges(old, value);
      return old === '_' ? `add ${value}` : value === '_' ? `remove ${old}` : `${old} → ${value}`;
    })
    .join(', ');
}

function describeFeatureChanges(before: string, after: string): string[] {
  const { missing, needless, wrong } = featureChanges(before, after);
  const changes = [
    wrong.map(([old, feature]) => `${old} → ${feature}`),
    missing.length > 0 ? `add ${missing.join('|')}` : [],
    needless.length > 0 ? `remove ${needless.join('|')}` : [],
  ].flat();
  return changes.length > 0 ? changes : ['reorder the features'];
}

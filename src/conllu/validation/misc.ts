import { splitSpans } from '../cells';
import { cachedByCell } from './cell-cache';
import { quote, type Fault } from './report';

/** The attributes that tools rely on, by their names in lower case. Each may stand only once. */
const STANDARD_ATTRIBUTES = new Map(
  ['SpaceAfter', 'Lang', 'Translit', 'LTranslit', 'Gloss', 'LId', 'LDeriv', 'Ref'].map((name) => [
    name.toLowerCase(),
    name,
  ]),
);

/** Level 2: the items of MISC. */
export const miscFaults = cachedByCell((cell): Fault[] => {
  const faults: Fault[] = [];
  if (cell === '') return faults;
  const seen = new Set<string>();
  for (const part of splitSpans(cell, '|')) {
    const add = (code: Fault['code'], message: string): void => {
      faults.push({ code, message, part });
    };
    const item = cell.slice(part.start, part.end);
    const [name] = item.split('=', 1);
    const value = item.slice(name.length + 1);
    const standard = STANDARD_ATTRIBUTES.get(name.toLowerCase());

    if (item === '') add('empty-misc', 'Remove the spare | from MISC.');
    else if (name === '') add('empty-misc-key', 'Write a name before this =.');
    else if (name !== name.trim() || value !== value.trim()) {
      add('misc-extra-space', `Remove the spaces around the name and value in ${quote(item)}.`);
    }
    if (standard && standard !== name)
      add('misc-attr-typo', `Write ${quote(name)} as ${standard}.`);
    if (standard === name && seen.has(name)) add('repeated-misc', `Give ${name} once.`);
    seen.add(name);

    if (item.includes('NoSpaceAfter=Yes')) add('nospaceafter-yes', 'Write SpaceAfter=No instead.');
    if (name === 'SpaceAfter' && value !== 'No') {
      add('spaceafter-value', 'SpaceAfter can only be No. Leave it out where a space follows.');
    }
  }
  return faults;
});

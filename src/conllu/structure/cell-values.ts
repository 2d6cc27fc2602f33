import { setCells } from '../edits';
import type { Row, Sentence } from '../sentence';
import { readFeatures, sortedFeats } from '../validation/features';
import { UNIVERSAL_TAGS } from '../vocabulary';
import { tokensOf, wordsOf, type Draft } from './draft';
import { respell } from './misc';
import { Refusal, type Restructured, type SetCell } from './operations';

/** Sets LEMMA, UPOS, XPOS or FEATS, which nothing else in the sentence depends on. */
export function setPlainCell(sentence: Sentence, { node, column, value }: SetCell): Restructured {
  const row = sentence.rows.find(({ id }) => id === node);
  const name = column.toUpperCase();
  if (!row) throw new Refusal(`The sentence has no line with the ID ${node}.`);
  if (!sentence.layout.includes(column)) throw new Refusal(`This file has no ${name} column.`);

  let cell = checkedCell(name, value) || '_';
  if (column === 'feats') cell = checkedFeatures(cell);
  if (column === 'upos') cell = checkedTag(sentence, row, cell);
  if (column === 'xpos' && /\s/.test(cell)) throw new Refusal('XPOS cannot have a space in it.');
  if (row.kind === 'multiword' && cell !== '_' && !(column === 'feats' && cell === 'Typo=Yes'))
    throw new Refusal(`A multiword token has no ${name}. Annotate its words instead.`);
  return {
    edits: setCells(sentence, row, { [column]: cell }),
    warnings: [],
    origins: [sentence.words.map((_, index) => ({ sentence, word: index + 1 }))],
  };
}

export function setForm(draft: Draft, { node, value }: SetCell): void {
  const lines = [...draft.nodes, ...tokensOf(wordsOf(draft))];
  const line = lines.find(({ origin }) => origin?.row.id === node);
  if (!line) throw new Refusal(`The sentence has no line with the ID ${node}.`);
  respell(draft, line, 'kind' in line ? checkedForm(value) : checkedMultiwordForm(value));
}

export function checkedForm(value: string): string {
  const form = checkedCell('FORM', value);
  if (form === '') throw new Refusal('A form cannot be empty.');
  return form;
}

export function checkedMultiwordForm(value: string): string {
  const form = checkedForm(value);
  if (/\p{White_Space}/u.test(form))
    throw new Refusal(`A multiword token has no space in it, but ‘${form}’ has one.`);
  return form;
}

function checkedCell(name: string, value: string): string {
  if (/[\p{Cc}\u2028\u2029]/u.test(value))
    throw new Refusal(`${name} cannot hold a tab, a line break or another control character.`);
  return value
    .trim()
    .replace(/\p{White_Space}{2,}/gu, ' ')
    .normalize();
}

function checkedTag({ words }: Sentence, row: Row, tag: string): string {
  const followsUd = words.every(({ upos }) => upos === '_' || UNIVERSAL_TAGS.has(upos));
  if (UNIVERSAL_TAGS.has(tag.toUpperCase())) return followsUd ? tag.toUpperCase() : tag;
  if (tag === '_') {
    if (row.kind !== 'word' || words.every(({ head }) => head === '_')) return tag;
    throw new Refusal('A word of a parsed sentence needs a UPOS. X stands for any other.');
  }
  if (followsUd || /\s/.test(tag))
    throw new Refusal(`‘${tag}’ is not one of the 17 universal tags. Other tags go in XPOS.`);
  return tag;
}

/** Takes features in any order, with `|` or spaces between them. */
function checkedFeatures(cell: string): string {
  const items = cell.split(/[|\s]+/).filter((item) => item !== '' && item !== '_');
  const { features, faults } = readFeatures(items.join('|'));
  const malformed = faults.find(({ code }) => code.startsWith('invalid'));
  if (malformed) throw new Refusal(malformed.message);

  const sorted = sortedFeats(features);
  const [fault] = readFeatures(sorted).faults;
  if (fault) throw new Refusal(fault.message);
  return sorted;
}

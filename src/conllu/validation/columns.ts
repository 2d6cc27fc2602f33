import { universalPart, type Column, type Row } from '../sentence';
import { UNIVERSAL_RELATIONS, UNIVERSAL_TAGS } from '../vocabulary';
import { cachedByCell } from './cell-cache';
import type { Code } from './codes';
import { readFeatures } from './features';
import { miscFaults } from './misc';
import { quote, type Fault, type Report } from './report';

const BLANK_IN_MULTIWORD: Column[] = ['lemma', 'upos', 'xpos', 'feats', 'head', 'deprel', 'deps'];
const BLANK_IN_EMPTY_NODE: Column[] = ['head', 'deprel'];

/** The labels that version 2 of UD renamed. */
export const RENAMED_RELATIONS: ReadonlyMap<string, string> = new Map([
  ['auxpass', 'aux:pass'],
  ['csubjpass', 'csubj:pass'],
  ['dobj', 'obj'],
  ['foreign', 'flat:foreign'],
  ['mwe', 'fixed'],
  ['name', 'flat'],
  ['neg', 'advmod'],
  ['nsubjpass', 'nsubj:pass'],
  ['remnant', 'orphan'],
]);

/** Level 2: what can be told from each cell alone. Gives the universal relation of each word. */
export function checkColumns(report: Report, isParsed: boolean): string[] {
  const relations: string[] = [];
  for (const row of report.sentence.rows) {
    if (!isPlainMisc(row.misc)) report.faults(row, 'misc', miscFaults(row.misc));
    if (row.kind === 'multiword') {
      checkBlank(
        report,
        row,
        'mwt-nonempty-field',
        BLANK_IN_MULTIWORD,
        'Annotate the words of a multiword token instead.',
      );
      continue;
    }
    if (row.upos !== '_' && !UNIVERSAL_TAGS.has(row.upos)) {
      report.cell('unknown-upos', row, 'upos', unknownTagMessage(row.upos));
    }
    if (row.feats !== '_') report.faults(row, 'feats', readFeatures(row.feats).faults);
    if (row.kind === 'empty') {
      checkBlank(
        report,
        row,
        'empty-node-nonempty-field',
        BLANK_IN_EMPTY_NODE,
        'An empty node is attached in DEPS only.',
      );
    } else {
      const { relation, faults } = readRelation(row.deprel);
      report.faults(row, 'deprel', faults);
      relations.push(relation);
    }
  }
  if (isParsed && report.sentence.words.some(isUnfilled)) checkUnfilled(report);
  return relations;
}

/** Nearly every MISC cell is one of these two, and comparing costs less than a lookup. */
function isPlainMisc(misc: string): boolean {
  return misc === '_' || misc === 'SpaceAfter=No';
}

function checkBlank(report: Report, row: Row, code: Code, columns: Column[], reason: string): void {
  for (const column of columns) {
    // A misspelling may belong to the token as a whole.
    if (row[column] === '_' || (column === 'feats' && row.feats === 'Typo=Yes')) continue;
    report.cell(code, row, column, `Write _ in ${column.toUpperCase()}. ${reason}`);
  }
}

function isUnfilled({ upos, head, deprel }: Row): boolean {
  return upos === '_' || head === '_' || deprel === '_';
}

/** Work in progress gets one problem for each column, not one for each word. */
function checkUnfilled(report: Report): void {
  const { words } = report.sentence;
  const check = (code: Code, column: Column, unfilled: Row[]): void => {
    if (unfilled.length === 0) return;
    const others =
      unfilled.length > 1 ? `, and of ${unfilled.length - 1} more in this sentence` : '';
    const message = `Fill in the ${column.toUpperCase()} of ${quote(unfilled[0].form)}${others}.`;
    report.cell(code, unfilled[0], column, message);
  };
  check(
    'unknown-upos',
    'upos',
    words.filter(({ upos }) => upos === '_'),
  );
  check(
    'invalid-head',
    'head',
    words.filter(({ head }) => head === '_'),
  );
  check(
    'invalid-deprel',
    'deprel',
    words.filter(({ head, deprel }) => deprel === '_' && head !== '_'),
  );
}

export function unknownTagMessage(tag: string): string {
  const meant = tag === 'CONJ' ? 'CCONJ' : tag.trim().toUpperCase();
  const advice = UNIVERSAL_TAGS.has(meant)
    ? `Write ${meant}.`
    : 'Choose one of the 17; other tags go in XPOS.';
  return `${quote(tag)} is not a universal tag. ${advice}`;
}

/**
 * The universal part of a DEPREL, and what is wrong with the label. A known relation is given as the
 * vocabulary's own string, which the many tests of level 3 then compare by address.
 */
const readRelation = cachedByCell((deprel) => {
  const universal = universalPart(deprel);
  const relation =
    [...UNIVERSAL_RELATIONS.keys()].find((known) => known === universal) ?? universal;
  return { relation, faults: deprel === '_' ? [] : relationFaults(deprel) };
});

export function relationFaults(deprel: string): Fault[] {
  if (!/^[a-z]+(:[a-z]+)?$/.test(deprel)) {
    const message = `Write ${quote(deprel)} in the letters a to z, with at most one subtype, as in nsubj:pass.`;
    return [{ code: 'invalid-deprel', message }];
  }
  const universal = universalPart(deprel);
  if (UNIVERSAL_RELATIONS.has(universal)) return [];
  return [{ code: 'unknown-udeprel', message: unknownRelationMessage(universal) }];
}

export function unknownRelationMessage(relation: string): string {
  const renamed = RENAMED_RELATIONS.get(relation);
  const advice = renamed
    ? `Version 2 of UD has ${renamed} instead.`
    : 'Choose one of the 37, with a subtype after a colon if need be.';
  return `${quote(relation)} is not a universal relation. ${advice}`;
}

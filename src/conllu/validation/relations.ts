import { attribute, universalPart, type Row } from '../sentence';
import type { TreeNode } from './basic-tree';
import type { Code } from './codes';
import { listChoices, quote, type Report } from './report';

/** Level 3: what the guidelines say about each relation, its words and its direction. */
export function checkRelations(report: Report, nodes: readonly TreeNode[]): void {
  for (const node of nodes) {
    checkRoot(report, node);
    checkTag(report, node);
    checkFeatures(report, node);
    if (node.parent) checkAttachment(report, node, node.parent);
    if (node.children.length > 1) checkArguments(report, node);
  }
}

function checkRoot(report: Report, { word, parent, relation }: TreeNode): void {
  if (!parent && relation !== 'root' && relation !== '_') {
    report.cell(
      '0-is-not-root',
      word,
      'deprel',
      'Label the word whose HEAD is 0 as root, or give it another head.',
    );
  } else if (parent && relation === 'root') {
    report.cell(
      'root-is-not-0',
      word,
      'deprel',
      'Only the word whose HEAD is 0 is root. Change the head or the relation.',
    );
  }
}

interface TagRule {
  readonly code: Code;
  /** Named in the message. */
  readonly typical: readonly string[];
  readonly allowed: RegExp;
}

function tagRule(code: Code, typical: string, allowed: RegExp): TagRule {
  return { code, typical: typical.split(' '), allowed };
}

/**
 * The parts of speech that a dependent of each relation can have. Of an ExtPos with several values,
 * the official validator reads the whole for three relations, and only the start for the others.
 */
const TAG_RULES = new Map([
  ['advmod', tagRule('rel-upos-advmod', 'ADV', /^(?:ADJ|ADV|CCONJ|DET|PART|SYM)/)],
  ['aux', tagRule('rel-upos-aux', 'AUX', /^AUX/)],
  ['case', tagRule('rel-upos-case', 'ADP', /^(?!ADJ|AUX|DET|NUM|PRON|PROPN)/)],
  ['cc', tagRule('rel-upos-cc', 'CCONJ', /^(?!ADJ|AUX|DET|INTJ|NOUN|NUM|PRON|PROPN|VERB)/)],
  ['cop', tagRule('rel-upos-cop', 'AUX PRON DET', /^(?:AUX|DET|PRON|SYM)/)],
  ['det', tagRule('rel-upos-det', 'DET PRON', /^(?:DET|PRON)/)],
  ['expl', tagRule('rel-upos-expl', 'PRON', /^(?:DET|PART|PRON)$/)],
  ['mark', tagRule('rel-upos-mark', 'SCONJ ADP PART', /^(?!ADJ|AUX|DET|INTJ|NOUN|NUM|PRON|PROPN)/)],
  ['nummod', tagRule('rel-upos-nummod', 'NUM', /^(?:NOUN|NUM|SYM)$/)],
  ['punct', tagRule('rel-upos-punct', 'PUNCT', /^PUNCT$/)],
]);

/** Whether a word's relation admits its part of speech. */
export function allowsTag({ upos, feats, deprel }: Row): boolean {
  const [tag, relation] = [attribute(feats, 'ExtPos') ?? upos, universalPart(deprel)];
  return !isStrayPunctuation(tag, relation) && !brokenRule(tag, relation);
}

function brokenRule(tag: string, relation: string): TagRule | undefined {
  const rule = TAG_RULES.get(relation);
  return tag === '_' || rule?.allowed.test(tag) ? undefined : rule;
}

function isStrayPunctuation(tag: string, relation: string): boolean {
  return tag === 'PUNCT' && relation !== 'punct' && relation !== 'root' && relation !== '_';
}

function checkTag(report: Report, { word, relation, children }: TreeNode): void {
  // A fixed expression takes part in the sentence under its external part of speech.
  const tag = attribute(word.feats, 'ExtPos') ?? word.upos;
  const rule = brokenRule(tag, relation);
  const isFixed = children.some((child) => child.relation === 'fixed');
  if (rule) {
    const isSplitAdverb =
      relation === 'advmod' && children.some((child) => child.relation === 'goeswith');
    const advice = isFixed
      ? 'Give the fixed expression a fitting ExtPos.'
      : 'Change the tag or the relation.';
    const message = `${quote(word.form)} is ${tag}, but ${relation} takes ${listChoices(rule.typical)}. ${advice}`;
    if (!isSplitAdverb) report.cell(rule.code, word, 'deprel', message);
  }
  if (isStrayPunctuation(tag, relation)) {
    report.cell(
      'upos-rel-punct',
      word,
      'deprel',
      `${quote(word.form)} is PUNCT. Attach it as punct, or retag it, perhaps as SYM.`,
    );
  }
  if (tag === 'PROPN' && (relation === 'fixed' || isFixed)) {
    report.cell(
      'rel-upos-fixed',
      word,
      'deprel',
      'Join the words of a name by flat; fixed is for function words.',
    );
  }
}

function checkFeatures(report: Report, { word }: TreeNode): void {
  const { upos, feats, form } = word;
  if ((upos === 'PRON' || upos === 'DET') && !attribute(feats, 'PronType')) {
    report.cell(
      'pron-det-without-prontype',
      word,
      'feats',
      `Add a PronType to ${quote(form)}, as to every ${upos}.`,
    );
  }
  if (attribute(feats, 'VerbForm') === 'Fin' && !attribute(feats, 'Mood')) {
    report.cell(
      'verbform-fin-without-mood',
      word,
      'feats',
      `Add a Mood to the finite verb ${quote(form)}.`,
    );
  }
}

const HEAD_FIRST = new Map<string, Code>([
  ['appos', 'right-to-left-appos'],
  ['conj', 'right-to-left-conj'],
  ['fixed', 'right-to-left-fixed'],
  ['flat', 'right-to-left-flat'],
  ['goeswith', 'right-to-left-goeswith'],
]);
/** A noun with one of these relations is not a predicate, so what modifies it is no oblique. */
const NOMINAL_RELATIONS = new Set('nsubj obj iobj obl vocative dislocated expl nmod'.split(' '));
/** With one of these dependents it heads a clause all the same, as in a title. */
const SIGNS_OF_CLAUSE = new Set(['cop', 'nsubj', 'csubj']);
const NOMINAL_TAGS = new Set(['NOUN', 'PROPN', 'PRON']);
/** The relations that a word promoted in place of an elided predicate can have. */
const CLAUSAL_RELATIONS = new Set(
  'conj parataxis root csubj ccomp advcl acl reparandum'.split(' '),
);

function checkAttachment(report: Report, node: TreeNode, parent: TreeNode): void {
  const { word, relation } = node;
  const backwards = parent.position > node.position && HEAD_FIRST.get(relation);
  if (backwards) {
    const message = `${relation} goes from left to right. Make ${quote(word.form)} the head of ${quote(parent.word.form)}.`;
    report.clash(backwards, word, 'head', message, [parent]);
  }
  if (
    relation === 'obl' &&
    NOMINAL_RELATIONS.has(parent.relation) &&
    NOMINAL_TAGS.has(parent.word.upos) &&
    !parent.children.some((sibling) => SIGNS_OF_CLAUSE.has(sibling.relation))
  ) {
    const message = `${quote(parent.word.form)} is a nominal, not a predicate. Use nmod, or attach ${quote(word.form)} to the predicate.`;
    report.cell('obl-should-be-nmod', word, 'deprel', message);
  }
  if (relation === 'orphan' && !CLAUSAL_RELATIONS.has(parent.relation)) {
    const message = `An orphan's head stands in for a predicate, usually as conj, but ${quote(parent.word.form)} is ${parent.relation}. Check both relations.`;
    report.clash('orphan-parent', word, 'deprel', message, [parent]);
  }
  if (word.deprel === 'flat:foreign') {
    for (const { word: part } of [node, parent]) {
      if (part.upos === 'X' && part.feats === 'Foreign=Yes') continue;
      const message = `In a flat:foreign phrase, make ${quote(part.form)} X with Foreign=Yes alone; or use flat.`;
      report.cell('flat-foreign-upos-feats', part, part.upos === 'X' ? 'feats' : 'upos', message);
    }
  }
}

function checkArguments(report: Report, { word, children }: TreeNode): void {
  let subjects = 0;
  let objects = 0;
  for (const child of children) {
    if (isInnerSubject(child)) subjects++;
    if (isObject(child)) objects++;
  }
  if (subjects > 1) {
    const message = `${quote(word.form)} has ${subjects} subjects: ${listForms(children.filter(isInnerSubject))}. Keep one; the subject of a clause that is a predicate takes :outer.`;
    report.clash('too-many-subjects', word, 'form', message, children.filter(isInnerSubject));
  }
  if (objects > 1) {
    const message = `${quote(word.form)} has ${objects} objects: ${listForms(children.filter(isObject))}. Keep one; another may be iobj, obl or xcomp.`;
    report.clash('too-many-objects', word, 'form', message, children.filter(isObject));
  }
}

function listForms(nodes: readonly TreeNode[]): string {
  return nodes
    .slice(0, 4)
    .map(({ word }) => quote(word.form))
    .join(', ');
}

function isObject({ relation }: TreeNode): boolean {
  return relation === 'obj';
}

function isInnerSubject({ word, relation }: TreeNode): boolean {
  if (relation !== 'nsubj' && relation !== 'csubj') return false;
  // A treebank that avoids the subtype says the same in MISC.
  return !word.deprel.endsWith(':outer') && attribute(word.misc, 'Subject') !== 'Outer';
}

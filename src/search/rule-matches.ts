import type { Row, Sentence } from '../conllu/sentence';
import { firstRowOf, rowOf } from './hits';
import type { Match, Query } from './matches';
import type { Rule } from './request';

export const RULE_FILE_NAME = 'treebank-lens.rules';

export interface RuleMatch {
  readonly rule: Rule;
  /** Undefined where the rule names no word. */
  readonly row: Row | undefined;
  readonly message: string;
}

/** The parts of the message are its keys, so each match brings what is to be quoted. */
export function ruleQuery({ request, messageParts }: Rule): Query {
  return { requests: [request], keys: messageParts, absent: '_' };
}

/** A rule marks a word once, with the message of the first of `ruleQuery`'s matches that does. */
export function ruleMatches(
  sentence: Sentence,
  rule: Rule,
  matches: readonly Match[],
): RuleMatch[] {
  const byRow = new Map<Row | undefined, RuleMatch>();
  for (const match of matches) {
    const row = rowOf(sentence, match.nodes[rule.marked]) ?? firstRowOf(sentence, match);
    if (!byRow.has(row)) byRow.set(row, { rule, row, message: match.key.join('') });
  }
  return [...byRow.values()];
}

import { gapsBetween } from '../gaps';
import { hasSpaceAfter, itemsOf, metadata, wordRange, type Row, type Sentence } from '../sentence';
import { checkSentence } from '../validation/check-sentence';
import { readDeps } from '../validation/deps';
import {
  cutOffNodes,
  ROOT,
  tokensOf,
  wordsOf,
  type Draft,
  type Head,
  type Line,
  type Node,
} from './draft';
import { Refusal } from './operations';

/** With any of these, an ID does not say for certain which line it means. */
const UNSOUND = new Set(
  `invalid-word-id reversed-word-interval misplaced-word-interval word-interval-out
   overlapping-word-intervals misplaced-empty-node misplaced-comment head-self-loop non-tree
   unknown-head invalid-deps invalid-ehead unknown-ehead`.split(/\s+/),
);

/** @throws Refusal for a sentence that could not be renumbered safely. */
export function readDraft(sentence: Sentence): Draft {
  checkSound(sentence);
  const scope = new Map<string, Node>();
  const lineOf = (row: Row): Line => {
    const { form, lemma, upos, xpos, feats } = row;
    const misc = itemsOf(row.misc).map((text) => ({ text, scope }));
    const gap = hasSpaceAfter(row) ? ' ' : '';
    return { form, lemma, upos, xpos, feats, misc, gap, origin: { sentence, row, scope } };
  };

  const rows = new Map<Node, Row>();
  let token: { line: Line; last: number } | undefined;
  for (const row of sentence.rows) {
    const { kind, id, deprel } = row;
    if (kind === 'multiword') {
      token = { line: lineOf(row), last: wordRange(row)[1] };
      continue;
    }
    const node: Node = { ...lineOf(row), kind, head: null, deprel, edges: [] };
    if (kind === 'word' && token && Number(id) <= token.last) node.multiword = token.line;
    scope.set(id, node);
    rows.set(node, row);
  }
  for (const [node, row] of rows) {
    const headOf = (id: string): Head => {
      const head = id === '0' ? ROOT : scope.get(id);
      if (head) return head;
      throw new Refusal(
        `Mend the sentence first: ‘${row.form}’ has the head ‘${id}’, which is no ID in it.`,
      );
    };
    if (row.head !== '_') node.head = headOf(row.head);
    node.edges = readDeps(row.deps).edges.map(({ head, label }) => ({ head: headOf(head), label }));
  }

  const draft: Draft = {
    sources: [sentence],
    comments: sentence.comments.map((comment) => ({
      text: comment.text,
      origin: { sentence, comment },
    })),
    nodes: [...rows.keys()],
    textFollows: false,
    isConnected: false,
    warnings: [],
  };
  // The gaps come from the text where it agrees with the tokens, so that odd spaces survive.
  const tokens = tokensOf(wordsOf(draft));
  const forms = tokens.map(({ form }) => form);
  const gaps = gapsBetween(forms, metadata(sentence, 'text') ?? '');
  gaps?.forEach((gap, index) => (tokens[index].gap = gap));
  draft.textFollows = gaps !== undefined;
  draft.isConnected = cutOffNodes(draft).length === 0;
  return draft;
}

function checkSound(sentence: Sentence): void {
  const problem = sentence.intact
    ? checkSentence(sentence).problems.find(({ code }) => UNSOUND.has(code))
    : sentence.problems[0];
  if (problem) throw new Refusal(`Mend the sentence first. ${problem.message}`);
  if (sentence.words.length === 0) throw new Refusal('There are no words here.');
  if (!sentence.layout.includes('form')) throw new Refusal('This file has no FORM column.');
}

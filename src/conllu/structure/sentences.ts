import type { Sentence } from '../sentence';
import { findComment, keyOf, restatesText, setValue, valueOf } from './comments';
import {
  ancestorsOf,
  attach,
  fittestHead,
  named,
  ROOT,
  tokenOf,
  tokensOf,
  wordAt,
  wordsOf,
  type Draft,
  type DraftComment,
} from './draft';
import { continueExpressions, partExpressions } from './expressions';
import { nameOf, takeItems } from './misc';
import { checkWholeTokens } from './multiwords';
import { Refusal, type Neighbourhood } from './operations';
import { readDraft } from './read-draft';
import { leftOpen } from './spans';

/** Leaves the first half in `draft`, with the old comments, and gives the second. */
export function splitSentence(draft: Draft, before: number, { isIdTaken }: Neighbourhood): Draft {
  const word = wordAt(draft, before);
  if (before === 1) throw new Refusal(`The sentence starts at ‘${word.form}’ already.`);
  checkWholeTokens(draft, wordsOf(draft).slice(before - 1));

  const nodes = draft.nodes.splice(draft.nodes.indexOf(word));
  const second: Draft = { ...draft, nodes, comments: [], warnings: [] };
  const isSpaced = tokenOf(wordAt(draft, before - 1)).gap !== '';
  if (isSpaced && takeItems(tokenOf(word), ['NewPar']).length > 0)
    second.comments.push({ text: '# newpar' });
  second.comments.push(...draft.comments.flatMap((old) => commentsOfSecond(draft, old, isIdTaken)));
  if (findComment(draft, 'text') && !draft.textFollows) {
    draft.warnings.push('‘# text’ did not spell the tokens, and was written anew from them.');
    draft.textFollows = second.textFollows = true;
  }
  for (const name of leftOpen(draft.nodes))
    draft.warnings.push(`An ${name} span now crosses two sentences.`);
  partExpressions(draft, second);

  // Both are planned before either is carried out, since each looks at the whole old tree.
  for (const standAlone of [draft, second].map(planStandingAlone)) standAlone();
  return second;
}

/** The second root becomes `parataxis` of the first. */
export function joinSentences(draft: Draft, next: Sentence | undefined): void {
  if (!next) throw new Refusal('This is the last sentence of the file.');
  if (next.intact && next.words.length === 0)
    throw new Refusal('Comments without a sentence follow this one. Remove them first.');
  const second = readDraft(next);
  if (second.comments.some((comment) => /^newdoc\b/.test(keyOf(comment))))
    throw new Refusal('The next sentence starts a new document.');

  const root = draft.nodes.find(({ head }) => head === ROOT);
  if (root) {
    for (const node of second.nodes) {
      if (node.head === ROOT) {
        attach(node, root, 'parataxis');
        draft.warnings.push(`‘${node.form}’ is now parataxis of ‘${root.form}’.`);
      }
      node.edges = node.edges.map((edge) =>
        edge.head === ROOT ? { head: root, label: 'parataxis' } : edge,
      );
    }
  }
  joinComments(draft, second);
  continueExpressions(draft, second);
  draft.sources.push(next);
  draft.nodes.push(...second.nodes);
  draft.isConnected ||= second.isConnected;
}

/** Finds new heads, inside one half, for the words whose heads lie in the other. */
function planStandingAlone(half: Draft): () => void {
  const inside = new Set(half.nodes);
  const strays = half.nodes.filter(({ head }) => head && head !== ROOT && !inside.has(head));
  const ancestors = new Map(
    strays.map((word) => [word, ancestorsOf(word).find((above) => inside.has(above))]),
  );
  const tops = strays.filter((word) => !ancestors.get(word));
  const root = half.nodes.find(({ head }) => head === ROOT) ?? (tops[0] && fittestHead(tops));

  return () => {
    for (const word of strays) {
      if (word === root) attach(word, ROOT, 'root');
      else attach(word, ancestors.get(word) ?? root);
    }
    for (const node of half.nodes)
      node.edges = node.edges.filter(({ head }) => head === ROOT || inside.has(head));
    const moved = strays.filter((word) => word !== root);
    if (strays.includes(root)) half.warnings.push(`‘${root.form}’ is now a root.`);
    if (moved.length > 0) half.warnings.push(`Check the new head of ${named(moved)}.`);
  };
}

function commentsOfSecond(
  draft: Draft,
  comment: DraftComment,
  isIdTaken: Neighbourhood['isIdTaken'],
): DraftComment[] {
  const [key, value] = [keyOf(comment), valueOf(comment)];
  const copy = { text: comment.text };
  if (key === 'sent_id') {
    // What follows a slash names a language or a layer.
    const numbered = (part: number): string => value.replace(/(?=\/)|$/, `-${part}`);
    let part = 2;
    while (isIdTaken(numbered(part))) part++;
    setValue(copy, numbered(part));
  } else if (key === 'parallel_id' && !/part\d+$/.test(value)) {
    const stem = /\/alt\d+$/.test(value) ? value : `${value}/`;
    setValue(comment, `${stem}part1`);
    setValue(copy, `${stem}part2`);
  } else if (key !== 'text' && key !== 'source_sent_id') {
    if (key === 'parallel_id' || restatesText(comment))
      draft.warnings.push(`‘# ${key}’ stays with the first half.`);
    return [];
  }
  return [copy];
}

function joinComments(draft: Draft, second: Draft): void {
  const gap = tokensOf(wordsOf(draft)).at(-1)?.gap ?? ' ';
  const texts = [draft, second].flatMap((half) => (findComment(half, 'text') ? half : []));
  draft.textFollows = texts.every(({ textFollows }) => textFollows);

  const dropped: string[] = [];
  for (const comment of second.comments) {
    const key = keyOf(comment);
    const own = findComment(draft, key);
    if (/^newpar\b/.test(key)) {
      const token = tokenOf(wordAt(second, 1));
      if (!token.misc.some((item) => nameOf(item) === 'NewPar'))
        token.misc.push({ text: 'NewPar=Yes' });
      if (valueOf(comment)) dropped.push(comment.text);
    } else if (!own) {
      draft.comments.push(comment);
    } else if (key === 'text' || restatesText(comment)) {
      setValue(own, valueOf(own) + (key === 'text' ? gap : ' ') + valueOf(comment));
    } else if (own.text !== comment.text) {
      dropped.push(comment.text);
    }
  }
  if (dropped.length > 0)
    draft.warnings.push(`Removed ${named(dropped.map((form) => ({ form })))}.`);
}

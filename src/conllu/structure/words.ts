import { gapsBetween } from '../gaps';
import { checkedForm, checkedMultiwordForm } from './cell-values';
import {
  ancestorsOf,
  attach,
  fittestHead,
  isEnhanced,
  named,
  newLine,
  newNode,
  ROOT,
  spelling,
  tokenOf,
  tokensOf,
  wordAt,
  wordsIn,
  wordsOf,
  type Draft,
  type Node,
} from './draft';
import { absorbMisc, moveEnd, moveStart, respell, setGap, takeItems, warnOfLoss } from './misc';
import { checkWholeTokens, wordsOfToken } from './multiwords';
import { Refusal, type InsertWord, type MergeWords, type SplitWord } from './operations';
import { closeGap, openGap, PUNCTUATION } from './spacing';
import { setNodes } from './spans';

export function splitWord(draft: Draft, operation: SplitWord): void {
  const word = wordAt(draft, operation.word);
  const forms = operation.forms.map(checkedForm);
  const firstWord = forms.findIndex((form) => !PUNCTUATION.test(form));
  const { main = Math.max(firstWord, 0), multiword = false } = operation;
  if (forms.length < 2) throw new Refusal('Give at least two parts.');
  if (!forms[main]) throw new Refusal(`There are only ${forms.length} parts.`);

  const parts = forms.map((form, index) =>
    index === main ? word : newDependent(draft, form, word),
  );
  const [first, last] = [parts[0], parts[parts.length - 1]];
  const gaps = multiword ? undefined : gapsBetween(forms, word.form);
  if (!word.multiword && gaps) {
    moveStart(word, first);
    moveEnd(word, last);
    gaps.forEach((gap, index) => setGap(parts[index], gap));
  } else if (!word.multiword) {
    word.multiword = newLine(checkedMultiwordForm(word.form));
    moveStart(word, word.multiword);
    moveEnd(word, word.multiword);
  }
  for (const part of parts) part.multiword = word.multiword;
  reform(draft, word, forms[main]);
  const heirsOf = (node: Node): Node[] => (node === word ? parts : [node]);
  setNodes(draft, draft.nodes.flatMap(heirsOf), heirsOf);
}

/** The highest of the words keeps its annotation, and takes over the dependents of the others. */
export function mergeWords(draft: Draft, operation: MergeWords): void {
  const words = wordsIn(draft, operation);
  const tokens = tokensOf(words);
  const isPartOfToken = tokens.length === 1 && wordsOfToken(draft, tokens[0]).length > words.length;
  if (!isPartOfToken) checkWholeTokens(draft, words);
  const form = checkedForm(
    isPartOfToken ? words.map((word) => word.form).join('') : spelling(tokens),
  );

  const survivor = highest(words);
  const absorbed = words.filter((word) => word !== survivor);
  for (const word of absorbed) {
    word.mergedInto = survivor;
    remove(draft, word, survivor);
  }
  if (!isPartOfToken) {
    moveStart(tokens[0], survivor);
    moveEnd(tokens[tokens.length - 1], survivor);
    survivor.multiword = undefined;
  }
  for (const line of new Set([...absorbed, ...(isPartOfToken ? [] : tokens)]))
    if (line !== survivor) absorbMisc(draft, line, survivor);
  reform(draft, survivor, form);
}

export function insertWord(draft: Draft, { after, form }: InsertWord): void {
  const previous = after === 0 ? undefined : wordAt(draft, after);
  const next = wordsOf(draft).at(after);
  const word = newDependent(draft, checkedForm(form), previous ?? wordAt(draft, 1));
  if (previous?.multiword && previous.multiword === next?.multiword)
    word.multiword = next.multiword;
  else openGap(previous && tokenOf(previous), word, next && tokenOf(next));
  // Before the next word, so that empty nodes stay with the word that they follow.
  const place = next ? draft.nodes.indexOf(next) : draft.nodes.length;
  setNodes(draft, draft.nodes.toSpliced(place, 0, word));
}

/** Its dependents go to its head. Of a root's dependents, one becomes the root. */
export function deleteWord(draft: Draft, number: number): void {
  const word = wordAt(draft, number);
  const words = wordsOf(draft);
  if (words.length === 1) throw new Refusal(`‘${word.form}’ is the only word of its sentence.`);

  if (word.multiword) leaveMultiword(draft, word);
  else {
    const tokens = tokensOf(words);
    const index = tokens.indexOf(word);
    closeGap(tokens[index - 1], word, tokens[index + 1]);
  }

  const dependents = words.filter(({ head }) => head === word);
  const heir =
    word.head !== ROOT ? word.head : dependents.length > 0 ? fittestHead(dependents) : null;
  if (heir && word.head === ROOT) {
    attach(heir, ROOT, word.deprel);
    draft.warnings.push(`‘${heir.form}’ is now the root.`);
  } else if (dependents.length > 0) {
    const fate = heir ? `Attached to ‘${heir.form}’` : 'Left without a head';
    draft.warnings.push(`${fate}: ${named(dependents)}.`);
  }
  remove(draft, word, heir);
  // These start spans without brackets, or are pointed at, so other words are affected.
  warnOfLoss(draft, word, takeItems(word, ['Entity', 'Discourse', 'Cxn']));
}

/** A token that its words spelled loses the word's letters. A token of one word becomes that word. */
function leaveMultiword(draft: Draft, word: Node): void {
  const token = tokenOf(word);
  const members = wordsOfToken(draft, token);
  const rest = members.filter((member) => member !== word);
  const letters = (words: Node[]): string => words.map(({ form }) => form).join('');
  if (rest.length === 0) throw new Refusal(`Dissolve the multiword token ‘${token.form}’ first.`);
  if (letters(members) === token.form) respell(draft, token, letters(rest).normalize());
  if (rest.length > 1) return;
  rest[0].multiword = undefined;
  moveEnd(token, rest[0]);
  absorbMisc(draft, token, rest[0]);
  respell(draft, rest[0], token.form);
}

/** Takes a word out, and hands whatever depended on it to `heir`. */
function remove(draft: Draft, word: Node, heir: Node | null): void {
  const rest = draft.nodes.filter((node) => node !== word);
  for (const node of rest) {
    if (node.head === word) node.head = heir;
    node.edges = node.edges.flatMap((edge) => {
      if (edge.head !== word) return edge;
      return heir && heir !== node ? { ...edge, head: heir } : [];
    });
  }
  setNodes(draft, rest);
}

/** A word with the least annotation that is valid beside `neighbour`: none, or X and `dep`. */
function newDependent(draft: Draft, form: string, neighbour: Node): Node {
  const word = newNode('word', form);
  const isPunctuation = PUNCTUATION.test(form);
  if (neighbour.upos !== '_') word.upos = isPunctuation ? 'PUNCT' : 'X';
  if (isPunctuation && neighbour.lemma !== '_') word.lemma = form;
  if (!neighbour.head) return word;
  // Punctuation takes no dependents.
  word.head = neighbour.deprel === 'punct' && neighbour.head !== ROOT ? neighbour.head : neighbour;
  word.deprel = isPunctuation ? 'punct' : 'dep';
  if (isEnhanced(draft)) word.edges = [{ head: word.head, label: word.deprel }];
  return word;
}

/** Gives a word a new form, and a new lemma if the old one only repeated the form. */
function reform(draft: Draft, word: Node, form: string): void {
  if (word.lemma !== '_' && word.lemma === word.form) word.lemma = form;
  else if (word.lemma !== '_' && word.lemma === word.form.toLowerCase())
    word.lemma = form.toLowerCase().normalize();
  respell(draft, word, form);
}

/** One that descends from none of the others, so that taking their place makes no cycle. */
function highest(words: readonly Node[]): Node {
  const tops = words.filter((word) => !ancestorsOf(word).some((above) => words.includes(above)));
  const attached = tops.filter(({ head }) => head !== null);
  return fittestHead(attached.length > 0 ? attached : tops);
}

import { universalPart, type Comment, type Row, type Sentence } from '../sentence';
import { Refusal, type WordRange } from './operations';

/**
 * A sentence while it is being changed. Nodes point at each other instead of naming IDs, so an
 * operation only moves objects, and `writeDrafts` numbers them afterwards.
 */
export interface Draft {
  /** The sentences that it was read from: two after a join. */
  readonly sources: Sentence[];
  comments: DraftComment[];
  /** Words and empty nodes, in order. */
  nodes: Node[];
  /** Whether `# text` spelled the tokens, and so can follow them. */
  textFollows: boolean;
  /** Whether DEPS reached every node, and so has to afterwards. */
  isConnected: boolean;
  readonly warnings: string[];
}

export interface DraftComment {
  text: string;
  readonly origin?: { readonly sentence: Sentence; readonly comment: Comment };
}

/** A word, an empty node or a multiword token. */
export interface Line {
  form: string;
  lemma: string;
  upos: string;
  xpos: string;
  feats: string;
  misc: MiscItem[];
  /** The white space after a token in the text. */
  gap: string;
  /** The cell of PARSEME:MWE, once its expressions have been renumbered. */
  expressions?: string;
  readonly origin?: { readonly sentence: Sentence; readonly row: Row; readonly scope: NodesById };
}

/** The nodes of a sentence by the IDs that they had when it was read. */
export type NodesById = ReadonlyMap<string, Node>;

export interface MiscItem {
  readonly text: string;
  readonly scope?: NodesById;
}

export interface Node extends Line {
  readonly kind: 'word' | 'empty';
  /** Null for `_`. */
  head: Head | null;
  deprel: string;
  edges: DraftEdge[];
  /** Shared by the words of a multiword token. */
  multiword?: Line;
  /** Where references to it lead, once it is gone. */
  mergedInto?: Node;
}

export const ROOT = 'ROOT';
export type Head = Node | typeof ROOT;

export interface DraftEdge {
  readonly head: Head;
  readonly label: string;
}

export function newLine(form: string): Line {
  return { form, lemma: '_', upos: '_', xpos: '_', feats: '_', misc: [], gap: ' ' };
}

export function newNode(kind: Node['kind'], form: string): Node {
  return { ...newLine(form), kind, head: null, deprel: '_', edges: [] };
}

export function wordsOf({ nodes }: Draft): Node[] {
  return nodes.filter(({ kind }) => kind === 'word');
}

/** The line that stands for a word in the text. */
export function tokenOf(word: Node): Line {
  return word.multiword ?? word;
}

export function tokensOf(words: readonly Node[]): Line[] {
  return [...new Set(words.map(tokenOf))];
}

export function spelling(tokens: readonly Line[]): string {
  return tokens
    .map(({ form, gap }, index) => form + (index < tokens.length - 1 ? gap : ''))
    .join('');
}

export function wordAt(draft: Draft, word: number): Node {
  const node = wordsOf(draft)[word - 1];
  if (!node) throw new Refusal(`The sentence has no word ${word}.`);
  return node;
}

export function wordsIn(draft: Draft, { first, last }: WordRange): Node[] {
  for (const end of [first, last]) wordAt(draft, end);
  if (last <= first) throw new Refusal('Choose at least two neighbouring words.');
  return wordsOf(draft).slice(first - 1, last);
}

/** The ID that each node has in its present place. */
export function idsOf({ nodes }: Draft): Map<Head, string> {
  const ids = new Map<Head, string>([[ROOT, '0']]);
  let words = 0;
  let emptyNodes = 0;
  for (const node of nodes) {
    if (node.kind === 'word') emptyNodes = 0;
    ids.set(node, node.kind === 'word' ? String(++words) : `${words}.${++emptyNodes}`);
  }
  return ids;
}

/** The words above a word in the basic tree, nearest first. */
export function ancestorsOf(word: Node): Node[] {
  const ancestors: Node[] = [];
  for (let above = word.head; above && above !== ROOT; above = above.head) ancestors.push(above);
  return ancestors;
}

/** Sets a word's basic arc, and moves the enhanced edge that mirrors it. */
export function attach(word: Node, head: Head | null, deprel = word.deprel): void {
  word.edges = word.edges.flatMap((edge) => {
    const mirrors =
      edge.head === word.head && universalPart(edge.label) === universalPart(word.deprel);
    if (!mirrors) return edge;
    return head ? { head, label: deprel === word.deprel ? edge.label : deprel } : [];
  });
  word.head = head;
  word.deprel = deprel;
}

/** The word that UD would promote when the head of them all is missing. */
export function fittestHead(words: readonly Node[]): Node {
  const rank = ({ deprel }: Node): number => {
    const index = PROMOTION.indexOf(universalPart(deprel));
    return index >= 0 ? index : PROMOTION.indexOf('dep');
  };
  return words.reduce((best, word) => (rank(word) < rank(best) ? word : best));
}

/** Clauses first, then as in ellipsis. Unlisted relations rank with `dep`. */
const PROMOTION = `root parataxis conj ccomp xcomp advcl csubj acl aux cop nsubj obj iobj obl advmod
  dep det case mark cc punct`.split(/\s+/);

export function isEnhanced({ nodes }: Draft): boolean {
  return nodes.some(({ edges }) => edges.length > 0);
}

/** The nodes that no path in DEPS leads to. */
export function cutOffNodes({ nodes }: Draft): Node[] {
  const dependents = new Map<Head, Node[]>([ROOT, ...nodes].map((head) => [head as Head, []]));
  for (const node of nodes) for (const { head } of node.edges) dependents.get(head)?.push(node);
  const reached = new Set<Head>([ROOT]);
  for (const head of reached) for (const node of dependents.get(head) ?? []) reached.add(node);
  return nodes.filter((node) => !reached.has(node));
}

/** ‘a’, ‘b’ and 3 more. */
export function named(lines: readonly Pick<Line, 'form'>[]): string {
  const shown = lines.slice(0, 4).map(({ form }) => `‘${form}’`);
  const last = lines.length > shown.length ? `${lines.length - shown.length} more` : shown.pop();
  return shown.length > 0 ? `${shown.join(', ')} and ${last}` : `${last}`;
}

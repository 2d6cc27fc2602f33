import { universalPart } from '../sentence';
import { isEnhancedOrphan, readDeps } from '../validation/deps';
import {
  ancestorsOf,
  cutOffNodes,
  idsOf,
  isEnhanced,
  named,
  newNode,
  ROOT,
  wordAt,
  wordsOf,
  type Draft,
  type DraftEdge,
  type Head,
  type Node,
} from './draft';
import { Refusal, type EnhancedEdge, type InsertEmptyNode } from './operations';
import { setNodes } from './spans';

/** Copies the basic tree into an empty DEPS column. */
export function startEnhancedGraph(draft: Draft): void {
  if (!draft.sources[0].layout.includes('deps')) throw new Refusal('This file has no DEPS column.');
  if (isEnhanced(draft)) throw new Refusal('This sentence has an enhanced graph already.');
  for (const word of wordsOf(draft)) {
    if (!word.head || word.deprel === '_')
      throw new Refusal(`Complete the basic tree first: ‘${word.form}’ is not attached.`);
    word.edges = [{ head: word.head, label: word.deprel }];
  }
}

/** Adds an edge, removes one, or both. */
export function replaceEdge(
  draft: Draft,
  id: string,
  old: EnhancedEdge | null,
  wanted: EnhancedEdge | null,
): void {
  checkEnhanced(draft);
  const node = nodeAt(draft, id);
  const indexOf = ({ head, label }: EnhancedEdge): number =>
    node.edges.findIndex((edge) => edge.head === headAt(draft, head) && edge.label === label);
  if (old) {
    if (indexOf(old) < 0) throw new Refusal(`‘${node.form}’ has no edge ${old.head}:${old.label}.`);
    node.edges.splice(indexOf(old), 1);
  }
  if (wanted) {
    const edge = checkedEdge(draft, wanted);
    if (edge.head === node) throw new Refusal(`‘${node.form}’ cannot depend on itself.`);
    if (indexOf(wanted) >= 0) throw new Refusal(`‘${node.form}’ has that edge already.`);
    node.edges.push(edge);
  }
  const cutOff = draft.isConnected ? cutOffNodes(draft) : [];
  if (cutOff.length > 0)
    throw new Refusal(
      `No path would lead from the root to ${named(cutOff)}. Add another edge first.`,
    );
}

export function insertEmptyNode(draft: Draft, operation: InsertEmptyNode): void {
  checkEnhanced(draft);
  const { after, edge, copyOf } = operation;
  const node = newNode('empty', '_');
  if (copyOf !== undefined) {
    const { form, lemma, upos, xpos, feats, origin } = wordAt(draft, copyOf);
    const misc = [{ text: `CopyOf=${copyOf}`, scope: origin?.scope }];
    Object.assign(node, { form, lemma, upos, xpos, feats, misc });
  }
  node.edges = [checkedEdge(draft, edge)];
  const place = after === '0' ? 0 : draft.nodes.indexOf(nodeAt(draft, after)) + 1;
  setNodes(draft, draft.nodes.toSpliced(place, 0, node));
}

/** Dependents that it alone held get their basic arcs back, from `reconnect`. */
export function deleteEmptyNode(draft: Draft, id: string): void {
  const node = nodeAt(draft, id);
  if (node.kind !== 'empty') throw new Refusal(`‘${node.form}’ is a word, not an empty node.`);
  setNodes(draft, draft.nodes.toSpliced(draft.nodes.indexOf(node), 1));
  for (const other of draft.nodes) other.edges = other.edges.filter(({ head }) => head !== node);
}

/** Gives as few nodes as it can one more edge, so that DEPS reaches them all again. */
export function reconnect(draft: Draft): void {
  if (!draft.isConnected) return;
  const root = draft.nodes.find(({ head }) => head === ROOT);
  const depthOf = (node: Node): number => (node.head ? ancestorsOf(node).length : Infinity);
  // A treebank has either empty nodes or `orphan` in DEPS, so only one that has the label gets it.
  const hasOrphans = draft.sources.some(({ rows }) => rows.some(isEnhancedOrphan));
  const labelOf = ({ deprel }: Node): string =>
    universalPart(deprel) === 'orphan' && !hasOrphans ? 'dep' : deprel;
  const joined: Node[] = [];
  for (;;) {
    // From the top down, since one edge may bring back a whole subtree.
    const [node] = cutOffNodes(draft)
      .filter((node) => !joined.includes(node) && (node.kind === 'empty' || node.deprel !== '_'))
      .sort((a, b) => depthOf(a) - depthOf(b));
    if (!node) break;
    const fallback: DraftEdge = root ? { head: root, label: 'dep' } : { head: ROOT, label: 'root' };
    node.edges.push(node.head ? { head: node.head, label: labelOf(node) } : fallback);
    joined.push(node);
  }
  if (joined.length > 0)
    draft.warnings.push(`To keep DEPS connected, an edge was added to ${named(joined)}.`);
}

function checkEnhanced(draft: Draft): void {
  if (!isEnhanced(draft))
    throw new Refusal('This sentence has no enhanced graph. Start one from the basic tree first.');
}

function checkedEdge(draft: Draft, { head, label }: EnhancedEdge): DraftEdge {
  const edge = { head: headAt(draft, head), label: label.normalize() };
  if (label.includes('|')) throw new Refusal('Give one label, without |.');
  const [fault] = readDeps(`${head}:${edge.label}`).faults;
  if (fault) throw new Refusal(fault.message);
  return edge;
}

function headAt(draft: Draft, id: string): Head {
  return id === '0' ? ROOT : nodeAt(draft, id);
}

function nodeAt(draft: Draft, id: string): Node {
  const ids = idsOf(draft);
  const node = draft.nodes.find((candidate) => ids.get(candidate) === id);
  if (!node) throw new Refusal(`The sentence has no word or empty node ${id}.`);
  return node;
}

import type { TreeNode } from './basic-tree';
import { quote, type Report } from './report';

/** Level 3: punctuation neither crosses an arc nor makes another arc cross it. */
export function checkPunctuation(report: Report, nodes: readonly TreeNode[]): void {
  if (!hasCrossingArcs(nodes)) return;
  const dominates = dominance(nodes);
  for (const node of nodes) {
    const { word, parent } = node;
    if (node.relation !== 'punct' || !parent) continue;

    const skipped = between(nodes, node, parent).find((other) => !dominates(parent, other));
    if (skipped) {
      const message = `The arc to ${quote(word.form)} passes over ${quote(skipped.word.form)}, which is outside its head's phrase. Attach it nearer.`;
      report.cell('punct-is-nonproj', word, 'head', message);
    }
    const crossed = nodes.find((other) => isCrossedBy(other, node, parent, dominates));
    if (crossed) {
      const message = `The arc to ${quote(word.form)} crosses the one to ${quote(crossed.word.form)}. Attach it to a word under that arc.`;
      report.cell('punct-causes-nonproj', word, 'head', message);
    }
  }
}

type Dominates = (ancestor: TreeNode, node: TreeNode) => boolean;

/** Whether the arc to `node` spans the mark but not the mark's head, and is non-projective for it. */
function isCrossedBy(
  node: TreeNode,
  mark: TreeNode,
  markHead: TreeNode,
  dominates: Dominates,
): boolean {
  if (!node.parent) return false;
  const left = Math.min(node.position, node.parent.position);
  const right = Math.max(node.position, node.parent.position);
  const spansMark = left < mark.position && mark.position < right;
  const spansHead = left <= markHead.position && markHead.position <= right;
  return spansMark && !spansHead && !dominates(node.parent, mark);
}

function between(nodes: readonly TreeNode[], first: TreeNode, second: TreeNode): TreeNode[] {
  return nodes.slice(
    Math.min(first.position, second.position),
    Math.max(first.position, second.position) - 1,
  );
}

/** A tree is projective just when walking it in order meets the words from left to right. */
function hasCrossingArcs(nodes: readonly TreeNode[]): boolean {
  const isOpened = new Array<boolean>(nodes.length + 1).fill(false);
  const stack = nodes.filter(({ parent }) => !parent);
  let expected = 1;
  for (let node = stack.pop(); node; node = stack.pop()) {
    const { children, position } = node;
    if (children.length === 0 || isOpened[position]) {
      if (position !== expected++) return true;
      continue;
    }
    isOpened[position] = true;
    let index = children.length - 1;
    while (index >= 0 && children[index].position > position) stack.push(children[index--]);
    stack.push(node);
    while (index >= 0) stack.push(children[index--]);
  }
  return false;
}

/** In depth-first order a node's descendants follow it in one run, which makes the test O(1). */
function dominance(nodes: readonly TreeNode[]): Dominates {
  const order: TreeNode[] = [];
  const rank = new Int32Array(nodes.length + 1);
  const stack = nodes.filter(({ parent }) => !parent);
  for (let node = stack.pop(); node; node = stack.pop()) {
    rank[node.position] = order.push(node);
    for (const child of node.children) stack.push(child);
  }
  const size = new Int32Array(nodes.length + 1).fill(1);
  for (const { position, parent } of order.reverse())
    if (parent) size[parent.position] += size[position];
  return ({ position: ancestor }, { position: node }) =>
    rank[ancestor] <= rank[node] && rank[node] < rank[ancestor] + size[ancestor];
}

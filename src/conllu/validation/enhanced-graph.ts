import type { Row } from '../sentence';
import { CODES } from './codes';
import { isEnhanced, readDeps, readLabel } from './deps';
import { quote, type Report } from './report';

/** Levels 2 and 3: the DEPS column. Runs after the checks of the basic tree, whose work it reuses. */
export function checkEnhancedGraph(report: Report): void {
  const { rows, words } = report.sentence;
  if (!rows.some(isEnhanced)) return;
  // A node's number is its index here plus 1, which for a word is its ID; ROOT is 0.
  const emptyNodes = rows.length > words.length ? rows.filter(({ kind }) => kind === 'empty') : [];
  const nodes = emptyNodes.length > 0 ? words.concat(emptyNodes) : words;
  const numbersOfEmptyNodes =
    emptyNodes.length > 0 ? new Map(nodes.map(({ id }, index) => [id, index + 1])) : undefined;

  const isBasicTreeSound = report.problems.every(({ code }) => CODES[code].severity === 'warning');
  const graph = new Graph(nodes.length);
  let isGraph = true;
  nodes.forEach((node, index) => {
    if (isBasicTreeSound && followsBasicEdge(node)) {
      graph.add(Number(node.head), index + 1);
      return;
    }
    const { edges, faults, isComplete } = readDeps(node.deps);
    report.faults(node, 'deps', faults);
    isGraph &&= isComplete;
    for (const { head, word, emptyNode, part } of edges) {
      const headNumber = emptyNode > 0 ? numbersOfEmptyNodes?.get(head) : word;
      if (headNumber === undefined || word > words.length) {
        report.cell(
          'unknown-ehead',
          node,
          'deps',
          `There is no node ${quote(head)}. Name a word, an empty node or 0.`,
          part,
        );
        isGraph = false;
      } else if (headNumber === index + 1) {
        report.cell(
          'deps-self-loop',
          node,
          'deps',
          'Remove this edge from the node to itself.',
          part,
        );
      } else {
        graph.add(headNumber, index + 1);
      }
    }
  });
  if (!isGraph) return;

  const reached = graph.reachFromRoot();
  const cutOff = nodes.filter((_, index) => !reached[index + 1]);
  if (cutOff.length === 0) return;
  const node = cutOff.find(({ deps }) => deps === '_') ?? cutOff[0];
  const others = cutOff.length > 1 ? ` and ${cutOff.length - 1} more` : '';
  const message = `No path in DEPS leads from 0 to node ${node.id}${others}. Add the missing edge.`;
  report.cell('unconnected-egraph', node, 'deps', message);
}

export function addsToTree({ head, deprel, deps }: Row): boolean {
  const isCopy =
    deps.length === head.length + 1 + deprel.length &&
    deps.startsWith(head) &&
    deps.endsWith(deprel);
  return deps !== '_' && !isCopy;
}

/** True of nearly all words, whose DEPS then need not be taken apart: `4:obl`, or `4:obl:from`. */
function followsBasicEdge({ head, deprel, deps }: Row): boolean {
  if (head === '_' || deps[head.length] !== ':' || !deps.startsWith(head)) return false;
  if (deps.length === head.length + 1 + deprel.length && deps.endsWith(deprel)) return true;
  if (head === '0' || deps.includes('|')) return false;
  const { relation, ownFault } = readLabel(deps.slice(head.length + 1));
  return !ownFault && relation !== 'root';
}

/** The edges of each head form a linked list through flat arrays, which spares an array a word. */
class Graph {
  private readonly lastEdge: number[];
  private readonly previousEdge: number[] = [];
  private readonly dependent: number[] = [];

  constructor(nodeCount: number) {
    this.lastEdge = new Array<number>(nodeCount + 1).fill(-1);
  }

  add(head: number, dependent: number): void {
    this.previousEdge.push(this.lastEdge[head]);
    this.lastEdge[head] = this.dependent.push(dependent) - 1;
  }

  reachFromRoot(): boolean[] {
    const reached = this.lastEdge.map(() => false);
    const queue = [0];
    for (const head of queue) {
      for (let edge = this.lastEdge[head]; edge >= 0; edge = this.previousEdge[edge]) {
        const node = this.dependent[edge];
        if (!reached[node]) queue.push(node);
        reached[node] = true;
      }
    }
    return reached;
  }
}

import { splitSpans } from '../cells';
import { universalPart, type Row, type Span } from '../sentence';
import { UNIVERSAL_RELATIONS } from '../vocabulary';
import { cachedByCell } from './cell-cache';
import { CODES } from './codes';
import { unknownRelationMessage } from './columns';
import { quote, type Fault, type Report } from './report';

export interface DepsItem {
  readonly head: string;
  /** The head's ID in numbers: 5 and 1 for `5.1`, 5 and 0 for `5`. */
  readonly word: number;
  readonly emptyNode: number;
  readonly label: string;
  /** The universal part of the label. */
  readonly relation: string;
  /** Where it stands in its cell. */
  readonly part: Span;
}

interface DepsCell {
  /** Those that have a well-formed head and a label. */
  readonly edges: readonly DepsItem[];
  readonly faults: readonly Fault[];
  /** Whether every item is among the edges. */
  readonly isComplete: boolean;
}

const HEAD = /^(?:0|[1-9]\d*)(?:\.[1-9]\d*)?$/;
const CASE_MARKER = String.raw`[\p{Ll}\p{Lm}\p{Lo}\p{M}]+`;
/** relation[:subtype][:case marker, with _ for its spaces][:morphological case] */
const LABEL = new RegExp(`^[a-z]+(:[a-z]+)?(:${CASE_MARKER}(_${CASE_MARKER})*)?(:[a-z]+)?$`, 'u');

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

export function isEnhanced({ kind, deps }: Row): boolean {
  return kind === 'empty' || (kind === 'word' && deps !== '_' && deps !== '');
}

/** True of nearly all words, whose DEPS then need not be taken apart: `4:obl`, or `4:obl:from`. */
function followsBasicEdge({ head, deprel, deps }: Row): boolean {
  if (head === '_' || deps[head.length] !== ':' || !deps.startsWith(head)) return false;
  if (deps.length === head.length + 1 + deprel.length && deps.endsWith(deprel)) return true;
  return head !== '0' && !deps.includes('|') && isLabelUnderWord(deps.slice(head.length + 1));
}

/** Labels are far fewer than whole cells, so this cache stays in the processor's. */
const isLabelUnderWord = cachedByCell((label) => readDeps(`1:${label}`).faults.length === 0);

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

export const readDeps = cachedByCell((cell): DepsCell => {
  const edges: DepsItem[] = [];
  const faults: Fault[] = [];
  const parts = cell === '_' || cell === '' ? [] : splitSpans(cell, '|');
  for (const part of parts) {
    const item = cell.slice(part.start, part.end);
    const colon = item.indexOf(':');
    const head = item.slice(0, colon);
    if (colon < 0) {
      faults.push({
        code: 'invalid-deps',
        message: `Write ${quote(item)} as head:relation, like 2:nsubj.`,
        part,
      });
    } else if (!HEAD.test(head)) {
      const message = `${quote(head)} is not a head. Name a word, an empty node or 0.`;
      faults.push({ code: 'invalid-ehead', message, part });
    } else {
      const label = item.slice(colon + 1);
      const [word, emptyNode = 0] = head.split('.').map(Number);
      const edge = { head, word, emptyNode, label, relation: universalPart(label), part };
      const fault = labelFault(edge);
      if (fault) faults.push({ ...fault, part });
      const misplaced = edges.length > 0 && orderFault(edges[edges.length - 1], edge);
      if (misplaced) faults.push({ ...misplaced, part });
      edges.push(edge);
    }
  }
  return { edges, faults, isComplete: edges.length === parts.length };
});

/** A DEPS cell with its edges in order, and none repeated. Malformed items are left out. */
export function sortedDeps(cell: string): string {
  const sorted = readDeps(cell).edges.toSorted(compareEdges);
  return [...new Set(sorted.map(({ head, label }) => `${head}:${label}`))].join('|') || '_';
}

/** By head, where 1.10 follows 1.9, and then by label. */
function compareEdges(first: DepsItem, second: DepsItem): number {
  const byLabel = first.label < second.label ? -1 : first.label > second.label ? 1 : 0;
  return first.word - second.word || first.emptyNode - second.emptyNode || byLabel;
}

function labelFault({ head, label, relation }: DepsItem): Fault | undefined {
  if (!LABEL.test(label)) {
    const message = `Write ${quote(label)} in lower case, as relation:subtype:case_marker:case; all but the relation are optional.`;
    return { code: 'invalid-edeprel', message };
  }
  if (relation !== 'ref' && !UNIVERSAL_RELATIONS.has(relation)) {
    return { code: 'unknown-eudeprel', message: unknownRelationMessage(relation) };
  }
  if (head === '0' && relation !== 'root') {
    return {
      code: 'enhanced-0-is-not-root',
      message: 'Label an edge from 0 as root, or give it another head.',
    };
  }
  if (head !== '0' && relation === 'root') {
    return {
      code: 'enhanced-root-is-not-0',
      message: 'Only an edge from 0 is root. Change its head or its label.',
    };
  }
  return undefined;
}

function orderFault(previous: DepsItem, edge: DepsItem): Fault | undefined {
  const order = compareEdges(previous, edge);
  if (order < 0) return undefined;
  if (order === 0) return { code: 'repeated-deps', message: 'Remove this repeated edge.' };
  return previous.head === edge.head
    ? { code: 'unsorted-deps-2', message: 'Sort edges from the same head by their labels.' }
    : { code: 'unsorted-deps', message: 'Sort the edges by their heads.' };
}

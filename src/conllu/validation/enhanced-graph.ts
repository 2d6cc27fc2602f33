import { splitSpans } from '../cells';
import { universalPart, type Row, type Span } from '../sentence';
import { UNIVERSAL_RELATIONS } from '../vocabulary';
import { cachedByCell } from './cell-cache';
import { unknownRelationMessage } from './columns';
import { quote, type Fault, type Report } from './report';

export interface DepsItem {
  readonly head: string;
  readonly label: string;
  /** The universal part of the label. */
  readonly relation: string;
  /** Where it stands in its cell. */
  readonly part: Span;
}

export interface DepsCell {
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

/** Levels 2 and 3: the DEPS column. */
export function checkEnhancedGraph(report: Report): void {
  const { rows, words } = report.sentence;
  if (!rows.some(isEnhanced)) return;
  const nodes = rows.filter(({ kind }) => kind !== 'multiword');
  const emptyNodes = new Map<string, number>();
  for (const { kind, id } of nodes)
    if (kind === 'empty') emptyNodes.set(id, words.length + 1 + emptyNodes.size);
  /** ROOT is 0, words keep their IDs, and empty nodes follow. */
  const numberOf = (id: string): number | undefined =>
    id.includes('.') ? emptyNodes.get(id) : Number(id) <= words.length ? Number(id) : undefined;

  const dependents: (number[] | undefined)[] = new Array(words.length + emptyNodes.size + 1);
  let isGraph = true;
  for (const node of nodes) {
    const { edges, faults, isComplete } = readDeps(node.deps);
    report.faults(node, 'deps', faults);
    isGraph &&= isComplete;
    for (const { head, part } of edges) {
      const headNumber = numberOf(head);
      if (headNumber === undefined) {
        report.cell(
          'unknown-ehead',
          node,
          'deps',
          `There is no node ${quote(head)}. Name a word, an empty node or 0.`,
          part,
        );
        isGraph = false;
      } else if (head === node.id) {
        report.cell(
          'deps-self-loop',
          node,
          'deps',
          'Remove this edge from the node to itself.',
          part,
        );
      } else {
        (dependents[headNumber] ??= []).push(numberOf(node.id) ?? 0);
      }
    }
  }
  if (!isGraph) return;

  const reached = reachFromRoot(dependents);
  const cutOff = nodes.filter(({ id }) => !reached[numberOf(id) ?? 0]);
  if (cutOff.length === 0) return;
  const others = cutOff.length > 1 ? ` and ${cutOff.length - 1} more` : '';
  const message = `No path in DEPS leads from 0 to node ${cutOff[0].id}${others}. Add the missing edge.`;
  report.cell(
    'unconnected-egraph',
    cutOff.find(({ deps }) => deps === '_') ?? cutOff[0],
    'deps',
    message,
  );
}

export function isEnhanced({ kind, deps }: Row): boolean {
  return kind === 'empty' || (kind === 'word' && deps !== '_' && deps !== '');
}

function reachFromRoot(dependents: readonly (number[] | undefined)[]): boolean[] {
  const reached = new Array<boolean>(dependents.length).fill(false);
  const queue = [0];
  for (const head of queue) {
    for (const node of dependents[head] ?? []) {
      if (!reached[node]) queue.push(node);
      reached[node] = true;
    }
  }
  return reached;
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
      const edge = { head, label, relation: universalPart(label), part };
      const fault = labelFault(edge);
      if (fault) faults.push({ ...fault, part });
      const misplaced = edges.length > 0 && orderFault(edges[edges.length - 1], edge);
      if (misplaced) faults.push({ ...misplaced, part });
      edges.push(edge);
    }
  }
  return { edges, faults, isComplete: edges.length === parts.length };
});

/** By head, where 1.10 follows 1.9, and then by label. */
export function compareEdges(first: DepsItem, second: DepsItem): number {
  const [[word, node = 0], [otherWord, otherNode = 0]] = [first, second].map(({ head }) =>
    head.split('.').map(Number),
  );
  const byLabel = first.label < second.label ? -1 : first.label > second.label ? 1 : 0;
  return word - otherWord || node - otherNode || byLabel;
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

import { splitSpans } from '../cells';
import { universalPart, type Row, type Span } from '../sentence';
import { UNIVERSAL_RELATIONS } from '../vocabulary';
import { cachedByCell } from './cell-cache';
import { unknownRelationMessage } from './columns';
import { quote, type Fault } from './report';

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

export function isEnhanced({ kind, deps }: Row): boolean {
  return kind === 'empty' || (kind === 'word' && deps !== '_' && deps !== '');
}

/** Labels are cached and whole cells are not: with their heads, a treebank has tens of thousands. */
export function readDeps(cell: string): DepsCell {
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
      const { label, relation, ownFault } = readLabel(item.slice(colon + 1));
      const dot = head.indexOf('.');
      const [word, emptyNode] = [Number.parseInt(head), dot < 0 ? 0 : Number(head.slice(dot + 1))];
      const edge = { head, word, emptyNode, label, relation, part };
      const fault = ownFault ?? rootFault(edge);
      if (fault) faults.push({ ...fault, part });
      const misplaced = edges.length > 0 && orderFault(edges[edges.length - 1], edge);
      if (misplaced) faults.push({ ...misplaced, part });
      edges.push(edge);
    }
  }
  return { edges, faults, isComplete: edges.length === parts.length };
}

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

export const readLabel = cachedByCell((label) => {
  const relation = universalPart(label);
  return { label, relation, ownFault: labelFault(label, relation) };
});

function labelFault(label: string, relation: string): Fault | undefined {
  if (!LABEL.test(label)) {
    const message = `Write ${quote(label)} in lower case, as relation:subtype:case_marker:case; all but the relation are optional.`;
    return { code: 'invalid-edeprel', message };
  }
  if (relation !== 'ref' && !UNIVERSAL_RELATIONS.has(relation)) {
    return { code: 'unknown-eudeprel', message: unknownRelationMessage(relation) };
  }
  return undefined;
}

function rootFault({ head, relation }: DepsItem): Fault | undefined {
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

export function isEnhancedOrphan({ deps }: Row): boolean {
  return (
    deps.includes(':orphan') && readDeps(deps).edges.some(({ relation }) => relation === 'orphan')
  );
}

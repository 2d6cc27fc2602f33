import { setCells, type TextEdit } from './edits';
import { universalPart, type Row, type Sentence } from './sentence';

export interface Attachment {
  readonly word: number;
  readonly head: number;
  readonly deprel: string;
}

export interface Reattached {
  readonly edits: TextEdit[];
  /** Enhanced edges that may have been derived from a changed arc, as written in DEPS. */
  readonly leftEdges: { readonly row: Row; readonly edge: string }[];
}

/** The relations whose enhanced labels end in a preposition, a conjunction or a case. */
const CASE_MARKED = new Set(['nmod', 'obl', 'acl', 'advcl']);

/** Sets HEAD and DEPREL, and moves the edge in DEPS that mirrors each old arc. */
export function reattach(sentence: Sentence, attachments: readonly Attachment[]): Reattached {
  const moving = new Set(attachments.map(({ word }) => sentence.words[word - 1]));
  const edits: TextEdit[] = [];
  const leftEdges: Reattached['leftEdges'] = [];
  for (const { word, head, deprel } of attachments) {
    const row = sentence.words[word - 1];
    const edges = edgesOf(row);
    const mirror = edges.find((edge) => mirrors(edge, row));
    const others = edges.filter((edge) => edge !== mirror);
    const moved = mirror && `${head}:${deprel}${keptSuffix(labelOf(mirror), row.deprel, deprel)}`;
    const deps = moved ? [...new Set([...others, moved])].sort(compareEdges).join('|') : row.deps;
    edits.push(...setCells(sentence, row, { head: String(head), deprel, deps }));

    leftEdges.push(...others.filter((edge) => edge !== moved).map((edge) => ({ row, edge })));
    for (const other of sentence.rows) {
      if (moving.has(other)) continue;
      const propagated = edgesOf(other).filter((edge) => isPropagated(edge, other, row));
      leftEdges.push(...propagated.map((edge) => ({ row: other, edge })));
    }
  }
  return { edits, leftEdges };
}

function mirrors(edge: string, row: Row): boolean {
  return headOf(edge) === row.head && universalPart(labelOf(edge)) === universalPart(row.deprel);
}

/** Whether `edge` of `row` was copied across the basic arc of `moved`. */
function isPropagated(edge: string, row: Row, moved: Row): boolean {
  if (mirrors(edge, row)) return false;
  const inheritedByConjunct = row.head === moved.id && mirrors(edge, moved);
  const sharedWithMovedWord =
    headOf(edge) === moved.id && (row.head === moved.head || row.id === moved.head);
  return inheritedByConjunct || sharedWithMovedWord;
}

/** `:at` of `nmod:at`, if the new relation can carry it. */
function keptSuffix(label: string, oldDeprel: string, newDeprel: string): string {
  const [before, after] = [universalPart(oldDeprel), universalPart(newDeprel)];
  const carries = before === after || (CASE_MARKED.has(before) && CASE_MARKED.has(after));
  const base = `${label}:`.startsWith(`${oldDeprel}:`) ? oldDeprel : before;
  const suffix = label.slice(base.length);
  return carries && !newDeprel.endsWith(suffix) ? suffix : '';
}

function edgesOf({ deps }: Row): string[] {
  return deps === '_' ? [] : deps.split('|');
}

function headOf(edge: string): string {
  return edge.split(':', 1)[0];
}

function labelOf(edge: string): string {
  return edge.slice(headOf(edge).length + 1);
}

function compareEdges(a: string, b: string): number {
  const [wordA, emptyA = 0] = headOf(a).split('.').map(Number);
  const [wordB, emptyB = 0] = headOf(b).split('.').map(Number);
  return wordA - wordB || emptyA - emptyB || (a < b ? -1 : 1);
}

import { setCells, type TextEdit } from './edits';
import { universalPart, type Row, type Sentence } from './sentence';
import { isEnhanced, readDeps, sortedDeps, type DepsItem } from './validation/deps';

export interface Attachment {
  readonly word: number;
  readonly head: number;
  readonly deprel: string;
}

interface Reattached {
  readonly edits: TextEdit[];
  /** Enhanced edges that may have been derived from a changed arc, as written in DEPS. */
  readonly leftEdges: { readonly row: Row; readonly edge: string }[];
}

/** The relations whose enhanced labels end in a preposition, a conjunction or a case. */
const CASE_MARKED = new Set(['nmod', 'obl', 'acl', 'advcl']);

/** Sets HEAD and DEPREL, and moves the edge in DEPS that mirrors each old arc. */
export function reattach(sentence: Sentence, attachments: readonly Attachment[]): Reattached {
  const moving = new Map<Row, Attachment>();
  for (const attachment of attachments) {
    const row = sentence.words[attachment.word - 1];
    if (row.head !== String(attachment.head) || row.deprel !== attachment.deprel)
      moving.set(row, attachment);
  }
  const hasGraph = sentence.rows.some(isEnhanced);
  const edits = [...moving].flatMap(([row, attachment]) =>
    setCells(sentence, row, {
      head: String(attachment.head),
      deprel: attachment.deprel,
      deps: hasGraph ? movedDeps(row, attachment) : row.deps,
    }),
  );

  const leftEdges = sentence.rows.flatMap((row) => {
    const attachment = moving.get(row);
    const mirror = mirrorOf(row);
    const isLeft = (edge: DepsItem): boolean =>
      attachment
        ? !mirrors(edge, { head: String(attachment.head), deprel: attachment.deprel })
        : [...moving.keys()].some((moved) => isPropagated(edge, row, moved));
    return readDeps(row.deps)
      .edges.filter((edge) => edge.part.start !== mirror?.part.start && isLeft(edge))
      .map((edge) => ({ row, edge: written(edge) }));
  });
  return { edits, leftEdges };
}

export function describeLeftEdges(leftEdges: Reattached['leftEdges']): string | null {
  const left = leftEdges.map(({ row, edge }) => `${edge} on ‘${row.form}’`);
  return left.length > 0 ? `Enhanced edges left as they were, to check: ${left.join(', ')}.` : null;
}

function movedDeps(row: Row, { head, deprel }: Attachment): string {
  const { edges, isComplete } = readDeps(row.deps);
  const mirror = mirrorOf(row);
  // A word with no edge at all has just been given its first head.
  if (!isComplete || deprel === '_' || (!mirror && edges.length > 0)) return row.deps;

  const others = edges.filter((edge) => edge.part.start !== mirror?.part.start).map(written);
  const moved = `${head}:${deprel}${mirror ? keptSuffix(mirror.label, row.deprel, deprel) : ''}`;
  return sortedDeps([...others, moved].join('|'));
}

/** Of `2:nsubj|2:nsubj:xsubj`, the one that has the word's whole DEPREL. */
function mirrorOf(row: Row): DepsItem | undefined {
  const candidates = readDeps(row.deps).edges.filter((edge) => mirrors(edge, row));
  return candidates.find(({ label }) => extendsLabel(label, row.deprel)) ?? candidates.at(0);
}

function mirrors(edge: DepsItem, { head, deprel }: Pick<Row, 'head' | 'deprel'>): boolean {
  return edge.head === head && edge.relation === universalPart(deprel);
}

/** Whether `edge` of `row` was copied across the basic arc of `moved`. */
function isPropagated(edge: DepsItem, row: Row, moved: Row): boolean {
  const inheritedByConjunct = row.head === moved.id && mirrors(edge, moved);
  const sharedWithMovedWord =
    edge.head === moved.id && (row.head === moved.head || row.id === moved.head);
  // A noun has the relation of its relative pronoun.
  const standsInForMovedWord = mirrors(edge, moved) && moved.deps === `${row.id}:ref`;
  return inheritedByConjunct || sharedWithMovedWord || standsInForMovedWord;
}

/** `:at` of `nmod:at`, if the new relation can carry it. */
function keptSuffix(label: string, oldDeprel: string, newDeprel: string): string {
  const [before, after] = [universalPart(oldDeprel), universalPart(newDeprel)];
  const carries = before === after || (CASE_MARKED.has(before) && CASE_MARKED.has(after));
  const suffix = label.slice((extendsLabel(label, oldDeprel) ? oldDeprel : before).length);
  return carries && !newDeprel.endsWith(suffix) ? suffix : '';
}

function extendsLabel(label: string, deprel: string): boolean {
  return `${label}:`.startsWith(`${deprel}:`);
}

function written({ head, label }: DepsItem): string {
  return `${head}:${label}`;
}

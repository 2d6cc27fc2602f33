import { itemsOf, withCells, type Column, type Row } from '../conllu/sentence';
import { compareIgnoringCase } from '../conllu/validation/features';

/**
 * What commands make of one thing in a sentence. IDs are those that the sentence had, and a new
 * word has one such as `3>1`, for the first after word 3, until the sentence is written.
 */
export type Assignment =
  | CellAssignment
  /** Null removes the comment. */
  | { readonly kind: 'comment'; readonly key: string; readonly value: string | null }
  /** Whether the row's DEPS has the edge. */
  | {
      readonly kind: 'edge';
      readonly row: Row;
      readonly head: string;
      readonly label: string;
      readonly value: boolean;
    }
  | {
      readonly kind: 'insertion';
      readonly row: Row;
      readonly beside: string;
      readonly after: boolean;
    }
  | { readonly kind: 'deletion'; readonly row: Row };

/** A new value for a cell, or with `name` for one attribute in it. Null removes the old one. */
export interface CellAssignment {
  readonly kind: 'cell';
  readonly row: Row;
  readonly column: Column;
  readonly name?: string;
  readonly value: string | null;
  /** What the user should know of it. */
  readonly note?: string;
}

export function ofKind<Kind extends Assignment['kind']>(
  kind: Kind,
  assignments: readonly Assignment[],
): Extract<Assignment, { kind: Kind }>[] {
  return assignments.filter((one): one is Extract<Assignment, { kind: Kind }> => one.kind === kind);
}

export function changesWords({ kind }: Assignment): boolean {
  return kind === 'insertion' || kind === 'deletion';
}

/** Equal for two assignments to the same thing. */
export function slotOf(assignment: Assignment): string {
  switch (assignment.kind) {
    case 'cell':
      return `${assignment.row.id} ${assignment.column} ${assignment.name ?? ''}`;
    case 'edge':
      return `${assignment.row.id} edge ${assignment.head}:${assignment.label}`;
    case 'comment':
      return `# ${assignment.key}`;
    default:
      return assignment.row.id;
  }
}

/** With those of the cell assignments that are for it. */
export function rewrittenRow(row: Row, assignments: readonly Assignment[]): Row {
  let current = row;
  for (const assignment of assignments) {
    if (assignment.kind !== 'cell' || assignment.row.id !== row.id) continue;
    const { column, name, value } = assignment;
    const cell = name === undefined ? (value ?? '_') : withAttribute(current[column], name, value);
    current = withCells(current, { [column]: cell });
  }
  return current;
}

/** The other attributes keep their order. A new one goes where it belongs in a sorted cell. */
function withAttribute(cell: string, name: string, value: string | null): string {
  const items = itemsOf(cell);
  const added = value === null ? [] : [`${name}=${value}`];
  const old = items.findIndex((item) => item.startsWith(`${name}=`));
  const later = items.findIndex((item) => compareIgnoringCase(item, `${name}=${value}`) > 0);
  if (old >= 0) items.splice(old, 1, ...added);
  else items.splice(later < 0 ? items.length : later, 0, ...added);
  return items.join('|') || '_';
}

import {
  itemsOf,
  metadata,
  NO_HEAD,
  universalPart,
  type Row,
  type Sentence,
} from '../conllu/sentence';
import { Refusal } from '../conllu/structure/operations';
import { closesCycle } from '../trees/tree';
import { changesWords, ofKind, rewrittenRow, slotOf, type Assignment } from './assignments';
import { readsEnhancedGraph, type Command } from './command';
import { runCommands } from './command-run';
import type { Conventions } from './conventions';
import { annotatedGraph, idOf, type Edge } from './graph';
import type { Match } from './matches';
import { withAssignments, type Rewritten } from './rewrite';

/** What becomes of a match. With no assignments, it is already as the commands would make it. */
export type Change = { readonly assignments: readonly Assignment[] } | { readonly refusal: string };

export interface Replacement extends Rewritten {
  /** One for each match. */
  readonly changes: readonly Change[];
}

/**
 * Runs the commands on each match. All matches read the sentence as it was. One is left out if it
 * contradicts an earlier match, or would break the tree as the earlier ones have left it.
 */
export function replaceMatches(
  sentence: Sentence,
  commands: readonly Command[],
  matches: readonly Match[],
  enhanced: boolean,
  conventions: Conventions,
): Replacement {
  const graph = annotatedGraph(sentence, enhanced || commands.some(readsEnhancedGraph));
  const nodeById = new Map(graph.rows.map((_, node) => [idOf(graph, node), node]));
  const node = (id: number): number => nodeById.get(id) as number;
  const edge = (named: Edge): Edge => ({
    ...named,
    source: node(named.source),
    target: node(named.target),
  });
  // Following the basic tree could undo what is asked of DEPS, even where DEPS has it already.
  const effective = (all: readonly Assignment[]): Assignment[] => {
    const changing = all.filter((assignment) => changesSomething(sentence, assignment));
    return changing.length === 0
      ? []
      : all.filter((one) => one.kind === 'edge' || changing.includes(one));
  };
  const rewritten = (all: ReadonlyMap<string, Assignment>): Rewritten =>
    withAssignments(sentence, effective([...all.values()]), conventions.enhanced);

  let accepted = new Map<string, Assignment>();
  const changes = matches.map((match): Change => {
    const binding = {
      graph,
      nodes: new Map(Object.entries(match.nodes).map(([name, id]) => [name, node(id)])),
      edges: new Map(Object.entries(match.namedEdges).map(([name, each]) => [name, edge(each)])),
      entries: new Map(Object.entries(match.entries ?? {})),
    };
    try {
      const assignments = runCommands(commands, binding, conventions);
      const together = combined(accepted, assignments);
      const all = [...together.values()];
      checkTree(sentence, all, effective(assignments));
      // Only writing the sentence shows whether it can be renumbered.
      if (all.some(changesWords)) rewritten(together);
      accepted = together;
      return { assignments: effective(assignments) };
    } catch (error) {
      if (error instanceof Refusal) return { refusal: error.message };
      throw error;
    }
  });
  return { ...rewritten(accepted), changes };
}

function combined(
  accepted: ReadonlyMap<string, Assignment>,
  assignments: readonly Assignment[],
): Map<string, Assignment> {
  const together = new Map(accepted);
  for (const assignment of assignments) {
    const earlier = accepted.get(slotOf(assignment));
    if (
      earlier &&
      'value' in earlier &&
      'value' in assignment &&
      earlier.value !== assignment.value
    )
      throw new Refusal(`An earlier match gives ${described(assignment)}.`);
    together.set(slotOf(assignment), assignment);
  }

  const all = [...together.values()];
  for (const { row } of ofKind('deletion', all))
    if (all.some((other) => other.kind !== 'deletion' && 'row' in other && other.row === row))
      throw new Refusal(
        `Of this match and an earlier one, one deletes ‘${row.form}’ and one changes it.`,
      );
  return together;
}

function described(assignment: Extract<Assignment, { value: unknown }>): string {
  if (assignment.kind === 'comment') return `the sentence another ${assignment.key}`;
  const what =
    assignment.kind === 'edge' ? 'DEPS' : (assignment.name ?? assignment.column.toUpperCase());
  return `${assignment.row.line < 0 ? 'the new word' : `‘${assignment.row.form}’`} another ${what}`;
}

/** Only faults that the match itself brings count, so a broken tree can still be mended. */
function checkTree(
  sentence: Sentence,
  all: readonly Assignment[],
  added: readonly Assignment[],
): void {
  const moved = ofKind('cell', added).filter(({ column }) => ['head', 'deprel'].includes(column));
  if (moved.length === 0 && !added.some(changesWords)) return;

  const deleted = new Set(ofKind('deletion', all).map(({ row }) => row.id));
  const words = [...sentence.words, ...ofKind('insertion', all).map(({ row }) => row)]
    .filter(({ id }) => !deleted.has(id))
    .map((row) => rewrittenRow(row, all));
  const numberOf = (id: string): number =>
    words[Number(id) - 1]?.id === id ? Number(id) : words.findIndex((word) => word.id === id) + 1;
  const heads = words.map(({ id, head }) =>
    head === '0' ? 0 : head === id ? NO_HEAD : numberOf(head) || NO_HEAD,
  );

  const orphan = words.find(({ head }) => deleted.has(head));
  if (orphan)
    throw new Refusal(`‘${orphan.form}’ would have no head. Move it with shift_out or add_edge.`);
  for (const { row } of ofKind('insertion', added)) {
    const { form, head, deprel } = words[numberOf(row.id) - 1];
    if (form === '_') throw new Refusal('The new word would have no form.');
    if (sentence.words.every((word) => word.head === '_')) continue;
    if (head === '_' || deprel === '_')
      throw new Refusal(`‘${form}’ would have no ${head === '_' ? 'head' : 'relation'}.`);
  }

  const roots = (rows: readonly Row[]): number => rows.filter(({ head }) => head === '0').length;
  for (const { row, column } of moved) {
    const word = numberOf(row.id);
    const { form, head, deprel } = words[word - 1];
    if (column === 'head' && heads[word - 1] === NO_HEAD)
      throw new Refusal(`‘${form}’ would have no head.`);
    if (column === 'head' && closesCycle(heads, { word, head: heads[word - 1] }))
      throw new Refusal(`‘${form}’ would depend on itself, through a cycle.`);
    if (column === 'deprel' && deprel === '_')
      throw new Refusal(`‘${form}’ would have no relation.`);
    if (head === '0' && roots(words) > Math.max(roots(sentence.words), 1))
      throw new Refusal(`‘${form}’ would be a second root.`);
    if (breaksRootLabel({ head, deprel }) && !breaksRootLabel(row))
      throw new Refusal(`‘${form}’ would have HEAD ${head} and the relation ${deprel}.`);
  }
}

function breaksRootLabel({ head, deprel }: Pick<Row, 'head' | 'deprel'>): boolean {
  return (head === '0') !== (universalPart(deprel).toLowerCase() === 'root');
}

function changesSomething(sentence: Sentence, assignment: Assignment): boolean {
  switch (assignment.kind) {
    case 'cell': {
      const { row, column } = assignment;
      return rewrittenRow(row, [assignment])[column] !== row[column];
    }
    case 'edge': {
      const { row, head, label, value } = assignment;
      return itemsOf(row.deps).includes(`${head}:${label}`) !== value;
    }
    case 'comment':
      return (metadata(sentence, assignment.key) ?? null) !== assignment.value;
    default:
      return true;
  }
}

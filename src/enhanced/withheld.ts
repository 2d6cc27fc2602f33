import { edgeKey, type Candidate, type TakenEdge } from './candidate';
import type { GraphReading } from './reading';

/** These say who does what, which the basic tree only suggests. */
const INFERRED: readonly Candidate['kind'][] = ['conjunct', 'shared', 'control'];

/**
 * The edges that are pointed out and not written: those that a word would gain, beyond any that it
 * loses, from a change to other words' arcs. Maintainers leave such a cell alone as often as not.
 * @param moved The IDs of the words whose own arc has changed.
 */
export function withheldAmong(
  edges: readonly TakenEdge[],
  before: GraphReading,
  moved: ReadonlySet<string>,
): TakenEdge[] {
  if (!edges.some(({ candidate }) => INFERRED.includes(candidate.kind))) return [];
  const present = before.observations
    .filter(({ label }) => label !== undefined)
    .map(({ candidate }) => candidate);
  const routes = new Set(present.map(({ route }) => route));
  const isNew = ({ kind, route }: Candidate): boolean =>
    INFERRED.includes(kind) && !routes.has(route);
  if (!edges.some(({ candidate }) => isNew(candidate))) return [];
  const keys = new Set(present.map(edgeKey));
  // A noun and its relative pronoun trade their edges though neither's arc changes.
  const traders = new Set(
    edges.flatMap(({ candidate }) =>
      INFERRED.includes(candidate.kind) || keys.has(edgeKey(candidate)) ? [] : candidate.dependent,
    ),
  );
  const isAtStake = ({ kind, dependent }: Candidate): boolean =>
    INFERRED.includes(kind) && !moved.has(dependent.row.id) && !traders.has(dependent);
  const had = present.filter(isAtStake);
  const has = edges.filter(({ candidate }) => isAtStake(candidate));
  const gains = new Map<string, number>();
  const count = ({ dependent: { row } }: Candidate, weight: number): unknown =>
    gains.set(row.id, (gains.get(row.id) ?? 0) + weight);
  for (const candidate of had) count(candidate, -1);
  for (const { candidate } of has) count(candidate, 1);

  return has.filter(
    ({ candidate }) =>
      (gains.get(candidate.dependent.row.id) ?? 0) > 0 &&
      isNew(candidate) &&
      !keys.has(edgeKey(candidate)),
  );
}

import { ROOT, type Draft, type Node } from './draft';
import { nameOf, setItem, valueIn, warnOfLoss } from './misc';

/** Positions of nodes, both included. A span that leaves its sentence starts at −1 or ends at infinity. */
interface BracketedSpan {
  /** What its opening bracket says. */
  readonly label: string;
  from: number;
  to: number;
}

/** A way to mark spans of words with brackets, in one attribute of MISC. */
interface Notation {
  readonly brackets: (value: string) => { label: string; opens: boolean; closes: boolean }[];
  /** What a closing bracket repeats of the label. */
  readonly idOf: (label: string) => string;
  /** Takes the labels that only open, that do both, and that only close, each in the order of writing. */
  readonly value: (opened: string[], whole: string[], closed: string[]) => string;
}

/** CorefUD's: `(e1-person` opens a mention, `e1)` closes it, and `(e1-person)` does both. */
const ROUND: Notation = {
  brackets: (value) =>
    /[()]/.test(value)
      ? [...value.matchAll(/(\(?)([^()]+)(\)?)/g)].map(([, opens, label, closes]) => ({
          label,
          opens: opens !== '',
          closes: closes !== '',
        }))
      : [],
  // Older files write `(person-1`, and close it with all of that.
  idOf: (label) => /^[^-]*\d[^-]*/.exec(label)?.[0] ?? label,
  value(opened, whole, closed) {
    const opening = opened.map((label) => `(${label}`).join('');
    const single = whole.map((label) => `(${label})`).join('');
    const closing = closed.map((label) => `${this.idOf(label)})`).join('');
    // An id straight after an opening would read as part of it.
    return opening ? closing + opening + single : single + closing;
  },
};

/** GUM's `XML=<hi rend:::"bold">` and `XML=</hi>`. */
const TAGS: Notation = {
  brackets: (value) =>
    [...value.matchAll(/<(\/?)([^<>]+)>/g)].map(([, slash, label]) => ({
      label,
      opens: !slash,
      closes: slash !== '' || label.endsWith('/'),
    })),
  idOf: (label) => label.split(' ', 1)[0],
  value(opened, whole, closed) {
    const paired = [...whole.toReversed(), ...closed].filter((label) => !label.endsWith('/'));
    const tags = [...opened, ...whole, ...paired.map((label) => `/${this.idOf(label)}`)];
    return tags.map((tag) => `<${tag}>`).join('');
  },
};

const KNOWN = new Map(Object.entries({ Entity: ROUND, XML: TAGS }));

/** Each item, such as `e1<e2`, is about the mention of `e2` that starts on its word. */
const LINKS = ['Bridge', 'SplitAnte'];

/** A mention's id and type are followed by the position of its head in it, or in GUM by several. */
const HEADS = /^([^-[]*\d[^-[]*-(?:[^-]*-)+?)(\d+(?:,\d+)*)(?=-|$)/;

/**
 * Gives a sentence other nodes, and keeps each bracketed span over what is left of its words.
 * @param heirsOf The nodes that stand for an old one, if not itself.
 */
export function setNodes(
  draft: Draft,
  nodes: Node[],
  heirsOf = (node: Node): Node[] => [node.mergedInto ?? node],
): void {
  const before = draft.nodes;
  draft.nodes = nodes;
  for (const name of new Set(before.flatMap(({ misc }) => misc.map(nameOf)))) {
    const notation = notationOf(name, before);
    if (!notation) continue;
    const old = spansIn(before, name, notation);
    const spans = old.flatMap((span) => {
      const moved = movedSpan(span, before, nodes, heirsOf);
      const [start, label] = [before[span.from], span.label];
      if (!moved)
        warnOfLoss(draft, start, [{ text: `${name}=${notation.value([], [label], [])}` }]);
      if (name === 'Entity' && start)
        moveLinks(draft, notation.idOf(label), start, moved && nodes[moved.from]);
      return moved ?? [];
    });
    for (const node of new Set([...before, ...nodes])) {
      const value = valueAt(nodes.indexOf(node), spans, notation);
      if (value !== valueAt(before.indexOf(node), old, notation)) setItem(node, name, value);
    }
  }
}

/** The attributes with a span that starts among these nodes, and does not end there. */
export function leftOpen(nodes: readonly Node[]): string[] {
  return [...KNOWN].flatMap(([name, notation]) =>
    spansIn(nodes, name, notation).some(({ to }) => to === Infinity) ? name : [],
  );
}

/** A gloss may have brackets too, so an unknown attribute has to show a pair of them on two words. */
function notationOf(name: string, nodes: readonly Node[]): Notation | undefined {
  const isPair = ({ from, to }: BracketedSpan): boolean => from >= 0 && from < to && to < Infinity;
  return (
    KNOWN.get(name) ?? [ROUND, TAGS].find((notation) => spansIn(nodes, name, notation).some(isPair))
  );
}

/** The outer ones first. */
function spansIn(
  nodes: readonly Node[],
  name: string,
  { brackets, idOf }: Notation,
): BracketedSpan[] {
  const spans: BracketedSpan[] = [];
  nodes.forEach((node, at) => {
    for (const { label, opens, closes } of brackets(valueIn(node, name))) {
      if (opens) spans.push({ label, from: at, to: Infinity });
      if (!closes) continue;
      const open = spans.findLast((span) => span.to > at && idOf(span.label) === idOf(label));
      if (open) open.to = at;
      else spans.unshift({ label, from: -1, to: at });
    }
  });
  return spans;
}

function movedSpan(
  { label, from, to }: BracketedSpan,
  before: readonly Node[],
  after: readonly Node[],
  heirsOf: (node: Node) => Node[],
): BracketedSpan | undefined {
  const old = before.slice(Math.max(from, 0), to + 1);
  const heirs = new Set(old.flatMap(heirsOf));
  const positions = after.flatMap((node, at) => (heirs.has(node) ? at : []));
  if (from < 0) return { label, from, to: Math.max(...positions, 0) };
  if (to === Infinity) return { label, from: Math.min(...positions, after.length - 1), to };
  if (positions.length === 0) return undefined;
  const [first, last] = [Math.min(...positions), Math.max(...positions)];
  return { label: withHeads(label, old, after.slice(first, last + 1)), from: first, to: last };
}

/** If the head is gone, the mention's highest word takes its place. */
function withHeads(label: string, old: readonly Node[], now: readonly Node[]): string {
  return label.replace(HEADS, (field, start: string, positions: string) => {
    const heads = positions.split(',').map((position) => old[Number(position) - 1]);
    if (!heads.every(Boolean)) return field;
    const kept = new Set(heads.flatMap((head) => now.indexOf(head.mergedInto ?? head) + 1 || []));
    const highest = now.findIndex(({ head }) => head === ROOT || (head && !now.includes(head)));
    return start + ([...kept].join(',') || Math.max(highest + 1, 1));
  });
}

function valueAt(at: number, spans: readonly BracketedSpan[], notation: Notation): string {
  if (at < 0) return '';
  const nested = spans.toSorted((a, b) => a.from - b.from || b.to - a.to || 0);
  const labels = (opens: boolean, closes: boolean): string[] =>
    nested
      .filter(({ from, to }) => (from === at) === opens && (to === at) === closes)
      .map(({ label }) => label);
  return notation.value(labels(true, false), labels(true, true), labels(false, true).reverse());
}

function moveLinks(draft: Draft, id: string, from: Node, to: Node | undefined): void {
  for (const name of from === to ? [] : LINKS) {
    const links = valueIn(from, name).split(',');
    const own = links.filter((link) => link.split(/[<:]/)[1] === id);
    if (own.length === 0) continue;
    setItem(from, name, links.filter((link) => !own.includes(link)).join(','));
    if (to) setItem(to, name, [valueIn(to, name), ...own].filter(Boolean).join(','));
    else warnOfLoss(draft, from, [{ text: `${name}=${own.join(',')}` }]);
  }
}

import { itemsOf, universalPart } from '../conllu/sentence';
import { isArc, type Difference, type Side } from './differences';
import type { LineDifference } from './lines';

/** What one of each kind is called, and several. A summary lists them in this order. */
const KINDS = {
  head: ['head', 'heads'],
  relation: ['relation', 'relations'],
  subtype: ['subtype', 'subtypes'],
  form: ['form', 'forms'],
  lemma: ['lemma', 'lemmas'],
  upos: ['UPOS tag', 'UPOS tags'],
  xpos: ['XPOS tag', 'XPOS tags'],
  feats: ['FEATS cell', 'FEATS cells'],
  deps: ['DEPS cell', 'DEPS cells'],
  misc: ['MISC cell', 'MISC cells'],
  comments: sentences('with other comments'),
  multiword: sentences('with other multiword tokens'),
  empty: sentences('with other empty nodes'),
  cells: sentences('with other extra columns or malformed heads'),
  tokenization: sentences('divided into other words'),
  text: sentences('with another text'),
  unreadable: sentences('with a broken line'),
  moved: sentences('in another file'),
  reordered: sentences('in another order or document'),
  added: sentences('added'),
  removed: sentences('removed'),
  copied: ['copy of a sentence added', 'copies of sentences added'],
  uncopied: ['copy of a sentence removed', 'copies of sentences removed'],
  stray: ['block without words added or removed', 'blocks without words added or removed'],
} as const;

/** The changes that lie in no sentence's own lines. */
export const PLACEMENTS: readonly Change['kind'][] = [
  'moved',
  'reordered',
  'copied',
  'uncopied',
  'stray',
];

function sentences(how: string): readonly [string, string] {
  return [`sentence ${how}`, `sentences ${how}`];
}

/** How many words, or sentences, have changed in one way. */
export interface Change {
  readonly kind: keyof typeof KINDS;
  readonly count: number;
  /** The commonest first, such as `obl → nmod`. For heads, the relations of the words that moved. */
  readonly details: readonly { readonly change: string; readonly count: number }[];
}

export class ChangeTally {
  private readonly kinds = new Map<string, { count: number; details: Map<string, number> }>();
  private readonly newer: Side;

  constructor(private readonly older: Side) {
    this.newer = older === 'mine' ? 'theirs' : 'mine';
  }

  addUnmatched(side: Side, { isCopy = false } = {}): void {
    if (isCopy) this.add(side === this.older ? 'uncopied' : 'copied');
    else this.add(side === this.older ? 'removed' : 'added');
  }

  addLines(lines: readonly LineDifference[]): void {
    const kinds = lines.map(({ kind }) =>
      kind === 'sent_id' || kind === 'text' ? 'comments' : kind,
    );
    for (const kind of new Set(kinds)) this.add(kind);
  }

  /** A word that has a new head and a new relation counts under both. */
  addDifference(difference: Difference): void {
    const sides = [this.older, this.newer];
    if (!isArc(difference)) {
      const { kind } = difference;
      const [from, to] = sides.map((side) => difference[side]);
      if (kind === 'feats' || kind === 'misc') this.add(kind, changedItems(from, to));
      else this.add(kind, kind === 'deps' ? [] : [`${from} → ${to}`]);
      return;
    }
    const [from, to] = sides.map((side) => difference[side].deprel ?? '_');
    if (difference.kind === 'head') this.add('head', [to]);
    if (from === to) return;
    const isSubtype = difference.kind !== 'relation' && universalPart(from) === universalPart(to);
    this.add(isSubtype ? 'subtype' : 'relation', [`${from} → ${to}`]);
  }

  result(): Change[] {
    return (Object.keys(KINDS) as Change['kind'][]).flatMap((kind) => {
      const found = this.kinds.get(kind);
      if (!found) return [];
      const details = [...found.details].map(([change, count]) => ({ change, count }));
      return { kind, count: found.count, details: details.sort((a, b) => b.count - a.count) };
    });
  }

  add(kind: Change['kind'], details: readonly string[] = []): void {
    const tally = this.kinds.get(kind) ?? { count: 0, details: new Map<string, number>() };
    this.kinds.set(kind, tally);
    tally.count++;
    for (const detail of details) tally.details.set(detail, (tally.details.get(detail) ?? 0) + 1);
  }
}

/** Of two lists like FEATS: `Case=Nom → Acc`, `+ Number=Sing` and `− Foreign=Yes`. */
function changedItems(from: string, to: string): string[] {
  const [before, after] = [itemsOf(from), itemsOf(to)];
  const nameOf = (item: string): string => item.slice(0, item.indexOf('=') + 1) || item;
  const added = new Set(after.filter((item) => !before.includes(item)));
  const replaced = before
    .filter((item) => !after.includes(item))
    .map((old) => {
      const next = [...added].find((item) => nameOf(item) === nameOf(old));
      if (next === undefined) return `− ${old}`;
      added.delete(next);
      return `${old} → ${next.slice(nameOf(next).length)}`;
    });
  return [...replaced, ...[...added].map((item) => `+ ${item}`)];
}

const DETAILS_SHOWN = 5;

/** "243 relations: 212 × obl → nmod; 31 × obj → iobj" */
export function describeChange({ kind, count, details }: Change): string {
  const figure = (number: number): string => number.toLocaleString('en');
  const total = `${figure(count)} ${KINDS[kind][count === 1 ? 0 : 1]}`;
  const shown = details
    .slice(0, DETAILS_SHOWN)
    .map((detail) => `${figure(detail.count)} × ${detail.change}`);
  const rest = details.length - shown.length;
  if (rest > 0) shown.push(`and ${figure(rest)} other ${rest === 1 ? 'kind' : 'kinds'}`);
  const lead = kind === 'head' ? `${total}, by relation` : total;
  return shown.length > 0 ? `${lead}: ${shown.join('; ')}` : total;
}

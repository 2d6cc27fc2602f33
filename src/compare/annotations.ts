import { versionKey } from '../conllu/identity';
import type { Sentence } from '../conllu/sentence';
import { bestOf } from './best';
import { obstacleBetween } from './differences';
import { documentsOf, groupBy, keysOf, matchSentences, type FiledSentence } from './matching';

/** One annotator's, or one parser's, work. */
export interface Annotation {
  readonly name: string;
  readonly sentences: readonly FiledSentence[];
}

export interface Annotator {
  readonly name: string;
  /** The columns that they fill somewhere, in which their `_` therefore says something. */
  readonly uses: Readonly<Record<'feats' | 'misc', boolean>>;
}

/** One annotator's version of a sentence. */
export interface Version {
  readonly annotator: Annotator;
  readonly placed: FiledSentence;
}

export interface LeftOut extends Version {
  readonly reason: string;
}

/** All that the annotators say of one sentence. */
export interface Ballot {
  readonly placed: FiledSentence;
  /** The versions that have its words. */
  readonly versions: readonly Version[];
  readonly leftOut: readonly LeftOut[];
  /** Whether as many agree on other words. */
  readonly isTied: boolean;
}

/** Several annotations side by side. They need not have the same sentences, nor have them in one order. */
export class Annotations {
  readonly annotators: readonly Annotator[];
  /** The versions of each sentence. */
  private readonly rows: Version[][] = [];
  private readonly byText: ReadonlyMap<string, Version[]>;
  private readonly byId: ReadonlyMap<string, Version[]>;
  private readonly rowOf = new Map<Version, Version[]>();

  constructor(readonly files: readonly Annotation[]) {
    const added = files.map((annotation) => this.add(annotation));
    this.annotators = added.map(({ annotator }) => annotator);
    this.rows = interleaved(added.map(({ rows }) => rows));
    const versions = this.rows.flat();
    this.byText = groupBy(versions, ({ placed }) => keysOf(placed.sentence).text);
    this.byId = groupBy(versions, ({ placed }) => keysOf(placed.sentence).id);
  }

  /** One version of each. */
  get sentences(): Sentence[] {
    return this.rows.map(([{ placed }]) => placed.sentence);
  }

  /** How many sentences have none of these versions. */
  countWithout(versions: ReadonlySet<Version>): number {
    return this.rows.filter((row) => !row.some((version) => versions.has(version))).length;
  }

  /** Why these cannot be taken for annotations of one text, or be merged into one file. */
  objection({ isMerging }: { isMerging: boolean }): string | undefined {
    const layouts = new Set(this.rows.flat().map(({ placed }) => String(placed.sentence.layout)));
    if (isMerging && layouts.size > 1) return 'These files do not have the same columns.';
    let reason: string | undefined;
    for (const { versions, leftOut } of this.ballots()) {
      if (versions.length > 1) return undefined;
      reason ??= leftOut.at(0)?.reason;
    }
    return `No two of these annotations have a sentence with the same words. ${reason ?? ''}`.trim();
  }

  /** For each sentence that anyone has, with the words that most have. */
  *ballots(): Generator<Ballot> {
    for (const row of this.rows) {
      const ballotFor = ({ annotator, placed }: Version): Ballot =>
        ballotOf(placed, row, `in ${annotator.name}`);
      const first = ballotFor(row[0]);
      yield first.leftOut
        .map(ballotFor)
        .reduce((best, next) => (next.versions.length > best.versions.length ? next : best), first);
    }
  }

  /** For a sentence of any file: by id and text, by the text nearest to its place, or by the id alone. */
  ballotOn(placed: FiledSentence): Ballot {
    const { id, text } = keysOf(placed.sentence);
    const distance = (version: Version): number =>
      Math.abs(version.placed.number - placed.number) +
      (id && keysOf(version.placed.sentence).id === id ? 0 : Number.MAX_SAFE_INTEGER / 2);
    const found = (this.byText.get(text) ?? this.byId.get(id ?? ''))?.reduce((best, next) =>
      distance(next) < distance(best) ? next : best,
    );
    return ballotOf(placed, (found && this.rowOf.get(found)) ?? [], 'here');
  }

  private add({ name, sentences }: Annotation): { annotator: Annotator; rows: Version[][] } {
    const fills = (column: 'feats' | 'misc'): boolean =>
      sentences.some(({ sentence }) => sentence.words.some((row) => row[column] !== '_'));
    const annotator = { name, uses: { feats: fills('feats'), misc: fills('misc') } };
    const rows = new Map(this.rows.map((row) => [row[0].placed, row]));
    const partners = matchSentences(sentences, [...rows.keys()]);
    const own = sentences.map((placed) => {
      const partner = partners.get(placed);
      const row = (partner && rows.get(partner)) ?? [];
      const version = { annotator, placed };
      if (row.push(version) === 1) this.rows.push(row);
      this.rowOf.set(version, row);
      return row;
    });
    return { annotator, rows: own };
  }
}

/** The items of all lists once, in an order that each list has. Where lists contradict each other, most win. */
function interleaved<Item>(lists: readonly (readonly Item[])[]): Item[] {
  const merged = new Set<Item>();
  const left = lists.map((list) => ({ items: new Set(list), stack: list.toReversed() }));
  for (;;) {
    for (const { stack } of left) while (merged.has(stack[stack.length - 1])) stack.pop();
    const next = bestOf(
      left.flatMap(({ stack }) => stack.slice(-1)),
      (item) => [
        -left.filter(({ items, stack }) => items.has(item) && stack.at(-1) !== item).length,
      ],
    );
    if (next === undefined) return [...merged];
    merged.add(next);
  }
}

function ballotOf(placed: FiledSentence, row: readonly Version[], place: string): Ballot {
  const versions: Version[] = [];
  const leftOut: LeftOut[] = [];
  for (const version of row) {
    const places = [`in ${version.annotator.name}`, place];
    const obstacle = obstacleBetween(version.placed.sentence, placed.sentence, places);
    if (obstacle) leftOut.push({ ...version, reason: obstacle.reason });
    else versions.push(version);
  }
  const isTied = leftOut.some(
    (one) =>
      leftOut.filter((other) => !obstacleBetween(one.placed.sentence, other.placed.sentence))
        .length === versions.length,
  );
  return { placed, versions, leftOut, isTied: isTied && versions.length > 0 };
}

/** A file that has each sentence several times, under one id and in one document, holds several annotations. */
export function annotationsIn(name: string, sentences: readonly FiledSentence[]): Annotation[] {
  const layers: FiledSentence[][] = [];
  const repeats = new Map<string, number>();
  const documents = documentsOf(sentences);
  const layerOf = (placed: FiledSentence): number => {
    const version = versionKey(placed.sentence);
    if (version === undefined) return 0;
    const key = `${documents.get(placed)?.name ?? ''}\n${version}`;
    const before = repeats.get(key) ?? 0;
    repeats.set(key, before + 1);
    return before;
  };
  for (const placed of sentences) (layers[layerOf(placed)] ??= []).push(placed);
  return layers.map((layer, index) => ({
    name: index === 0 ? name : `${name} (${index + 1})`,
    sentences: layer,
  }));
}

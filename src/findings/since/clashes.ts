import { splitLines } from '../../conllu/lines';
import { isReleaseFile } from '../../conllu/treebanks';
import type { Finding } from '../finding';
import { DUPLICATE_SENTENCE } from '../release/codes';
import {
  grouped,
  textOf,
  WORD_LINE,
  type Origin,
  type Passage,
  type PlacedPassage,
} from './origins';
import type { Sighting } from './sightings';

/** Something that two sentences should not share. A check marks all that have it but the first. */
interface Clash {
  sharedBy(passage: Passage): string | undefined;
  /** Counted from the passage's first. */
  lineIn(passage: Passage): number;
  messageAbout(other: string): string;
}

const CLASHES: Readonly<Record<string, Clash>> = {
  'non-unique-sent-id': ofComment('sent_id'),
  'non-unique-parallel-id': ofComment('parallel_id'),
  [DUPLICATE_SENTENCE]: {
    sharedBy: textOf,
    lineIn: () => 0,
    messageAbout: (other) => `This sentence repeats ${other}.`,
  },
};

function ofComment(key: string): Clash {
  const comment = new RegExp(String.raw`^\uFEFF?#\s*${key}\s*=\s*(\S+)`, 'm');
  return {
    sharedBy: ({ source }) => comment.exec(source)?.[1],
    lineIn: ({ source }) => splitLines(source).findIndex((line) => comment.test(line)),
    messageAbout: (other) => `Choose another ${key}: the sentence at ${other} has this one.`,
  };
}

export function isClash({ code }: Finding): boolean {
  return Object.hasOwn(CLASHES, code);
}

/** It has an address if it belongs in another file than the one that was checked. */
export type Blamed<Found extends Finding> = Found & { readonly uri?: string };

interface Holder extends PlacedPassage {
  readonly uri: string;
  readonly number: number;
}

/** Of the sentences that share one thing. */
interface Dispute {
  /** The one with the oldest claim, and those that clashed with it at the revision. */
  readonly veterans: ReadonlySet<Passage>;
  /** The veteran that is marked only because of a newcomer before it, which has no mark. */
  readonly displaced?: Passage;
  readonly newcomer?: Holder;
}

/** Blames a clash on the sentence that brought it, whichever comes first. */
export class Clashes {
  private readonly holders = new Map<Clash, Map<string | undefined, Holder[]>>();
  private readonly disputes = new Map<string, Dispute>();

  /** @param formerSightings Of the passages at the revision. */
  constructor(
    private readonly after: ReadonlyMap<string, readonly PlacedPassage[]>,
    private readonly origins: ReadonlyMap<Passage, Origin>,
    private readonly formerSightings: ReadonlyMap<Passage, readonly Sighting[]>,
  ) {}

  /** The finding as it is, or moved to the newcomer. Undefined if it is old. */
  blame<Found extends Finding>(
    uri: string,
    passage: Passage,
    finding: Found,
  ): Blamed<Found> | undefined {
    const clash = CLASHES[finding.code];
    const shared = clash.sharedBy(passage);
    const key = `${uri} ${kindOf(finding)} ${shared}`;
    const dispute =
      this.disputes.get(key) ?? this.disputeAmong(this.holdersOf(clash, shared, uri), finding);
    this.disputes.set(key, dispute);
    const { veterans, displaced, newcomer } = dispute;
    if (passage !== displaced) return veterans.has(passage) ? undefined : finding;
    if (!newcomer) return finding;
    const name = decodeURIComponent(uri.slice(uri.lastIndexOf('/') + 1));
    return {
      ...finding,
      ...(newcomer.uri !== uri && { uri: newcomer.uri }),
      message: clash.messageAbout(`${name}:${finding.line + 1}`),
      line: newcomer.line + clash.lineIn(newcomer.sentence),
      sentence: newcomer.number,
      span: undefined,
      word: undefined,
    };
  }

  /** In their order. A release's files are checked together, and others mostly alone. */
  private holdersOf(clash: Clash, shared: string | undefined, uri: string): Holder[] {
    const index =
      this.holders.get(clash) ??
      grouped([...this.after].flatMap(numbered), ({ sentence }) => [clash.sharedBy(sentence)]);
    this.holders.set(clash, index);
    const all = index.get(shared) ?? [];
    const unitOf = (file: string): string =>
      isReleaseFile(file) ? file.slice(0, file.lastIndexOf('/')) : file;
    const near = all.filter((holder) => unitOf(holder.uri) === unitOf(uri));
    return near.length > 1 ? near : all;
  }

  private disputeAmong(holders: readonly Holder[], finding: Finding): Dispute {
    const { sharedBy } = CLASHES[finding.code];
    const claims = holders
      .flatMap(({ sentence }) => {
        const origin = this.origins.get(sentence);
        if (!origin) return [];
        const old = origin.passages.find((one) => sharedBy(one) === sharedBy(sentence));
        const age = old ? 1 + Number(origin.isUnchanged) + 2 * Number(!origin.hasMoved) : 0;
        return { sentence, old: old ?? origin.passages[0], age };
      })
      .sort((a, b) => b.age - a.age);
    // Both halves of a split sentence have one origin, and only one of them has its claim.
    const rivals = [...grouped(claims, ({ old }) => [old]).values()]
      .map(([first]) => first)
      .filter(({ old }) => sharedBy(old) === sharedBy(claims[0].old));
    const marked = rivals.filter(({ old }) =>
      this.formerSightings.get(old)?.some((seen) => kindOf(seen.finding) === kindOf(finding)),
    );
    const veterans = new Set(rivals.slice(0, marked.length + 1).map(({ sentence }) => sentence));
    const first = holders.find(({ sentence }) => veterans.has(sentence));
    const newcomer = holders.find(({ sentence }) => !veterans.has(sentence));
    // A lone veteran can be marked for no other reason, even where a check has its own order of files.
    const isDisplaced = veterans.size === 1 || first !== holders[0];
    return { veterans, displaced: isDisplaced ? first?.sentence : undefined, newcomer };
  }
}

/** Duplicates whose cells begin to differ clash anew. */
function kindOf({ code, span }: Finding): string {
  return span ? `${code} of cells` : code;
}

function numbered([uri, placed]: readonly [string, readonly PlacedPassage[]]): Holder[] {
  return placed
    .filter(({ sentence }) => WORD_LINE.test(sentence.source))
    .map((one, index) => ({ ...one, uri, number: index + 1 }));
}

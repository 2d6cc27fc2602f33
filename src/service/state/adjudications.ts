import { AnnotationTrees } from '../../compare/annotation-trees';
import type { Annotations, Ballot, Version } from '../../compare/annotations';
import { keysOf } from '../../compare/matching';
import { ReliabilityTally, type Reliability } from '../../compare/reliability';
import {
  isDisputed,
  isMissing,
  isUndecided,
  mustBeFilled,
  pollsOf,
  valueOf,
  type Poll,
} from '../../compare/votes';
import { sentenceText, type PlacedSentence, type Sentence } from '../../conllu/sentence';
import type { Memory } from '../../host/host';
import { lazy } from '../../trees/lazy';
import type { Settling } from '../changes/transaction';
import { Emitter } from '../events';
import { inSlices } from '../pacing';
import { Settled } from './settled';
import type { Sources } from './sources';
import type { TreebankFile } from './treebank';

/** What there is to decide in one sentence of the file. */
export interface Disputes {
  readonly ballot: Ballot;
  /** So that a list of sentences need not read them again. */
  readonly text: string;
  /** Where the annotators differ, and what they agree on but the sentence lacks. */
  readonly polls: readonly Poll[];
  /** Those of them that the text does not answer, each with the key that would settle it, if leaving it can. */
  readonly undecided: ReadonlyMap<Poll, string | undefined>;
}

/** A file whose source is several annotations. Every answer is for the text as it is now. */
export class Adjudication {
  private readonly known = new WeakMap<Sentence, Disputes>();

  readonly reliability = lazy(async (): Promise<Reliability> => {
    const tally = new ReliabilityTally(this.annotations);
    await inSlices(this.annotations.ballots(), (ballot) => tally.add(ballot, pollsOf(ballot)));
    return tally.result();
  });

  constructor(
    readonly file: TreebankFile,
    readonly annotations: Annotations,
    private readonly settled: Settled,
  ) {}

  disputesOf(placed: PlacedSentence): Disputes {
    const { sentence } = placed;
    let disputes = this.known.get(sentence);
    if (!disputes) {
      const ballot = this.annotations.ballotOn(placed);
      const polls = pollsOf(ballot).filter((poll) => isDisputed(poll) || isMissing(ballot, poll));
      const undecided = new Map(
        polls
          .filter((poll) => isUndecided(sentence, poll))
          .map((poll) => [poll, mustBeFilled(sentence, poll) ? undefined : keyOf(sentence, poll)]),
      );
      this.known.set(
        sentence,
        (disputes = { ballot, text: sentenceText(sentence), polls, undecided }),
      );
    }
    return disputes;
  }

  /** The annotators' sentences that the file does not have. */
  async countLacking(): Promise<number> {
    const found = new Set<Version>();
    await inSlices(this.file.document.sentences, (placed) => {
      for (const version of this.disputesOf(placed).ballot.versions) found.add(version);
    });
    return this.annotations.countWithout(found);
  }

  openPolls(placed: PlacedSentence): Poll[] {
    const { undecided } = this.disputesOf(placed);
    return [...undecided].flatMap(([poll, key]) =>
      key && this.settled.has(this.file.uri, key) ? [] : poll,
    );
  }

  /** What takes the open ones of some cells for decided, until they change. */
  settling(placed: PlacedSentence, isMeant: (poll: Poll) => boolean): Settling | undefined {
    const { undecided } = this.disputesOf(placed);
    const keys = this.openPolls(placed).flatMap(
      (poll) => (isMeant(poll) && undecided.get(poll)) || [],
    );
    return keys.length > 0 ? { of: 'adjudications', keys } : undefined;
  }
}

/** The adjudication of each open file that has one. It lasts as long as the choice of source does. */
export class Adjudications {
  readonly settled: Settled;
  private readonly loads = new WeakMap<TreebankFile, unknown>();
  private readonly running = new WeakMap<TreebankFile, Adjudication>();
  private readonly changed = new Emitter();

  /** One started or stopped, an annotator's file changed, or a cell was left as it is. */
  readonly onDidChange = this.changed.event;

  constructor(
    memory: Memory | undefined,
    private readonly sources: Sources,
  ) {
    this.settled = new Settled(() => this.changed.fire(), memory);
    sources.onDidChange(() => this.changed.fire());
  }

  /** At once. If the annotations have yet to be read, `onDidChange` says when they are. */
  of(file: TreebankFile): Adjudication | undefined {
    const { external } = this.sources;
    if (!external.hasAnnotations(file)) return undefined;
    if (this.loads.get(file) !== external.of(file)) void this.loaded(file);
    return this.running.get(file);
  }

  async loaded(file: TreebankFile): Promise<Adjudication | undefined> {
    const load = this.sources.external.of(file);
    this.loads.set(file, load);
    const source = await load.catch((error: unknown) => void this.sources.report(error));
    if (this.loads.get(file) !== load) return this.running.get(file);
    const index = source?.index;
    if (!(index instanceof AnnotationTrees)) this.running.delete(file);
    else if (this.running.get(file)?.annotations !== index.annotations)
      this.running.set(file, new Adjudication(file, index.annotations, this.settled));
    this.changed.fire();
    return this.running.get(file);
  }
}

function keyOf(sentence: Sentence, { word, aspect, votes }: Poll): string {
  const { id, text } = keysOf(sentence);
  const values = votes.map(({ value }) => value).sort();
  return JSON.stringify([
    id,
    text,
    word,
    aspect,
    valueOf(sentence.words[word - 1], aspect),
    values,
  ]);
}

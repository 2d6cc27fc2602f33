import { bareText } from '../../conllu/identity';
import type { Sentence } from '../../conllu/sentence';
import { GUESSED, isMark, type Decision } from '../../decisions/decision';
import { FileDecisions } from '../../decisions/file-decisions';
import { DecisionLog } from '../../decisions/log';
import type { Host } from '../../host/host';
import { joined, pathBelow, type Uri } from '../../host/uri';
import { Emitter } from '../events';
import type { Change, Documents } from './documents';
import type { Touched } from './finding-index';
import type { Amendment, ReviewFile } from './review-file';
import { bearingOn, formerNamesOf, ReviewFiles, type Governing } from './review-files';
import type { TreebankFile } from './treebank';

interface Binding extends Governing {
  readonly decisions: FileDecisions;
  /** What each review file calls the file, if it was renamed outside the editor. */
  readonly formerNames: Map<ReviewFile, Set<string>>;
}

type Decide = (decisions: FileDecisions) => readonly Decision[];

/** What people have decided about each file's sentences, and what only the model vouches for. */
export class Reviews {
  private readonly reviewFiles: ReviewFiles;
  private readonly bindings = new Map<TreebankFile, Binding>();
  private readonly binding = new WeakMap<TreebankFile, Promise<Binding>>();
  private readonly changed = new Emitter<Touched>();
  private readonly derived = new Emitter<{ uri: Uri; source: string; amendment: Amendment }>();
  private readonly failed = new Emitter<unknown>();
  private readonly created = new Emitter<Uri>();

  /** Names the sentences whose standing may have changed. */
  readonly onDidChange = this.changed.event;
  /** Lines were written because a sentence has come to have this source. */
  readonly onDidDerive = this.derived.event;
  /** A review file can be neither read nor saved. */
  readonly onDidFail = this.failed.event;
  readonly onDidCreateFile = this.created.event;

  constructor(
    private readonly host: Host,
    private readonly files: Documents,
  ) {
    this.reviewFiles = new ReviewFiles(host);
    const count = (
      file: TreebankFile,
      removed: readonly Sentence[],
      changed: readonly Sentence[],
    ): void =>
      file.treebank.conventions.follow(removed, changed, (one) => this.of(file).reviewedPart(one));
    files.onDidChange((change) => {
      this.follow(change);
      count(change.file, change.removed, change.added);
    });
    this.onDidChange(({ file, sentences }) =>
      count(
        file,
        [],
        sentences.filter((one) => file.find(one)),
      ),
    );
  }

  /** What is known now. If the review files have yet to be read, `onDidChange` follows. */
  of(file: TreebankFile): FileDecisions {
    return this.bindings.get(file)?.decisions ?? new FileDecisions(file.document, '');
  }

  /** Whether a review file that governs a file is in use. */
  hasLines(file: TreebankFile): boolean {
    return this.bindings.get(file)?.all.some(({ log }) => log.all.length > 0) ?? false;
  }

  /** Whether a file that is not in memory may have any line. Rejects if a review file is damaged. */
  async mayHaveLines(uri: Uri): Promise<boolean> {
    const { all } = await this.reviewFiles.of(uri);
    for (const { failure } of all) if (failure) throw failure;
    return all.some(({ log }) => log.all.length > 0);
  }

  /** Resolves when the review files have been read, or found to be damaged. */
  async loaded(file: TreebankFile): Promise<void> {
    await this.bound(file);
  }

  /** Rejects with an `InputError` if a review file is damaged. The file need not be held. */
  async load(file: TreebankFile): Promise<FileDecisions> {
    const { all, decisions } = await this.bound(file);
    for (const { failure } of all) if (failure) throw failure;
    return decisions;
  }

  /** The words whose arc or whose tags are unreviewed, in their order. */
  awaitingReview(file: TreebankFile, sentence: Sentence): readonly number[] {
    return this.of(file).unreviewed(sentence, GUESSED.flat());
  }

  /** Why a decision on a file could not be kept. Without an editor, `checkSavable` finds out. */
  async obstacleTo(file: TreebankFile): Promise<string | undefined> {
    try {
      await this.load(file);
      if (this.host.editor) await this.bindings.get(file)?.home.checkWritable();
      return undefined;
    } catch (error) {
      return `Decisions cannot be saved: ${(error as Error).message}.`;
    }
  }

  /** Adds lines about a file that has been loaded. Gives what that changed, if anything. */
  amend(file: TreebankFile, decide: Decide): Amendment[] {
    const { home, decisions } = this.bindings.get(file) ?? {};
    const lines = decisions ? decide(decisions) : [];
    if (!home || lines.length === 0) return [];
    const amendment = home.amendmentTo(home.log.with(lines));
    this.apply(amendment);
    return [amendment];
  }

  /** Adds lines that no action has asked for, but that follow from a sentence's new text. */
  derive(file: TreebankFile, { source }: Sentence, decide: Decide): void {
    for (const amendment of this.amend(file, decide))
      this.derived.fire({ uri: file.uri, source, amendment });
  }

  /** It counts at once. An editor saves it too, without being waited for. */
  apply(amendment: Amendment): void {
    const { reviewFile, added, removed } = amendment;
    if (added.length + removed.length === 0) return;
    reviewFile.amend(amendment);
    this.spread(reviewFile);
    if (this.host.editor) void this.trySaving(reviewFile);
  }

  /** A new document has taken an untitled name, so the lines of its last bearer go. */
  async startAfresh(file: TreebankFile): Promise<void> {
    const { home } = await this.bound(file);
    if (file.isUntitled) this.apply(home.amendmentTo(DecisionLog.EMPTY));
  }

  /** A file on disk may be moved or copied by anyone, so its lines must name its sentences as they are. */
  restate(file: TreebankFile): void {
    const decisions = this.of(file);
    for (const sentence of decisions.hasLines() ? file.sentences : [])
      this.derive(file, sentence, () => decisions.restate(sentence));
  }

  /** Whether a text that has just been saved is worth reading, as the possible copy of an open file with decisions. */
  couldInherit(text: string): boolean {
    return this.files.open.some((file) => {
      const first = this.of(file).hasLines() && file.document.sentences.at(0);
      return first && text.includes(first.sentence.words[0].source);
    });
  }

  /** A file has come into being by a save. If it is the copy of an open one, it takes that one's decisions. */
  async inherit(copy: TreebankFile): Promise<void> {
    const { sentences } = copy;
    const alike = this.files.open.filter(
      (file) =>
        file !== copy &&
        file.document.sentences.length === sentences.length &&
        file.sentences.every((one, index) => bareText(one) === bareText(sentences[index])),
    );
    // Of two imports of one text, it is the one that had no name, or else the one that reads the same.
    const original =
      alike.find(({ isUntitled, name }) => isUntitled && name === copy.name) ??
      alike.findLast(({ document }) => document.text === copy.document.text) ??
      alike.at(-1);
    const sources = original && this.bindings.get(original)?.all;
    if (!sources) return;
    const { home } = await this.bound(copy);
    // What an earlier file of this name had left is not about this one.
    this.apply(home.amendmentTo(home.log.without(home.linesFor(copy.uri).filter(isMark))));
    this.amend(copy, (decisions) =>
      sources.flatMap((source) => [
        // Its own lines whether or not they match, since it may have been edited since they were made.
        ...renamed(source.linesFor(original.uri), home.nameOf(copy.uri)),
        ...decisions.adopt(
          sentences,
          source.log.all.filter((line) => !line.origin || !isMark(line)),
        ),
      ]),
    );
    this.restate(copy);
    await home.idle();
  }

  /** A file or a folder has been renamed, perhaps to where other review files govern. */
  async renamed(from: Uri, to: Uri): Promise<void> {
    const { all } = await this.reviewFiles.of(from);
    await this.reviewFiles.refresh();
    for (const source of all) {
      for (const name of source.log.files) {
        const below = source.place && pathBelow(from, joined(source.place.base, name));
        if (below === undefined) continue;
        const [lines, moved] = [source.linesFor(joined(from, below)), joined(to, below)];
        const governing = await this.reviewFiles.of(moved);
        const target = governing.all.includes(source) ? source : governing.home;
        const kept = target === source ? target.log.without(lines) : target.log;
        this.apply(target.amendmentTo(kept.with(renamed(lines, target.nameOf(moved)))));
      }
    }
    await this.refresh();
  }

  /** After files have come, gone or changed on disk. */
  async refresh(): Promise<void> {
    await this.reviewFiles.refresh();
    await Promise.all(this.files.all.map((file) => this.bind(file)));
    if (this.host.editor)
      await Promise.all(this.reviewFiles.all.map((file) => file.failure || this.trySaving(file)));
  }

  async checkSavable(): Promise<void> {
    for (const file of this.reviewFiles.all) if (!file.isSaved) await file.checkWritable();
  }

  async save(): Promise<void> {
    for (const file of this.reviewFiles.all) await file.save();
  }

  /** Resolves when no review file is being read or written. */
  async idle(): Promise<void> {
    await Promise.all(this.reviewFiles.all.map((file) => file.idle()));
  }

  private follow(change: Change): void {
    const { file, cause, removed, added } = change;
    if (cause === 'join') return file.treebank.conventions.waitFor(this.bound(file));
    if (cause === 'leave') return void (file.lifetime.signal.aborted && this.bindings.delete(file));
    const sentences = this.bindings.get(file)?.decisions.follow(change) ?? [];
    if (sentences.length > 0) this.changed.fire({ file, sentences });
    if (file.isOpen || cause === 'commit') this.takeOverFormerLines(file);
    // Typing changes a line. Only pasting brings many.
    const linesOf = (some: readonly Sentence[]): number =>
      some.reduce((sum, { lineCount }) => sum + lineCount, 0);
    if (cause === 'edit' && linesOf(added) > linesOf(removed) + 1) this.adoptPasted(file, added);
  }

  /** A former name is known by the sentences that are still the same, and editing may leave none. */
  private takeOverFormerLines(file: TreebankFile): void {
    for (const [reviewFile, names] of this.bindings.get(file)?.formerNames ?? []) {
      if (names.size === 0) continue;
      const { log } = reviewFile;
      const former = log.all.filter(({ origin }) => origin && names.has(origin.file));
      names.clear();
      this.apply(reviewFile.amendmentTo(log.with(renamed(former, reviewFile.nameOf(file.uri)))));
    }
  }

  /** Guesses stay guesses when their sentences are pasted from another document. */
  private adoptPasted(file: TreebankFile, pasted: readonly Sentence[]): void {
    const others = [...this.bindings].filter(([other]) => other !== file && other.isOpen);
    const lines = others.flatMap(([{ uri }, { all }]) => all.flatMap((one) => one.linesFor(uri)));
    this.derive(file, pasted[0], (decisions) =>
      decisions.adopt(
        pasted.filter((sentence) => !decisions.hasLines(sentence)),
        lines,
      ),
    );
  }

  private bound(file: TreebankFile): Promise<Binding> {
    return this.binding.get(file) ?? this.bind(file);
  }

  private bind(file: TreebankFile): Promise<Binding> {
    const binding = this.reviewFiles.of(file.uri).then(async ({ home, all }) => {
      // The file may have come by a rename that nobody has told of.
      if (file.isOpen) for (const reviewFile of all) await reviewFile.refresh();
      const formerNames = new Map(all.map((one) => [one, formerNamesOf(file, one)]));
      const before = this.bindings.get(file);
      // What is under way holds on to the decisions, so they stay the same object where they can.
      const decisions =
        before?.home === home
          ? before.decisions
          : new FileDecisions(file.document, home.nameOf(file.uri));
      const bound = { home, all, formerNames, decisions };
      const sentences = read(file, bound);
      if (this.files.get(file.uri) !== file) return bound;
      this.bindings.set(file, bound);
      for (const { failure } of all) if (failure && file.isOpen) this.failed.fire(failure);
      if (before && before.home !== home) this.changed.fire({ file, sentences: file.sentences });
      else if (sentences.length > 0) this.changed.fire({ file, sentences });
      return bound;
    });
    this.binding.set(file, binding);
    return binding;
  }

  private async trySaving(reviewFile: ReviewFile): Promise<void> {
    const existed = reviewFile.exists;
    try {
      await reviewFile.save();
    } catch (error) {
      return this.failed.fire(error);
    }
    this.spread(reviewFile);
    if (reviewFile.place && reviewFile.exists && !existed) this.created.fire(reviewFile.place.uri);
  }

  private spread(reviewFile: ReviewFile): void {
    for (const [file, binding] of this.bindings) {
      const sentences = binding.all.includes(reviewFile) ? read(file, binding) : [];
      if (sentences.length > 0) this.changed.fire({ file, sentences });
    }
  }
}

/** @returns The sentences whose standing may have changed. */
function read({ uri }: TreebankFile, { decisions, formerNames }: Binding): Sentence[] {
  return decisions.setLogs([...formerNames].map(([one, names]) => bearingOn(uri, one, names)));
}

function renamed(lines: readonly Decision[], name: string): readonly Decision[] {
  return new DecisionLog(lines).renamed(() => name).all;
}

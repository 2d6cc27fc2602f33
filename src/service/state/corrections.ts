import type { Sentence } from '../../conllu/sentence';
import type { Finding } from '../../findings/finding';
import { verdictOn } from '../../findings/learning/verdict';
import type { Change, Documents } from './documents';
import type { Findings } from './findings';
import type { Judgements } from './judgements';
import type { Reviews } from './reviews';
import type { TreebankFile } from './treebank';
import type { Treebanks } from './treebanks';

/** A word as it was when it was doubted. */
interface Doubted {
  readonly sentence: Sentence;
  readonly word: number;
  readonly finding: Finding;
}

/**
 * Records what is corrected outside the queue: by typing, by a quick fix or in the panel. A change
 * counts if it is the suggestion, or once the word is no longer doubted, so a half-typed cell or a
 * new slip settles nothing.
 */
export class Corrections {
  /** Handed from each version of a sentence to the next. */
  private readonly doubted = new WeakMap<Sentence, readonly Doubted[]>();

  constructor(
    files: Documents,
    private readonly treebanks: Treebanks,
    private readonly reviews: Reviews,
    private readonly judgements: Judgements,
    private readonly findings: Findings,
  ) {
    files.onDidChange((change) => this.follow(change));
    judgements.onDidChange(({ file, sentences }) => {
      for (const sentence of sentences) this.record(file, sentence);
    });
  }

  private follow({ file, cause, removed, added }: Change): void {
    if (cause !== 'edit' || !file.isOpen || removed.length !== 1 || added.length !== 1) return;
    // Typing alone should not put a review file into somebody's repository.
    if (!this.reviews.hasLines(file) && !this.treebanks.isHeld(file.treebank)) return;
    const [sentence] = removed;
    const earlier = this.doubted.get(sentence) ?? [];
    const fresh = this.judgements.judgementOf(sentence) ? this.doubtsIn(file, sentence) : [];
    this.doubted.set(added[0], [
      ...earlier,
      ...fresh.filter((doubt) => !earlier.some((other) => isSameQuestion(doubt, other))),
    ]);
  }

  private record(file: TreebankFile, sentence: Sentence): void {
    const earlier = this.doubted.get(sentence);
    if (!earlier?.length || !this.judgements.judgementOf(sentence)) return;
    const remaining = this.doubtsIn(file, sentence).filter(
      ({ finding }) => !finding.signs?.overruled,
    );
    const mended = earlier.filter(
      (doubt) =>
        isRewritten(doubt, sentence) &&
        (isAsSuggested(doubt, sentence) ||
          !remaining.some((other) => isSameQuestion(doubt, other))),
    );
    this.reviews.derive(file, sentence, (decisions) =>
      mended.flatMap((doubt) => {
        const { sentence: before, word, finding } = doubt;
        if (decisions.isSettled(sentence, word, finding.columns ?? [])) return [];
        const status = isAsSuggested(doubt, sentence) ? 'applied' : 'corrected';
        return decisions.decide(sentence, word, verdictOn(finding, before.words[word - 1], status));
      }),
    );
  }

  private doubtsIn(file: TreebankFile, sentence: Sentence): Doubted[] {
    return this.findings
      .candidates(file, { sentence, line: 0, number: 0 }, 'review')
      .flatMap((finding) =>
        finding.kinship && finding.word ? { sentence, word: finding.word, finding } : [],
      );
  }
}

function isSameQuestion(a: Doubted, b: Doubted): boolean {
  return a.word === b.word && a.finding.code === b.finding.code;
}

function isAsSuggested(
  { word, finding: { columns = [], cells } }: Doubted,
  now: Sentence,
): boolean {
  return columns.every((column) => now.words[word - 1][column] === cells?.[column]);
}

/** Whether it is still the same word, with another value in the doubted cells. A blank is no value. */
function isRewritten({ sentence, word, finding }: Doubted, now: Sentence): boolean {
  const [before, after] = [sentence, now].map(({ words }) => words.at(word - 1));
  if (!before || after?.form !== before.form || sentence.wordCount !== now.wordCount) return false;
  const changed = finding.columns?.filter((column) => before[column] !== after[column]) ?? [];
  return (
    changed.length > 0 &&
    changed.every((column) => after[column] && (after[column] !== '_' || column === 'feats'))
  );
}

import type { Sentence } from '../../conllu/sentence';
import type { Refused } from '../../conllu/structure/operations';
import { Learner } from '../../findings/learning/learner';
import { inTimeOrder, lessonsIn, type Lesson } from '../../findings/learning/lessons';
import type { Documents } from './documents';
import type { Reviews } from './reviews';
import type { Treebank, TreebankFile } from './treebank';

export interface FileLesson extends Lesson {
  readonly file: TreebankFile;
}

/** What each treebank's decisions teach. Nothing is stored: it follows from the text and the review file. */
export class Learned {
  private readonly lessons = new WeakMap<TreebankFile, Map<Sentence, FileLesson[]>>();
  private readonly learners = new WeakMap<Treebank, Learner<FileLesson>>();

  constructor(
    files: Documents,
    private readonly reviews: Reviews,
  ) {
    reviews.onDidChange(({ file, sentences }) => this.reread(file, sentences));
    files.onDidChange(({ file, cause, removed, added }) => {
      if (cause === 'join' || cause === 'leave') this.learners.delete(file.treebank);
      else this.reread(file, removed.concat(added));
    });
  }

  of(treebank: Treebank): Learner<FileLesson> {
    const learner = this.learners.get(treebank) ?? new Learner(this.lessonsOf(treebank));
    this.learners.set(treebank, learner);
    return learner;
  }

  /** Makes a decision, and adds a note on each pattern that it has made quiet. */
  async noting<Done extends { readonly notes: readonly string[] }>(
    treebanks: readonly Treebank[],
    decide: () => Promise<Done | Refused>,
  ): Promise<Done | Refused> {
    const quiet = (): Learner['quiet'] => treebanks.flatMap((treebank) => this.of(treebank).quiet);
    const before = new Map(quiet());
    const result = await decide();
    if ('refusal' in result) return result;
    const notes = quiet()
      .filter(([family]) => !before.has(family))
      .map(
        ([family, { length }]) =>
          `“${family}” has been kept ${length} times in a row, so it gets no more underlines.`,
      );
    return { ...result, notes: [...result.notes, ...notes] };
  }

  private lessonsOf({ orderedFiles }: Treebank): FileLesson[] {
    return inTimeOrder(
      orderedFiles.flatMap((file) => [...(this.lessons.get(file)?.values() ?? [])].flat()),
    );
  }

  private reread(file: TreebankFile, sentences: readonly Sentence[]): void {
    const decisions = this.reviews.of(file);
    const bySentence = this.lessons.get(file) ?? new Map<Sentence, FileLesson[]>();
    this.lessons.set(file, bySentence);
    for (const sentence of sentences) {
      const lessons = file.find(sentence) ? lessonsIn(sentence, decisions) : [];
      if (bySentence.delete(sentence) || lessons.length > 0) this.learners.delete(file.treebank);
      if (lessons.length > 0)
        bySentence.set(
          sentence,
          lessons.map((lesson) => ({ ...lesson, file })),
        );
    }
  }
}

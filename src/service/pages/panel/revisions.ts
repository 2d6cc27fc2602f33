import type { Spot } from '../../state/treebank';

/** Numbers the versions of the sentence on show, to tell which of the panel's actions still apply. */
export class Revisions {
  current = 0;
  private oldestValid = 0;
  private shown: Spot | undefined;
  private expected: string | undefined;

  /** Whether this is another sentence than before, or another version of it. */
  advance(spot: Spot | undefined): boolean {
    const before = this.shown;
    this.shown = spot;
    const isSamePlace =
      spot?.file === before?.file && spot?.placed.number === before?.placed.number;
    if (isSamePlace && spot?.placed.sentence === before?.placed.sentence) return false;
    this.current++;
    if (!isSamePlace || spot?.placed.sentence.source !== this.expected)
      this.oldestValid = this.current;
    this.expected = undefined;
    return true;
  }

  /**
   * Announces the text that the panel's own edit will give. If every line keeps its number, what a
   * quick typist did before seeing that edit still means the same.
   */
  expect(source: string): void {
    this.expected = source;
  }

  get isExpecting(): boolean {
    return this.expected !== undefined;
  }

  isValid(revision: number): boolean {
    return revision >= this.oldestValid && revision <= this.current;
  }
}

import { applyEdits, type Position, type TextEdit } from './edits';
import { readLayout, readSentence, readSentences, splitSentences } from './read';
import type { PlacedSentence, Sentence } from './sentence';

/** A text that is being edited. An edit re-reads only the sentences that it touches. */
export class ConlluDocument {
  /** Every part of the text, stray comments and blank lines included. */
  blocks: readonly PlacedSentence[] = [];
  /** The blocks that have words. Sentence number n is at index n − 1. */
  sentences: readonly PlacedSentence[] = [];

  constructor(text: string) {
    this.place(readSentences(text).map(({ sentence }) => sentence));
  }

  get text(): string {
    return this.blocks.map(({ sentence }) => sentence.source).join('');
  }

  /** The block that holds a line; the last one for a line past the end. */
  blockAt(line: number): PlacedSentence | undefined {
    return this.blocks[this.indexAt(line)];
  }

  edit(edit: TextEdit): void {
    // An edit at a border can join a sentence to either neighbour.
    const first = Math.max(this.indexAt(edit.start.line) - 1, 0);
    const touched = this.blocks.slice(first, this.indexAt(edit.end.line) + 2);
    const local = ({ line, character }: Position): Position => ({
      line: line - (touched[0]?.line ?? 0),
      character,
    });
    const text = applyEdits(touched.map(({ sentence }) => sentence.source).join(''), [
      { start: local(edit.start), end: local(edit.end), text: edit.text },
    ]);

    const unchanged = new Map(touched.map(({ sentence }) => [sentence.source, sentence]));
    const all = this.blocks.map(({ sentence }) => sentence);
    const layout = first === 0 ? readLayout(text) : all[0].layout;
    const reread = splitSentences(text).map((source) => {
      const sentence = unchanged.get(source) ?? readSentence(source, layout);
      unchanged.delete(source);
      return sentence;
    });
    const edited = all.slice(0, first).concat(reread, all.slice(first + touched.length));
    const sameLayout = String(layout) === String(all[0]?.layout);
    this.place(sameLayout ? edited : edited.map(({ source }) => readSentence(source, layout)));
  }

  private place(sentences: readonly Sentence[]): void {
    let nextLine = 0;
    let count = 0;
    this.blocks = sentences.map((sentence) => {
      const line = nextLine;
      nextLine += sentence.lineCount;
      return { sentence, line, number: sentence.words.length > 0 ? ++count : 0 };
    });
    this.sentences = this.blocks.filter(({ number }) => number > 0);
  }

  private indexAt(line: number): number {
    let low = 0;
    let high = this.blocks.length - 1;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.blocks[middle].line <= line) low = middle;
      else high = middle - 1;
    }
    return low;
  }
}

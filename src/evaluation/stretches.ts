import type { Stream } from '../conllu/read';
import type { Sentence } from '../conllu/sentence';
import { CharacterLayout } from './alignment';

/** The two files do not spell the same text. */
export class DifferentTextError extends Error {
  /** @param sentence Of the system file, counted from 0. */
  constructor(
    readonly sentence: number,
    message: string,
  ) {
    super(message);
  }
}

const QUOTED_CHARACTERS = 20;

/**
 * Cuts two annotations of one text wherever both end a sentence with the same token. No alignment and
 * no arc crosses such a cut, so each stretch can be scored alone, and most are one sentence.
 * @throws DifferentTextError
 */
export async function* stretchesOf(
  goldSentences: Stream<Sentence>,
  systemSentences: Stream<Sentence>,
): AsyncGenerator<[gold: CharacterLayout, system: CharacterLayout]> {
  const [gold, system] = [new Side(goldSentences), new Side(systemSentences)];
  while (await (gold.text.length <= system.text.length ? gold : system).advance()) {
    if (!gold.stretch.endsLike(system.stretch)) continue;
    if (gold.text !== system.text) break;
    yield [gold.cut(), system.cut()];
  }

  // Either the texts differ, or one file has ended and the other should have no more to say.
  let at = 0;
  while (at < gold.text.length && gold.text[at] === system.text[at]) at++;
  for (const side of [gold, system])
    while (side.text.length < at + QUOTED_CHARACTERS && (await side.advance()));
  if (gold.text === system.text) return yield [gold.cut(), system.cut()];
  const quote = ({ text }: Side): string =>
    at < text.length
      ? `‘${text.slice(at, at + QUOTED_CHARACTERS).toWellFormed()}’`
      : 'nothing more';
  throw new DifferentTextError(
    system.sentenceAt(at),
    `the text differs from the gold file’s: ${quote(system)} here, ${quote(gold)} there`,
  );
}

/** One of the two files, with what has been read of it since the last cut. */
class Side {
  stretch = new CharacterLayout();
  private sentencesBefore = 0;
  private readonly sentences: AsyncIterator<Sentence> | Iterator<Sentence>;

  constructor(sentences: Stream<Sentence>) {
    this.sentences =
      Symbol.asyncIterator in sentences
        ? sentences[Symbol.asyncIterator]()
        : sentences[Symbol.iterator]();
  }

  get text(): string {
    return this.stretch.characters;
  }

  /** Answers whether there was another sentence. */
  async advance(): Promise<boolean> {
    const next = await this.sentences.next();
    if (!next.done) this.stretch.add(next.value);
    return !next.done;
  }

  cut(): CharacterLayout {
    const { stretch } = this;
    this.sentencesBefore += stretch.sentences.length;
    this.stretch = new CharacterLayout();
    return stretch;
  }

  /** Counted from 0 in the file. Past the end of the text, it is the last. */
  sentenceAt(character: number): number {
    const { sentences } = this.stretch;
    return this.sentencesBefore + sentences.findLastIndex(({ start }) => start <= character);
  }
}

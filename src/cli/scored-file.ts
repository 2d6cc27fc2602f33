import { CompactSentence } from '../conllu/compact';
import type { PlacedSentence, Sentence } from '../conllu/sentence';
import { treeFault } from '../evaluation/tree-faults';
import type { Input } from '../service/inputs';
import { InputError } from '../storage/input-error';
import { counted, say } from './output';

interface ScoringOptions {
  readonly multiRoot?: boolean;
  readonly paths?: boolean;
}

const BAD_TREES_SHOWN = 10;

/** Warns of the first few sentences that are no trees, and counts the rest. */
export class BadTrees {
  private count = 0;

  constructor(
    private readonly file: string,
    private readonly options: ScoringOptions,
    private readonly warn: (warning: string) => void,
  ) {}

  check({ sentence, line, number }: PlacedSentence): void {
    const fault = sentence.intact && treeFault(sentence, this.options);
    if (!fault || ++this.count > BAD_TREES_SHOWN) return;
    const place = `${this.file}:${line + fault.line + 1}`;
    this.warn(`${place}: warning: sentence ${number} is scored, but is no tree. ${fault.message}`);
  }

  end(): void {
    if (this.count > BAD_TREES_SHOWN)
      this.warn(`${this.file}: warning: ${counted(this.count, 'sentence')} are no trees.`);
  }
}

/** A gold or a system file. The two are read side by side, so what is wrong with each waits for `finish`. */
export class ScoredFile {
  /** They end early at a fault. */
  readonly sentences: AsyncGenerator<Sentence>;
  /** Where each of those so far starts. */
  readonly lines: number[] = [];
  /** Only for `--paths`. */
  readonly kept: PlacedSentence[] = [];
  private readonly warnings: string[] = [];
  private failure: unknown;

  constructor(
    readonly input: Input,
    options: ScoringOptions,
  ) {
    this.sentences = this.read(options);
  }

  /** Reads the rest. Rejects if the file cannot be scored, and otherwise gives its warnings. */
  async finish(): Promise<void> {
    while (!(await this.sentences.next()).done);
    if (this.failure) throw this.failure;
    if (this.lines.length === 0)
      throw new InputError(this.input.name, 'this file has no sentences');
    for (const warning of this.warnings) say(warning);
  }

  private async *read(options: ScoringOptions): AsyncGenerator<Sentence> {
    const { input } = this;
    const badTrees = new BadTrees(input.name, options, (warning) => this.warnings.push(warning));
    try {
      for await (const placed of input.sentences({ marked: options.paths })) {
        const { sentence, line } = placed;
        if (!sentence.intact) {
          const [problem] = sentence.problems;
          throw new InputError(input.name, problem.message, line + problem.line + 1);
        }
        badTrees.check(placed);
        this.lines.push(line);
        if (options.paths) this.kept.push({ ...placed, sentence: CompactSentence.of(sentence) });
        yield sentence;
      }
      badTrees.end();
    } catch (error) {
      this.failure = error;
    }
  }
}

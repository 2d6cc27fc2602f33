import {
  doubtBelow,
  findingOf,
  Verdicts,
  type FindingCode,
  type Thresholds,
} from '../analysis/findings';
import type { Doubt, Judgement } from '../analysis/judge';
import { RelationUsage } from '../analysis/relation-usage';
import type { PlacedSentence } from '../conllu/sentence';
import { hashText } from '../trees/random';
import type { FindingRecord } from './finding-printer';
import { counted, say } from './output';

interface Judged {
  readonly file: string;
  readonly line: number;
  readonly number: number;
  readonly judgement: Judgement;
}

/** Gathers the judgements of one treebank, and turns them into findings. A sentence present twice counts once. */
export class AttachmentCheck {
  readonly judging: { readonly doubtBelow: number };
  private readonly bySource = new Map<number, Judged>();
  private readonly usage = new RelationUsage();

  constructor(private readonly options: Thresholds & { readonly top?: number }) {
    this.judging = { doubtBelow: options.top === undefined ? doubtBelow(options) : Infinity };
  }

  add(file: string, { sentence, line, number }: PlacedSentence, judgement: Judgement): void {
    const key = hashText(sentence.source);
    if (this.bySource.has(key)) return;
    this.bySource.set(key, { file, line, number, judgement });
    this.usage.add(sentence);
  }

  /** What the editor would mark. */
  findings(): FindingRecord[] {
    const judged = [...this.bySource.values()];
    const verdicts = this.verdicts();
    if (verdicts.poorFit) {
      return [
        {
          file: judged[0].file,
          line: 1,
          sentence: 1,
          word: null,
          code: 'poor-fit',
          severity: 'info',
          message: verdicts.poorFit,
        },
      ];
    }
    if (verdicts.overBudget > 0) {
      say(
        `${counted(verdicts.overBudget, 'unlikely attachment')} over the budget went unlisted; --top shows them.`,
      );
    }
    return judged.flatMap((sentence) =>
      sentence.judgement.doubts.flatMap((doubt) => {
        const code = verdicts.codeOf(doubt);
        return code ? this.record(sentence, doubt, code) : [];
      }),
    );
  }

  mostSuspicious(): FindingRecord[] {
    const { poorFit } = this.verdicts();
    if (poorFit) say(poorFit);
    return [...this.bySource.values()]
      .flatMap((sentence) => sentence.judgement.doubts.map((doubt) => ({ sentence, doubt })))
      .sort((a, b) => b.doubt.surprise - a.doubt.surprise)
      .slice(0, this.options.top)
      .map(({ sentence, doubt }) => this.record(sentence, doubt, 'unlikely-attachment'));
  }

  private verdicts(): Verdicts {
    return new Verdicts(
      [...this.bySource.values()].map(({ judgement }) => judgement),
      this.options,
    );
  }

  private record({ file, line, number }: Judged, doubt: Doubt, code: FindingCode): FindingRecord {
    const { message, suggestion } = findingOf(code, doubt, this.usage);
    return {
      file,
      line: line + doubt.line + 1,
      sentence: number,
      word: doubt.word,
      code,
      severity: code === 'unlikely-attachment' ? 'warning' : 'hint',
      message,
      score: doubt.surprise,
      suggestion: suggestion ? { head: suggestion.head, deprel: suggestion.deprel } : undefined,
    };
  }
}

import { cellSpan } from '../cells';
import type { Column, PlacedSentence, Row } from '../sentence';
import type { SentenceCheck } from './check-sentence';
import type { CheckedBlock } from './checked-text';
import { CODES, type Code } from './codes';
import type { Coverage, Plan } from './plan';
import { wordOnLine, type SentenceProblem } from './report';
import type { TreebankRegister } from './treebank-register';
import type { Violation } from './violation';

/** Faults of a whole file, or of a whole treebank, that would otherwise show in every sentence. */
export const ONCE_IN_A_FILE = new Set<Code>([
  'non-unix-newline',
  'spreadsheet-export',
  'edeps-only-sometimes',
  'eorphan-after-empty-node',
  'empty-node-after-eorphan',
]);

/** Starts the one error that stands for all of a file's unparsed sentences. */
export const NOT_PARSED = 'This sentence is not parsed yet';

const ASKING_FOR_A_FEATURE = new Set<Code>(['pron-det-without-prontype', 'goeswith-missing-typo']);

/** One walk through a file: places each sentence's problems, and adds those across sentences. */
export class FilePass {
  private found: Violation[] = [];
  private readonly reportedOnce = new Set<Code>();
  private lastEndedWithoutSpace = false;
  private parsed = 0;
  private unparsed = 0;
  private firstUnparsed: PlacedSentence | undefined;

  constructor(
    private readonly name: string,
    readonly plan: Plan,
    private readonly register: TreebankRegister,
  ) {
    register.startFile(name);
    register.held.hasFeatures ||= plan.startsWithFeatures;
  }

  add(placed: PlacedSentence, check: SentenceCheck): void {
    const { held } = this.register;
    if (check.hasFeatures && !held.hasFeatures)
      this.found = this.found.concat(held.meetFeature(this.name));
    for (const problem of check.problems) this.report(placed, problem);
    if (placed.number === 0) return;
    this.checkComments(placed, check);
    if (check.isParsed) {
      this.parsed++;
      this.checkEnhancements(placed, check);
    } else if (check.isParsed === false) {
      this.unparsed++;
      this.firstUnparsed ??= placed;
    }
  }

  /** A file without any heads is awaiting a parser. One that lacks some is unfinished, and fails. */
  end(): void {
    const placed = this.firstUnparsed;
    if (!placed || (this.parsed === 0 && !this.plan.isStrict)) return;
    const others = this.unparsed > 1 ? `, like ${this.unparsed - 1} more after it` : '';
    const message = `${NOT_PARSED}${others}. Fill in HEAD and DEPREL.`;
    this.reportCell(placed, 'invalid-head', placed.sentence.words[0], 'head', message);
  }

  /**
   * The violations of a finished pass, sorted by line, after one block has changed. Gives nothing
   * when the change could affect other blocks, and the file has to be walked again.
   */
  patch(
    violations: readonly Violation[],
    before: CheckedBlock,
    after: CheckedBlock,
  ): Violation[] | undefined {
    const { line, sentence } = before.placed;
    const { held } = this.register;
    const isLocal =
      before.placed.number === after.placed.number &&
      before.check.hasEnhancedGraph === after.check.hasEnhancedGraph &&
      before.check.hasEnhancement === after.check.hasEnhancement &&
      held.copiedTree?.[1].sentence !== before.placed.number &&
      !this.reportedOnce.has('edeps-only-sometimes') &&
      before.check.endsWithoutSpace === after.check.endsWithoutSpace &&
      (this.plan.startsWithFeatures || (!held.hasFeatures && !after.check.hasFeatures)) &&
      [before.check, after.check].every(concernsOnlyItself);
    if (!isLocal) return undefined;

    const indexOfLine = (first: number): number =>
      violations.findLastIndex((violation) => violation.line < first) + 1;
    for (const problem of after.check.problems) this.report(after.placed, problem);
    const rest = violations.slice(indexOfLine(line + sentence.lineCount));
    const shift = after.placed.sentence.lineCount - sentence.lineCount;
    const moved = shift === 0 ? rest : rest.map((old) => ({ ...old, line: old.line + shift }));
    return violations.slice(0, indexOfLine(line)).concat(this.take(), moved);
  }

  /** The violations since the last call. */
  take(): Violation[] {
    return this.found.splice(0);
  }

  get coverage(): Coverage {
    return this.plan.coverage(this.parsed, this.unparsed);
  }

  private checkComments(placed: PlacedSentence, check: SentenceCheck): void {
    const { sentId, parallelId, boundary } = check;
    const sentIdFault = sentId && this.register.addSentId(sentId, placed.number);
    if (sentIdFault) this.report(placed, { ...sentIdFault, line: sentId.line });
    if (parallelId) {
      for (const fault of this.register.addParallelId(parallelId.value, placed.number))
        this.report(placed, { ...fault, line: parallelId.line });
    }

    if (boundary && this.lastEndedWithoutSpace) {
      const message =
        'A paragraph or document starts here, so remove SpaceAfter=No from the token before.';
      this.report(placed, { code: 'spaceafter-newdocpar', message, line: boundary.line });
    }
    this.lastEndedWithoutSpace = check.endsWithoutSpace ?? false;
  }

  private checkEnhancements(placed: PlacedSentence, check: SentenceCheck): void {
    const { register } = this;
    const { hasEnhancedGraph, emptyNode, enhancedOrphan } = check;
    if (check.hasEnhancement) register.held.hasEnhancement = true;
    if (hasEnhancedGraph && !register.held.hasEnhancement && !register.held.copiedTree) {
      const message =
        'DEPS only repeats HEAD and DEPREL, here and in all other sentences. Add enhancements, or write _ in DEPS.';
      const code = 'edeps-identical-to-basic-trees';
      this.reportCell(placed, code, placed.sentence.words[0], 'deps', message);
    }
    register.hasEnhancedGraphs ??= hasEnhancedGraph;
    if (hasEnhancedGraph !== register.hasEnhancedGraphs) {
      const contrast = hasEnhancedGraph
        ? 'has an enhanced graph, but the first has none'
        : 'has no enhanced graph, but the first has one';
      const message = `This sentence ${contrast}. Fill in DEPS in all sentences or in none.`;
      this.reportCell(placed, 'edeps-only-sometimes', placed.sentence.words[0], 'deps', message);
    }
    if (emptyNode && register.hasEnhancedOrphans) {
      const message =
        'Earlier sentences keep orphan in DEPS. Resolve gapping by empty nodes everywhere or nowhere.';
      this.reportCell(placed, 'empty-node-after-eorphan', emptyNode, 'id', message);
    }
    if (emptyNode) register.hasEmptyNodes = true;
    if (enhancedOrphan && register.hasEmptyNodes) {
      const message =
        'This treebank resolves gapping by empty nodes. Attach this word to one, not as orphan.';
      this.reportCell(placed, 'eorphan-after-empty-node', enhancedOrphan, 'deps', message);
    }
    if (enhancedOrphan) register.hasEnhancedOrphans = true;
  }

  private reportCell(
    placed: PlacedSentence,
    code: Code,
    row: Row,
    column: Column,
    message: string,
  ): void {
    if (this.reportedOnce.has(code)) return;
    this.report(placed, {
      code,
      message,
      line: row.line,
      word: wordOnLine(placed.sentence.words, row.line),
      span: cellSpan(placed.sentence, row, column),
    });
  }

  private report(placed: PlacedSentence, problem: SentenceProblem): void {
    const { code, message, line, span, word, otherWords } = problem;
    if (!this.plan.includes(code) || this.reportedOnce.has(code)) return;
    if (ONCE_IN_A_FILE.has(code)) this.reportedOnce.add(code);
    const { level, url } = CODES[code];
    const violation = {
      code,
      level,
      severity: this.plan.severityOf(code),
      message,
      url,
      line: placed.line + line,
      span,
      sentence: placed.number,
      word,
      otherWords,
    };
    const { held } = this.register;
    if (code === 'edeps-identical-to-basic-trees') held.copiedTree = [this.name, violation];
    else if (held.hasFeatures || !ASKING_FOR_A_FEATURE.has(code)) this.found.push(violation);
    else held.untilFeature(this.name, violation);
  }
}

function concernsOnlyItself(check: SentenceCheck): boolean {
  const { isParsed, parallelId, boundary, emptyNode, enhancedOrphan, problems } = check;
  if (!isParsed || parallelId || boundary || emptyNode || enhancedOrphan) return false;
  // A last line without a line end lies outside the block's count of lines.
  return !problems.some(
    ({ code }) =>
      ONCE_IN_A_FILE.has(code) || code === 'missing-empty-line' || code === 'pseudo-empty-line',
  );
}

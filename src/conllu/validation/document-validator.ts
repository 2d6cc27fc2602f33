import { changeBetween } from '../change';
import type { PlacedSentence, Sentence } from '../sentence';
import { checkSentence, type SentenceCheck } from './check-sentence';
import { CheckedText } from './checked-text';
import { FilePass } from './file-pass';
import { HeldViolations } from './held-violations';
import type { LanguageRules } from './language';
import { Plan, type Coverage, type ValidationOptions } from './plan';
import { SCHEME_SAMPLE_SIZE } from './scheme';
import { TreebankRegister } from './treebank-register';
import type { Violation } from './violation';

export interface Validation {
  /** In the order of their lines. */
  readonly violations: readonly Violation[];
  readonly coverage: Coverage;
}

interface Walk {
  readonly pass: FilePass;
  readonly violations: readonly Violation[];
}

/** A `ConlluDocument`, or the result of `readSentences` under that name. */
interface Blocks {
  readonly blocks: readonly PlacedSentence[];
}

/** Validates a text again and again as it is edited, checking only sentences it has not seen. */
export class DocumentValidator {
  private checks = new WeakMap<Sentence, SentenceCheck>();
  private text = new CheckedText();
  private last: Walk | undefined;
  private checkedFor: LanguageRules | undefined;
  private planned: { plan: Plan; sample: Sentence[] } | undefined;

  constructor(
    private readonly name: string,
    private readonly options: ValidationOptions = {},
  ) {}

  /**
   * Checks about `wordBudget` words that are not checked yet, and says whether none are left.
   * Calling it until then, with pauses, keeps the first `validate` of a large file from blocking.
   */
  prepare({ blocks }: Blocks, wordBudget: number): boolean {
    const plan = this.planFor(blocks);
    let budget = wordBudget;
    for (const { sentence } of changeBetween(this.text.blocks, blocks).added) {
      if (this.checks.has(sentence)) continue;
      this.check(sentence, plan);
      budget -= sentence.words.length + 1;
      if (budget <= 0) return false;
    }
    return true;
  }

  validate({ blocks }: Blocks): Validation {
    const plan = this.planFor(blocks);
    const change = this.text.update(blocks, (sentence) => this.check(sentence, plan));
    const last = this.last?.pass.plan === plan ? this.last : undefined;
    const patched = change && last?.pass.patch(last.violations, ...change);
    this.last =
      last && patched ? { pass: last.pass, violations: patched } : this.walk(blocks, plan);
    return { violations: this.last.violations, coverage: this.last.pass.coverage };
  }

  private walk(blocks: readonly PlacedSentence[], plan: Plan): Walk {
    const { checks, repeatedIds } = this.text;
    const held = new HeldViolations();
    const pass = new FilePass(this.name, plan, new TreebankRegister(held, repeatedIds));
    blocks.forEach((placed, index) => pass.add(placed, checks[index]));
    pass.end();
    const violations = pass.take().concat(held.end().map(([, violation]) => violation));
    return { pass, violations: violations.sort((a, b) => a.line - b.line) };
  }

  private check(sentence: Sentence, plan: Plan): SentenceCheck {
    let check = this.checks.get(sentence);
    if (!check) {
      check = checkSentence(sentence, plan.language);
      this.checks.set(sentence, check);
    }
    return check;
  }

  private planFor(blocks: readonly PlacedSentence[]): Plan {
    const sample = blocks.slice(0, SCHEME_SAMPLE_SIZE).map(({ sentence }) => sentence);
    const last = this.planned;
    if (
      last?.sample.length === sample.length &&
      last.sample.every((old, index) => old === sample[index])
    ) {
      return last.plan;
    }
    const plan = new Plan(this.name, this.options, sample);
    this.planned = { plan, sample };
    if (plan.language?.rules !== this.checkedFor) {
      this.checks = new WeakMap();
      this.text = new CheckedText();
    }
    this.checkedFor = plan.language?.rules;
    return plan;
  }
}

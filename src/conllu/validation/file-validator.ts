import type { PlacedSentence } from '../sentence';
import { detach } from './cell-cache';
import { checkSentence } from './check-sentence';
import { FilePass } from './file-pass';
import { Plan, type Coverage, type ValidationOptions } from './plan';
import { SCHEME_SAMPLE_SIZE } from './scheme';
import { TreebankRegister } from './treebank-register';
import type { Violation } from './violation';

/**
 * Validates a file that streams past. Give the files of one treebank the same register, one file
 * after the other, and their ids are checked against each other.
 */
export class FileValidator {
  private sample: PlacedSentence[] = [];
  private pass: FilePass | undefined;
  private readonly own = new TreebankRegister();

  constructor(
    private readonly name: string,
    private readonly options: ValidationOptions = {},
    private readonly shared?: TreebankRegister,
  ) {}

  /** Takes every block, wordless ones too. The first results wait until the scheme is known. */
  push(placed: PlacedSentence): Violation[] {
    if (this.pass) return this.check(this.pass, [placed]);
    this.sample.push(placed);
    return this.sample.length < SCHEME_SAMPLE_SIZE
      ? []
      : this.check(this.start(), this.sample.splice(0));
  }

  end(): { violations: Violation[]; coverage: Coverage } {
    const pass = this.pass ?? this.start();
    const violations = this.check(pass, this.sample.splice(0));
    pass.end();
    const held = this.own.held.end().map(([, violation]) => violation);
    return { violations: violations.concat(pass.take(), held), coverage: pass.coverage };
  }

  private start(): FilePass {
    const plan = new Plan(
      this.name,
      this.options,
      this.sample.map(({ sentence }) => sentence),
    );
    this.pass = new FilePass(this.name, plan, this.shared ?? this.own);
    return this.pass;
  }

  private check(pass: FilePass, blocks: readonly PlacedSentence[]): Violation[] {
    for (const placed of blocks)
      pass.add(placed, checkSentence(placed.sentence, pass.plan.language));
    // Messages quote the text, and the caller may keep them long after the sentence is gone.
    return pass.take().map((violation) => ({ ...violation, message: detach(violation.message) }));
  }
}

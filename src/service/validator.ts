import type { Stream } from '../conllu/read';
import type { PlacedSentence } from '../conllu/sentence';
import { isReleaseFile } from '../conllu/treebanks';
import { FileValidator } from '../conllu/validation/file-validator';
import { HeldViolations } from '../conllu/validation/held-violations';
import type { ValidationOptions } from '../conllu/validation/plan';
import { TreebankRegister } from '../conllu/validation/treebank-register';
import type { Finding } from '../findings/finding';
import type { Uri } from '../host/uri';
import { paced, readInPieces } from './pacing';

/** A file that is checked once, without being held. */
export interface FileText {
  readonly uri: Uri;
  /** As messages name it. */
  readonly name: string;
  readonly text: string;
}

/** A check that needs nothing but the files of one treebank. */
export type TextCheck = (
  files: readonly FileText[],
) => Promise<ReadonlyMap<Uri, readonly Finding[]>>;

/** Validates the files of one treebank as they stream past, one after the other. */
export class TreebankValidator {
  /** What was really validated, in words. */
  readonly coverage = new Set<string>();
  /** Ids must be unique across a release's files. */
  private readonly releaseIds = new TreebankRegister();
  /** The other files may each count their ids from 1, but are one treebank too. */
  private readonly heldOfOthers = new HeldViolations();

  constructor(
    private readonly options: ValidationOptions,
    private readonly isReleased = isReleaseFile,
  ) {}

  /** @param wasUd At the revision that the file is compared with. */
  async *violationsIn(
    name: string,
    blocks: Stream<PlacedSentence>,
    wasUd = false,
  ): AsyncGenerator<Finding[]> {
    const validator = new FileValidator(
      name,
      { ...this.options, scheme: this.options.scheme ?? (wasUd ? 'ud' : undefined) },
      this.isReleased(name) ? this.releaseIds : new TreebankRegister(this.heldOfOthers),
    );
    for await (const placed of blocks) {
      const violations = validator.push(placed);
      if (violations.length > 0) yield violations;
    }
    const { violations, coverage } = validator.end();
    this.coverage.add(coverage.description);
    yield violations;
  }

  /** After the last file: the violations that only the files together show, each with its file's name. */
  end(): (readonly [string, Finding])[] {
    return [...this.heldOfOthers.end(), ...this.releaseIds.held.end()];
  }
}

/** The validator, for files that are not held. It lets keystrokes through. */
export function validating(options: ValidationOptions): TextCheck {
  return async (files) => {
    const validator = new TreebankValidator(options);
    const found = new Map<Uri, Finding[]>();
    for (const { uri, name, text } of files) {
      const batches: Finding[][] = [];
      for await (const violations of validator.violationsIn(name, paced(readInPieces(text))))
        batches.push(violations);
      found.set(uri, batches.flat());
    }
    for (const [name, violation] of validator.end())
      found.get(files.find((file) => file.name === name)?.uri ?? '')?.push(violation);
    return found;
  };
}

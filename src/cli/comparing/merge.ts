import type { Annotations } from '../../compare/annotations';
import { mergedFile, type Merge } from '../../compare/merge';
import { remarksOn } from '../../compare/remarks';
import type { ValidationOptions } from '../../conllu/validation';
import { EXIT_ERRORS_FOUND, finishWithoutReader, print, say } from '../output';
import { firstOf, placeOf } from './wording';

export async function printMerge(
  annotations: Annotations,
  merge: Merge,
  validation: ValidationOptions,
): Promise<void> {
  finishWithoutReader();
  for (const { ballot, text, fault, closeCalls } of mergedFile(annotations, merge, validation)) {
    await print(text);
    const notes = remarksOn(annotations, ballot);
    if (fault) {
      notes.push(`is not settled. ${fault}`);
      process.exitCode = EXIT_ERRORS_FOUND;
    } else if (closeCalls.length > 0) {
      notes.push(`has no clear majority at ${closeCalls.join(', ')}.`);
    }
    for (const note of notes) say(`${placeOf(firstOf(ballot))} ${note}`);
  }
}

import { join } from 'node:path';
import { Annotations, type Annotation } from '../../compare/annotations';
import type { Inputs } from '../../service/inputs';
import { say, UsageError } from '../output';
import { blocksAt } from './sides';
import { describeLeftOut, firstOf, placeOf } from './wording';

/** Each path is one annotator's file or folder. Says which parts of them cannot be set side by side. */
export async function annotationsAt(
  inputs: Inputs,
  paths: readonly string[],
  purpose: { isMerging: boolean },
): Promise<Annotations> {
  const files: Annotation[] = [];
  for (const name of paths) {
    const blocks = await blocksAt(inputs, name);
    for (const { number, sentence, file = '', line } of blocks)
      if (number === 0 && sentence.source.trim())
        say(`${join(name, file)}:${line + 1}: this block has no words, and is left out.`);
    files.push({ name, sentences: blocks.filter(({ number }) => number > 0) });
  }
  const annotations = new Annotations(files);
  const objection = annotations.objection(purpose);
  if (objection) throw new UsageError(objection);
  for (const ballot of annotations.ballots()) {
    const { isTied, leftOut } = ballot;
    if (isTied) say(`${placeOf(firstOf(ballot))} is disputed, by a tie. ${leftOut[0].reason}`);
    else for (const version of leftOut) say(describeLeftOut(version));
  }
  return annotations;
}

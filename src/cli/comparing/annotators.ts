import { Annotations, type Ballot, type LeftOut } from '../../compare/annotations';
import { referenceTo } from '../../compare/comparison';
import { mergedSentence, type Merge } from '../../compare/consensus';
import type { CellColumn } from '../../compare/differences';
import { ReliabilityTally, type Reliability } from '../../compare/reliability';
import {
  cellsOf,
  describeVote,
  entropyOf,
  isDisputed,
  namesOf,
  pollsOf,
  type Poll,
} from '../../compare/votes';
import { sentencesOf } from '../../service/features/comparing/folder-comparison';
import type { Inputs } from '../../service/inputs';
import { print, printable, say, table, UsageError } from '../output';
import { editionOf, isFolder } from './sides';
import { asLines, describeLeftOut, percent, placeOf } from './wording';

export interface AnnotatorOptions {
  readonly format: 'text' | 'json';
  readonly columns: readonly CellColumn[];
  readonly summary?: boolean;
  readonly subtypes?: boolean;
  readonly merge?: Merge;
}

interface Disputed {
  readonly ballot: Ballot;
  readonly polls: readonly Poll[];
  readonly entropy: number;
}

/** Each path is one annotator's file or folder. */
export async function printAnnotators(
  inputs: Inputs,
  paths: readonly string[],
  options: AnnotatorOptions,
): Promise<void> {
  const annotations = await annotationsAt(inputs, paths);
  const { merge, columns } = options;
  const objection = annotations.objection({ isMerging: merge !== undefined });
  if (objection) throw new UsageError(objection);

  const tally = new ReliabilityTally(annotations, options);
  const disputed: Disputed[] = [];
  const leftOut: LeftOut[] = [];
  for (const ballot of annotations.ballots()) {
    leftOut.push(...ballot.leftOut);
    if (merge) {
      await print(mergedSentence(ballot, merge));
      continue;
    }
    const all = pollsOf(ballot);
    tally.add(ballot, all);
    const polls = all.filter(
      (poll) => isDisputed(poll) && (poll.aspect === 'arc' || columns.includes(poll.aspect)),
    );
    if (polls.length > 0) disputed.push({ ballot, polls, entropy: entropyOf(polls) });
  }
  for (const version of leftOut) say(describeLeftOut(version));
  if (merge) return;

  disputed.sort((a, b) => b.entropy - a.entropy);
  const listed = options.summary ? undefined : disputed;
  if (options.format === 'text')
    return print(
      [asLines(listed?.flatMap(linesOf) ?? []), ...scores(tally.result(), disputed.length)]
        .filter(Boolean)
        .join('\n'),
    );
  const report = {
    ...tally.result(),
    disputed: disputed.length,
    sentences: listed?.map(fieldsOf),
    leftOut: leftOut.map(({ annotator, placed, reason }) => ({
      annotator: annotator.name,
      ...referenceTo(placed),
      reason,
    })),
  };
  await print(`${JSON.stringify(report)}\n`);
}

async function annotationsAt(inputs: Inputs, paths: readonly string[]): Promise<Annotations> {
  const annotations = [];
  for (const name of paths) {
    const sentences = (await isFolder(name))
      ? await sentencesOf(await editionOf(inputs, name))
      : await (await inputs.file(name)).allSentences();
    annotations.push({ name, sentences });
  }
  return new Annotations(annotations);
}

function linesOf({ ballot: { placed, versions }, polls, entropy }: Disputed): string[] {
  const { sentence } = placed;
  const words = polls.map(({ word, aspect, votes }) => {
    const choices = votes.map(
      (vote) => `${describeVote(sentence, aspect, vote)} (${namesOf(vote).join(', ')})`,
    );
    return `  ${word} ‘${sentence.words[word - 1].form}’  ${choices.join('  ')}`;
  });
  return [`${placeOf(versions[0])}, ${entropy.toFixed(2)} nats`, ...words];
}

function fieldsOf({ ballot: { versions }, polls, entropy }: Disputed): object {
  const [{ annotator, placed }] = versions;
  return {
    annotator: annotator.name,
    ...referenceTo(placed),
    entropy,
    disputes: polls.map(({ word, aspect, votes }) => ({
      word,
      form: placed.sentence.words[word - 1].form,
      kind: aspect,
      votes: votes.map((vote) => ({
        cells: cellsOf(aspect, vote.value),
        annotators: namesOf(vote),
      })),
    })),
  };
}

function scores({ compared, alpha, pairs }: Reliability, disputed: number): string[] {
  const coefficient = (value: number | null): string => value?.toFixed(4) ?? '-';
  return [
    [
      ['Pair', 'Words', 'UAS', 'LAS', 'Kappa'],
      ...pairs.map(({ annotators, words, uas, las, kappa }) => [
        printable(annotators.join(', ')),
        String(words),
        percent(uas),
        percent(las),
        coefficient(kappa),
      ]),
    ],
    [
      ['Column', 'Alpha'],
      ...Object.entries(alpha).map(([column, value]) => [column.toUpperCase(), coefficient(value)]),
    ],
    [
      ['Sentences compared', String(compared)],
      ['Sentences disputed', String(disputed)],
    ],
  ].map(table);
}

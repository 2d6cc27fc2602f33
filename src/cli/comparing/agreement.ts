import type { Annotations, Ballot, LeftOut, Version } from '../../compare/annotations';
import { referenceTo } from '../../compare/comparison';
import {
  aspectOf,
  differencesBetween,
  type Aspect,
  type CellColumn,
} from '../../compare/differences';
import { ReliabilityTally, type Reliability } from '../../compare/reliability';
import { remarksOn, reorderings, unevenLines } from '../../compare/remarks';
import {
  cellsOf,
  describeVote,
  entropyOf,
  isDisputed,
  namesOf,
  pollsOf,
  type Poll,
} from '../../compare/votes';
import { coefficient, percent } from '../../drawing/scores';
import { counted, print, printable, table } from '../output';
import { asLines, firstOf, placeOf } from './wording';

export interface AgreementOptions {
  readonly format: 'text' | 'json';
  readonly columns: readonly CellColumn[];
  readonly summary?: boolean;
  readonly subtypes?: boolean;
}

interface Disputed {
  readonly ballot: Ballot;
  readonly polls: readonly Poll[];
  readonly entropy: number;
}

const REMARKS_IN_SUMMARY = 5;

export async function printAgreement(
  annotations: Annotations,
  options: AgreementOptions,
): Promise<void> {
  const tally = new ReliabilityTally(annotations, options);
  const disputed: Disputed[] = [];
  const leftOut: LeftOut[] = [];
  const remarks: { ballot: Ballot; remark: string }[] = [];
  const otherColumns: Partial<Record<Aspect, number>> = {};
  for (const ballot of annotations.ballots()) {
    leftOut.push(...ballot.leftOut);
    remarks.push(...remarksOn(annotations, ballot).map((remark) => ({ ballot, remark })));
    const all = pollsOf(ballot);
    tally.add(ballot, all);
    const polls = all.filter(
      (poll) =>
        isDisputed(poll) && (poll.aspect === 'arc' || options.columns.includes(poll.aspect)),
    );
    const uneven = unevenLines(ballot);
    if (polls.length > 0 || ballot.isTied || uneven.has('multiword') || uneven.has('empty'))
      disputed.push({ ballot, polls, entropy: entropyOf(polls) });
    for (const aspect of unlistedCells(ballot, polls))
      otherColumns[aspect] = (otherColumns[aspect] ?? 0) + 1;
  }
  disputed.sort((a, b) => b.entropy - a.entropy);
  const listed = options.summary ? undefined : disputed;
  const reordered = reorderings(annotations);

  if (options.format === 'json') {
    const report = {
      ...tally.result(),
      disputed: disputed.length,
      sentences: listed?.map(fieldsOf),
      leftOut: leftOut.map((version) => ({ ...referenceOf(version), reason: version.reason })),
      remarks: remarks.map(({ ballot, remark }) => ({ ...referenceOf(firstOf(ballot)), remark })),
      reordered,
      otherColumns,
    };
    return print(`${JSON.stringify(report)}\n`);
  }
  const cells = Object.entries(otherColumns).map(
    ([aspect, words]) =>
      `${aspect === 'arc' ? 'HEAD' : aspect.toUpperCase()} in ${counted(words, 'word')}`,
  );
  const shown = remarks.slice(0, options.summary ? REMARKS_IN_SUMMARY : undefined);
  const notes = [
    ...shown.map(({ ballot, remark }) => `${placeOf(firstOf(ballot))} ${remark}`),
    ...(shown.length < remarks.length ? [`and ${remarks.length - shown.length} more`] : []),
    ...reordered.map(
      ({ annotator, sentences }) =>
        `${annotator} has ${counted(sentences, 'sentence')} in another order or document.`,
    ),
    ...(cells.length > 0
      ? [`Some leave empty, or differ in a column that is not compared: ${cells.join(', ')}.`]
      : []),
  ];
  await print(
    [
      asLines(listed?.flatMap(linesOf) ?? []),
      ...scores(tally.result(), disputed.length),
      asLines(notes),
    ]
      .filter(Boolean)
      .join('\n'),
  );
}

/** The column of each cell that is not the same in all versions, and is not among these disputes. */
function unlistedCells({ versions: [first, ...others] }: Ballot, polls: readonly Poll[]): Aspect[] {
  const cells = new Map(
    others
      .flatMap(({ placed }) => differencesBetween(first.placed.sentence, placed.sentence))
      .map((difference) => [`${difference.word} ${aspectOf(difference)}`, aspectOf(difference)]),
  );
  for (const { word, aspect } of polls) cells.delete(`${word} ${aspect}`);
  return [...cells.values()];
}

function referenceOf({ annotator, placed }: Version): object {
  return { annotator: annotator.name, ...referenceTo(placed) };
}

function linesOf({ ballot: { placed, versions }, polls, entropy }: Disputed): string[] {
  if (polls.length === 0) return [];
  const { sentence } = placed;
  const words = polls.map(({ word, aspect, votes, clashes }) => {
    const choices = votes.map(
      (vote) => `${describeVote(sentence, aspect, vote)} (${namesOf(vote).join(', ')})`,
    );
    if (clashes) choices.push('makes no tree with the others’ arcs');
    return `  ${word} ‘${sentence.words[word - 1].form}’  ${choices.join('  ')}`;
  });
  return [`${placeOf(versions[0])}, ${entropy.toFixed(2)} nats`, ...words];
}

function fieldsOf({ ballot: { versions }, polls, entropy }: Disputed): object {
  const [{ placed }] = versions;
  return {
    ...referenceOf(versions[0]),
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

function scores({ compared, unscored, alpha, pairs }: Reliability, disputed: number): string[] {
  return [
    [
      ['Pair', 'Words', 'UAS', 'LAS', 'Kappa'],
      ...pairs.map(({ annotators, words, uas, las, kappa }) => [
        printable(annotators.join(', ')),
        String(words),
        percent(uas, 2),
        percent(las, 2),
        coefficient(kappa, 4),
      ]),
    ],
    [
      ['Column', 'Alpha'],
      ...Object.entries(alpha).map(([column, value]) => [
        column.toUpperCase(),
        coefficient(value, 4),
      ]),
    ],
    [
      ['Sentences compared', String(compared)],
      ['Sentences disputed', String(disputed)],
      ...(unscored.sentences > 0
        ? [
            ['Sentences not scored', String(unscored.sentences)],
            ['Words not scored', String(unscored.words)],
          ]
        : []),
    ],
  ].map(table);
}

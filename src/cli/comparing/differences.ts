import { describeChange } from '../../compare/changes';
import type {
  ComparisonSummary,
  SentenceComparison,
  SentenceReference,
} from '../../compare/comparison';
import { isArc, type Side } from '../../compare/differences';
import { summariseFolders, type ChangedFile } from '../../compare/folders';
import { describeLines } from '../../compare/lines';
import { groupBy } from '../../compare/matching';
import {
  bothReadings,
  describeSide,
  EVERY_ARC,
  withProbabilities,
} from '../../compare/probabilities';
import { describePlacements, describeUncompared } from '../../compare/unlisted';
import { coefficient, percent } from '../../drawing/scores';
import type { Judgement } from '../../findings/judgement';
import type { Inputs } from '../../service/inputs';
import { outcomesOf, type DistributionOptions } from '../distribution';
import { counted, print, printable, table } from '../output';
import type { Sides } from './sides';
import { asLines, heading } from './wording';

export interface DifferenceOptions extends DistributionOptions {
  readonly format: 'text' | 'json';
  readonly summary?: boolean;
  readonly subtypes?: boolean;
  readonly probabilities: boolean;
}

type Summary = ComparisonSummary & { readonly files?: readonly ChangedFile[] };

const CONFUSIONS_SHOWN = 15;

export async function printDifferences(
  inputs: Inputs,
  sides: Sides,
  options: DifferenceOptions,
): Promise<void> {
  const { comparison, older, hasFiles } = sides;
  const counting = { subtypes: options.subtypes, older };
  let summary: Summary = hasFiles
    ? summariseFolders(comparison, counting)
    : comparison.summary(counting);
  const { sentences } = summary;
  if (options.probabilities && !options.summary && sentences.some(hasOtherArcs))
    summary = { ...summary, sentences: await weigh(inputs, sides, sentences) };
  if (options.format === 'json') {
    const lists = options.summary && { sentences: undefined, onlyTheirs: undefined };
    return print(`${JSON.stringify({ ...summary, ...lists })}\n`);
  }
  const notes = describeUncompared(summary, comparison.columns);
  if (notes.length > 0 && comparison.columns.length === 0)
    notes.unshift('Only arcs are counted above.');
  const nothing =
    notes.length > 0 ? 'Nothing that is compared has changed.\n' : 'Nothing has changed.\n';
  const parts = options.summary
    ? [changes(summary) || nothing, files(summary, sides)]
    : [
        listing(summary, sides),
        comparison.columns.length > 0 || hasFiles
          ? changes(summary)
          : asLines(describePlacements(summary)),
        confusionTable(summary, sides),
        totals(summary),
      ];
  await print([...parts, notes.length > 0 && `${notes.join(' ')}\n`].filter(Boolean).join('\n'));
}

function hasOtherArcs({ differences }: SentenceComparison): boolean {
  return differences.some(isArc);
}

async function weigh(
  inputs: Inputs,
  { comparison, pathOf }: Sides,
  sentences: readonly SentenceComparison[],
): Promise<SentenceComparison[]> {
  const weighed = new Map<SentenceComparison, SentenceComparison>();
  const byFile = groupBy(sentences.filter(hasOtherArcs), ({ mine }) => pathOf('mine', mine.file));
  for (const [path, differing] of byFile) {
    const analyzer = await (await inputs.file(path)).analyzer();
    const readings = differing.map((sides) => bothReadings(comparison.find(sides.mine), sides));
    const judgements = new Map<number, Judgement[]>();
    // The second pass leaves out what the first skipped, so that each is reported once.
    for (const side of [0, 1]) {
      const wanted = readings
        .map((both) => both[side])
        .filter(({ number }) => side === 0 || judgements.has(number));
      for await (const [{ number }, outcome] of outcomesOf(
        analyzer,
        'judge',
        EVERY_ARC,
        path,
        wanted,
      )) {
        if ('result' in outcome)
          judgements.set(number, [...(judgements.get(number) ?? []), outcome.result]);
      }
    }
    for (const sides of differing) {
      const both = judgements.get(sides.mine.sentence);
      if (both) weighed.set(sides, withProbabilities(sides, both));
    }
  }
  return sentences.map((sides) => weighed.get(sides) ?? sides);
}

function listing(summary: Summary, { comparison, labels, pathOf }: Sides): string {
  const place = (side: Side, reference: SentenceReference): string =>
    heading(pathOf(side, reference.file), reference);
  const listed = summary.sentences.flatMap(({ mine, status, reason, differences, lines }) => {
    if (status === 'unmatched') return `${place('mine', mine)} is only in ${labels.mine}.`;
    if (reason) return `${place('mine', mine)} is not compared. ${reason}`;
    const { sentence } = comparison.find(mine);
    const words = differences.map((difference) => {
      const both = (['mine', 'theirs'] as const).map(
        (side) => `${labels[side]}: ${describeSide(sentence, difference, side)}`,
      );
      return `  ${difference.word} ‘${difference.form}’  ${both.join('  ')}`;
    });
    const others = lines.map(
      (line) =>
        `  ${labels.mine}: ${describeLines(line.mine)}  ${labels.theirs}: ${describeLines(line.theirs)}`,
    );
    return [place('mine', mine), ...words, ...others];
  });
  const onlyTheirs = summary.onlyTheirs.map(
    (reference) => `${place('theirs', reference)} is only in ${labels.theirs}.`,
  );
  return asLines([...listed, ...onlyTheirs]);
}

function changes(summary: Summary): string {
  return asLines(summary.changes.map(describeChange));
}

function files(summary: Summary, { pathOf }: Sides): string {
  const rows = (summary.files ?? []).map(({ mine, theirs, sentences }) => [
    printable(mine === null ? pathOf('theirs', theirs ?? '') : pathOf('mine', mine)),
    String(sentences),
  ]);
  return rows.length > 0 ? table([['File', 'Sentences'], ...rows]) : '';
}

function confusionTable({ confusion }: Summary, { labels }: Sides): string {
  const rows = confusion
    .filter(({ mine, theirs }) => mine !== theirs)
    .map(({ mine, theirs, count }) => [printable(mine), printable(theirs), String(count)]);
  if (rows.length === 0) return '';
  const rest = rows.length - CONFUSIONS_SHOWN;
  const more = rest > 0 ? `and ${counted(rest, 'rarer pair')}\n` : '';
  const head = [`In ${labels.mine}`, `In ${labels.theirs}`, 'Words'];
  return table([head, ...rows.slice(0, CONFUSIONS_SHOWN)]) + more;
}

function totals(summary: Summary): string {
  const { compared, sentences, onlyTheirs, words, unannotated, uas, las, kappa } = summary;
  const differing = sentences.filter(({ status }) => status === 'different').length;
  const rows = {
    'Sentences compared': compared,
    'Sentences that differ': differing,
    'Sentences not compared': sentences.length - differing + onlyTheirs.length,
    'Words scored': words,
    ...(unannotated > 0 && { 'Words not annotated': unannotated }),
    UAS: percent(uas, 2),
    LAS: percent(las, 2),
    'Kappa on relations': coefficient(kappa, 4),
  };
  return table(Object.entries(rows).map(([name, value]) => [name, String(value)]));
}

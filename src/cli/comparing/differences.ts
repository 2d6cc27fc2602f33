import { describeChange } from '../../compare/changes';
import type { ComparisonSummary, SentenceComparison } from '../../compare/comparison';
import { isArc } from '../../compare/differences';
import { summariseFolders, type ChangedFile } from '../../compare/folders';
import { describeLines } from '../../compare/lines';
import { groupBy } from '../../compare/matching';
import { describeSide, disputedArcs, withProbabilities } from '../../compare/probabilities';
import { describePlacements, describeUncompared } from '../../compare/unlisted';
import type { PlacedSentence } from '../../conllu/sentence';
import { coefficient, percent } from '../../drawing/scores';
import type { Inputs } from '../../service/inputs';
import type { LabelledArc } from '../../trees/tree';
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
const PRINTED_AT_ONCE = 200;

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
  const isListed = !options.summary && (await printListing(summary, sides));
  const parts = options.summary
    ? [changes(summary) || nothing, files(summary, sides)]
    : [
        comparison.columns.length > 0 || hasFiles
          ? changes(summary)
          : asLines(describePlacements(summary)),
        confusionTable(summary, sides),
        totals(summary),
      ];
  const rest = [...parts, notes.length > 0 && `${notes.join(' ')}\n`].filter(Boolean).join('\n');
  await print(isListed ? `\n${rest}` : rest);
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
    // It holds only the sentences that are under way, since it is sent with every batch.
    const asked = new Map<string, LabelledArc[]>();
    function* asking(): Generator<PlacedSentence> {
      for (const sides of differing) {
        const placed = comparison.find(sides.mine);
        const { source } = placed.sentence;
        asked.set(source, [...(asked.get(source) ?? []), ...disputedArcs(sides)]);
        yield placed;
      }
    }
    let answered = 0;
    for await (const [{ sentence }, outcome] of outcomesOf(
      analyzer,
      'weighArcs',
      asked,
      path,
      asking(),
    )) {
      const sides = differing[answered++];
      // Any arcs that remain are those of a later sentence with the same source.
      const remaining = asked.get(sentence.source)?.slice(disputedArcs(sides).length) ?? [];
      if (remaining.length > 0) asked.set(sentence.source, remaining);
      else asked.delete(sentence.source);
      if ('result' in outcome) weighed.set(sides, withProbabilities(sides, outcome.result));
    }
  }
  return sentences.map((sides) => weighed.get(sides) ?? sides);
}

/** Answers whether there was anything to list. */
async function printListing(summary: Summary, sides: Sides): Promise<boolean> {
  const { sentences, onlyTheirs } = summary;
  for (let start = 0; start < sentences.length; start += PRINTED_AT_ONCE) {
    const some = sentences.slice(start, start + PRINTED_AT_ONCE);
    await print(asLines(some.flatMap((one) => linesOf(one, sides))));
  }
  const { labels, pathOf } = sides;
  await print(
    asLines(
      onlyTheirs.map(
        (one) => `${heading(pathOf('theirs', one.file), one)} is only in ${labels.theirs}.`,
      ),
    ),
  );
  return sentences.length + onlyTheirs.length > 0;
}

function linesOf(
  { mine, status, reason, differences, lines }: SentenceComparison,
  { comparison, labels, pathOf }: Sides,
): string[] {
  const place = heading(pathOf('mine', mine.file), mine);
  if (status === 'unmatched') return [`${place} is only in ${labels.mine}.`];
  if (reason) return [`${place} is not compared. ${reason}`];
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
  return [place, ...words, ...others];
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

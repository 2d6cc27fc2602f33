// `npm run experiment review [FOLDER] [NAME…]`: how many of the first findings did the maintainers
// later change? FOLDER holds each treebank's adapted model as NAME.model. Those that it lacks are made.
import { openTreebank, type Treebank } from '../../src/index';
import { adaptedModel, HELD_OUT, laterRelease, oldRelease, TUNING } from '../measuring/history';
import type { Kind, LaterRelease } from '../measuring/later-release';
import { mean, startTable } from '../measuring/measurement';
import { temporaryFolder } from '../workbench/folders';

const ATTACHMENTS = 100;
const SUGGESTIONS = 50;
const COLUMNS: readonly Kind[] = ['unlikely-lemma', 'unlikely-tag', 'unlikely-features'];

/** In the order of the table's columns. */
type Figures = readonly number[];

async function main(): Promise<void> {
  const [folder = temporaryFolder(), ...asked] = process.argv.slice(2);
  const print = startTable(
    'Treebank',
    'Warnings',
    'Changed',
    '%',
    `Attachments of ${ATTACHMENTS}, with decisions`,
    'Distance from the expected',
    'Without',
    'Distance',
    `Lemmas of ${SUGGESTIONS}`,
    'UPOS',
    'Features',
  );
  const results = new Map<string, Figures>();
  for (const name of asked.length > 0 ? asked : [...TUNING, ...HELD_OUT]) {
    const later = laterRelease(name);
    const model = await adaptedModel(name, folder);
    const figures = [...(await warned(name, later)), ...(await reviewed(name, later, model))];
    results.set(name, figures);
    print(name, ...figures.map((figure) => figure.toFixed(0)));
  }

  const summarise = (title: string, names: readonly string[]): void => {
    const rows = [...results].flatMap(([name, row]) => (names.includes(name) ? [row] : []));
    const means = rows.at(0)?.map((_, column) => mean(rows.map((row) => row[column])));
    if (means) print(title, ...means.map((figure) => figure.toFixed(1)));
  };
  summarise('Mean of the tuning half', TUNING);
  summarise('Mean of the other half', HELD_OUT);
  summarise(`Mean of all ${results.size}`, [...results.keys()]);
}

/** The words that a default `check` warns of, by the bundled model or the counts. */
async function warned(name: string, later: LaterRelease): Promise<Figures> {
  const treebank = await openTreebank([oldRelease(name)]);
  const findings = await treebank.check().finally(() => treebank.close());
  const warnings = findings.filter(({ chance }) => chance !== undefined);
  const [words, changed] = [warnings, warnings.filter((one) => later.hasChanged(one))].map(
    (some) => new Set(some.map(({ line }) => line)).size,
  );
  return [words, changed, (100 * changed) / words];
}

async function reviewed(name: string, later: LaterRelease, model: string): Promise<Figures> {
  const treebank = await openTreebank([oldRelease(name)], { model });
  try {
    // Judges every column in one pass. Skipping leaves no trace, so the review with decisions comes last.
    await treebank.review();
    const suggestions: number[] = [];
    for (const kind of COLUMNS)
      suggestions.push((await play(treebank, later, kind, SUGGESTIONS, { decides: false })).exact);
    const kind = 'unlikely-attachment';
    const silent = await play(treebank, later, kind, ATTACHMENTS, { decides: false });
    const taught = await play(treebank, later, kind, ATTACHMENTS, { decides: true });
    return [taught, silent]
      .flatMap(({ changed, expected }) => [changed, Math.abs(expected - changed)])
      .concat(suggestions);
  } finally {
    await treebank.close();
  }
}

/** Goes through the first findings as the maintainers would have, or else skips them all. */
async function play(
  treebank: Treebank,
  later: LaterRelease,
  kind: Kind,
  count: number,
  { decides }: { decides: boolean },
): Promise<{ changed: number; exact: number; expected: number }> {
  const review = await treebank.review({ codes: [kind] });
  const tally = { changed: 0, exact: 0, expected: 0 };
  for (let shown = 0; shown < count; shown++) {
    const finding = await review.next();
    if (!finding) break;
    const decision = later.decisionOn(kind, finding);
    tally.expected += finding.chance ?? 0;
    if (decision.verdict !== 'keep') tally.changed++;
    if (decision.verdict === 'apply') tally.exact++;
    if (decides) await review.decide(finding, decision);
  }
  return tally;
}

void main();

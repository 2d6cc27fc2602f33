import type { PlacedSentence } from '../../../conllu/sentence';
import type { ValidationOptions } from '../../../conllu/validation';
import { SEVERITIES, type Finding } from '../../../findings/finding';
import { DUPLICATE_SENTENCE, RELEASE_CODES, STALE_COPY } from '../../../findings/release/codes';
import { countTables } from '../../../findings/release/counts';
import { grouped } from '../../../findings/since/origins';
import { counted } from '../../../findings/wording';
import type { Uri } from '../../../host/uri';
import { InputError } from '../../../storage/input-error';
import { describeDataAge } from '../../../storage/language-download';
import { paced, readInPieces } from '../../pacing';
import type { TreebankMembers } from '../../state/treebank';
import type { Workspace } from '../../workspace';
import { checkRelease } from './check-release';

/** Of one code. The command line lists them all. */
const MOST_LISTED = 100;

export type Target = { readonly uri: Uri; readonly line: number } | 'download' | 'again';

export interface ReportLine {
  readonly text: string;
  /** What a click on the line's first characters leads to. */
  readonly link?: { readonly length: number; readonly target: Target };
}

type Located = Finding & { readonly uri: Uri; readonly name: string };

/** A treebank's release check as plain text, with unsaved changes. */
export async function releaseReport(
  workspace: Workspace,
  { name, uris }: TreebankMembers,
  signal?: AbortSignal,
): Promise<ReportLine[]> {
  const { host, files, validation } = workspace;
  const failures: string[] = [];
  async function* blocksOf(uri: Uri): AsyncGenerator<PlacedSentence> {
    try {
      signal?.throwIfAborted();
      const text = host.editor?.unsavedText(uri) ?? (await files.storedText(uri));
      yield* paced(readInPieces(text), signal);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      failures.push(`Not checked: ${error.message}`);
    }
  }
  const readable = uris.map((uri) => ({
    uri,
    name: host.files.describe(uri),
    blocks: blocksOf(uri),
  }));
  const options = await validation.options(readable[0], 'release');
  const { findings, counts, notes } = await checkRelease(readable, options);

  const found = readable.flatMap(({ uri, name }) =>
    (findings.get(uri) ?? []).map((finding) => ({ ...finding, uri, name })),
  );
  const withCode = (code: string): Located[] => found.filter((finding) => finding.code === code);
  const violations = found.filter(({ code }) => !RELEASE_CODES.includes(code));
  const sections: [string, Located[]][] = [
    ['Validation', violations],
    ['Repeated sentences', withCode(DUPLICATE_SENTENCE)],
    ['Drift from the sources', withCode(STALE_COPY)],
  ];
  return [
    ...plain(`Release check of ${name}`, '', ...failures),
    ...plain(...sections.map(([title, some]) => `${title}: ${totalsOf(some)}.`), '', ...notes),
    ...(await aboutData(workspace, uris[0], options.languageData)),
    action('Check again', 'again'),
    ...sections.flatMap(([title, some]) =>
      some.length > 0 ? [...plain('', title.toUpperCase()), ...listing(some)] : [],
    ),
    ...plain('', 'COUNTS', ''),
    ...countTables(counts).map((text) => ({ text })),
  ];
}

async function aboutData(
  { host, settings, validation }: Workspace,
  uri: Uri,
  data: ValidationOptions['languageData'],
): Promise<ReportLine[]> {
  const { dataFolder } = settings.of({ uri }).validation;
  const folder = data && (await validation.dataFolder(dataFolder));
  const state = folder
    ? await describeDataAge(host.files, folder)
    : 'A release must pass level 5, which needs the official validator’s data.';
  const offer = dataFolder
    ? {
        text: 'validation.dataFolder, in the project file or the settings, names your own copy of it.',
      }
    : action(
        `Download the data${folder ? ' again' : ''}`,
        'download',
        ` from ${settings.current.dataSource}`,
      );
  return [...plain(state, ''), offer];
}

function listing(findings: readonly Located[]): ReportLine[] {
  const gravestFirst = findings.toSorted(
    (a, b) =>
      SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) ||
      // Of repeated sentences, those that differ in a cell.
      Number(a.span === undefined) - Number(b.span === undefined),
  );
  return [...grouped(gravestFirst, ({ code }) => [code])].flatMap(([code, ofCode]) => [
    ...plain('', `${code}: ${totalsOf(ofCode)}`),
    ...ofCode.slice(0, MOST_LISTED).map(({ uri, name, line, message }) => {
      const place = `${name}:${line + 1}`;
      return {
        text: `${place}  ${message}`,
        link: { length: place.length, target: { uri, line } },
      };
    }),
    ...(ofCode.length > MOST_LISTED
      ? plain(`… and ${ofCode.length - MOST_LISTED} more, which check --only release lists.`)
      : []),
  ]);
}

function totalsOf(findings: readonly Finding[]): string {
  const bySeverity = grouped(findings, ({ severity }) => [severity]);
  const totals = SEVERITIES.flatMap((severity) => {
    const count = bySeverity.get(severity)?.length;
    return count ? counted(count, severity === 'info' ? 'note' : severity) : [];
  });
  return totals.join(', ') || 'nothing found';
}

function plain(...texts: string[]): ReportLine[] {
  return texts.map((text) => ({ text }));
}

function action(text: string, target: Target, rest = ''): ReportLine {
  return { text: text + rest, link: { length: text.length, target } };
}

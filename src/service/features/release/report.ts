import { SEVERITIES, type Finding } from '../../../findings/finding';
import { RELEASE_CODES, REPOSITORY_CODES, STALE_COPY } from '../../../findings/release/codes';
import { countTables } from '../../../findings/release/counts';
import { grouped } from '../../../findings/since/origins';
import { counted } from '../../../findings/wording';
import type { Uri } from '../../../host/uri';
import { describeDataAge } from '../../../storage/language-download';
import type { TreebankMembers } from '../../state/treebank';
import type { Workspace } from '../../workspace';
import { checkRelease, type CheckedRelease } from './check-release';
import { readable, releasesAmong } from './scope';

/** Of one code. The command line lists them all. */
const MOST_LISTED = 100;

export type Target = { readonly uri: Uri; readonly line: number } | 'download' | 'again';

export interface ReportLine {
  readonly text: string;
  /** What a click on the line's first characters leads to. */
  readonly link?: { readonly length: number; readonly target: Target };
}

type Named = CheckedRelease['findings'][number];

const SECTIONS = ['Repository', 'Validation', 'Repeated text', 'Drift from the sources'] as const;

/** A treebank's release check as plain text, with unsaved changes. */
export async function releaseReport(
  workspace: Workspace,
  { name, uris }: TreebankMembers,
  signal?: AbortSignal,
): Promise<{ lines: ReportLine[]; checked: CheckedRelease }> {
  const files = uris.map((uri) => readable(workspace, uri, signal));
  const [release] = await releasesAmong(workspace, [files]);
  const checked = await checkRelease(workspace, release, { signal });
  const { findings, counts, notes, verdict, failures } = checked;

  const bySection = grouped(findings, ({ code }) => [sectionOf(code)]);
  const sections = SECTIONS.map((title) => [title, bySection.get(title) ?? []] as const);
  const lines = [
    ...plain(`Release check of ${name}`, '', ...verdict, ''),
    ...plain(...failures.map(({ message }) => `Not checked: ${message}`)),
    ...plain(...sections.map(([title, some]) => `${title}: ${totalsOf(some)}.`), '', ...notes),
    ...(await aboutData(workspace, uris[0])),
    action('Check again', 'again'),
    ...sections.flatMap(([title, some]) =>
      some.length > 0 ? [...plain('', title.toUpperCase()), ...listing(some)] : [],
    ),
    ...plain('', 'COUNTS', ''),
    ...countTables(counts).map((text) => ({ text })),
  ];
  return { lines, checked };
}

function sectionOf(code: string): (typeof SECTIONS)[number] {
  if (REPOSITORY_CODES.some((one) => one === code)) return 'Repository';
  if (code === STALE_COPY) return 'Drift from the sources';
  return RELEASE_CODES.includes(code) ? 'Repeated text' : 'Validation';
}

async function aboutData(
  { host, settings, validation }: Workspace,
  uri: Uri,
): Promise<ReportLine[]> {
  const { dataFolder } = settings.of({ uri }).validation;
  const { languageData } = await validation.options({ uri });
  const folder = languageData && (await validation.dataFolder(dataFolder));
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

function listing(findings: readonly Named[]): ReportLine[] {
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

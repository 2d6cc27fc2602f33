import type { PlacedSentence } from '../../../conllu/sentence';
import { Contents } from '../../../findings/release/contents';
import type { Counts } from '../../../findings/release/counts';
import { rejection } from '../../../findings/release/rejection';
import { sizeFaults } from '../../../findings/release/sizes';
import { grouped } from '../../../findings/since/origins';
import { counted } from '../../../findings/wording';
import type { Host } from '../../../host/host';
import { folderOf, joined, type Uri } from '../../../host/uri';
import { InputError } from '../../../storage/input-error';
import { paced, readInPieces } from '../../pacing';
import { Baseline } from '../../since/baseline';
import type { TextCheck } from '../../validator';
import type { Workspace } from '../../workspace';
import { formFaults, rootFaults, snapshotOf, type Located, type Snapshot } from './repository';
import { scopeOf, untested, type Release, type Scope } from './scope';
import { checkSentences, type CheckedSentences, type ReadableFile } from './sentences';

/** What `check --only` calls it. A plain check leaves it out. */
export const RELEASE = 'release';

const UNNAMED = 'No file is named like xx_name-ud-test.conllu, so all count as the release.';

export interface CheckedRelease {
  /** Those on the repository first. Each has its file's name, as messages give it. */
  readonly findings: readonly (Located & { readonly name: string })[];
  /** Of each release file. */
  readonly counts: readonly Counts[];
  readonly contents: Contents;
  /** On what was validated. */
  readonly notes: readonly string[];
  /** Whether UD would take it, and what was not tested. */
  readonly verdict: readonly string[];
  /** Of the files that could not be read to the end. */
  readonly failures: readonly InputError[];
}

interface Found {
  readonly ofFiles: Located[];
  readonly ofSentences: CheckedSentences['findings'];
}

/** @param options `since` is a git revision, whose findings are left out. */
export async function checkRelease(
  workspace: Workspace,
  release: Release,
  { since, signal }: { since?: string; signal?: AbortSignal } = {},
): Promise<CheckedRelease> {
  const { host } = workspace;
  const scope = await scopeOf(workspace, release, signal);
  const { files, released, options, partAt } = scope;
  const [contents, failures] = [new Contents(), new Map<Uri, InputError>()];
  const guarded = files.map((file) => ({ ...file, blocks: upToFault(file, failures) }));
  const checked = await checkSentences(guarded, options, { contents, partAt });
  const all = {
    ofFiles: await fileFaults(scope, host.files, contents, host.editor),
    ofSentences: checked.findings,
  };
  const { ofFiles, ofSentences } =
    since === undefined ? all : await onlyNew(host, scope, since, all);

  // What is wrong at one of its lines is a fault of the file, and not of our reading.
  for (const [uri, { cause, line }] of failures)
    if (line !== undefined && released.includes(uri) && failures.delete(uri))
      ofFiles.push({
        ...rejection('file-form', `UD cannot read this: ${cause}.`, { line: line - 1 }),
        uri,
      });
  const names = new Map(files.map(({ uri, name }) => [uri, name]));
  const findings = [...ofSentences]
    .flatMap(([uri, found]) => found.map((one) => ({ ...one, uri })))
    // In a release file, `file-form` has said so.
    .filter(({ code, uri }) => code !== 'byte-order-mark' || !released.includes(uri));

  const errors = ofFiles.concat(findings).filter(({ severity }) => severity === 'error').length;
  const outcome = errors > 0 ? `Not ready: ${counted(errors, 'error')}` : 'No error was found';
  const leftOut = untested(scope).concat(
    [...failures.keys()].map((uri) => `${names.get(uri)}, which could not be read`),
    since === undefined ? [] : `what ${since} had already`,
  );
  return {
    findings: ofFiles
      .concat(findings)
      .map((one) => ({ ...one, name: names.get(one.uri) ?? host.files.describe(one.uri) })),
    counts: checked.counts,
    contents,
    notes: [...(released.length === 0 && files.length > 0 ? [UNNAMED] : []), ...checked.coverage],
    verdict: [
      `${outcome}${scope.repository ? ` in ${scope.repository.root.name}` : ''}. Not tested:`,
      ...leftOut.map((test) => `- ${test}`),
    ],
    failures: [...failures.values()],
  };
}

/** All that is not about one sentence. Outside a repository, the sizes of the parts are only advice. */
async function fileFaults(
  { repository, released, waived, partAt }: Scope,
  snapshot: Snapshot,
  contents: Contents,
  editor?: Host['editor'],
): Promise<Located[]> {
  const faults = repository ? await rootFaults(snapshot, repository.uri, contents, editor) : [];
  for (const uri of released) faults.push(...(await formFaults(snapshot, uri)));
  for (const [part, fault] of sizeFaults(contents)) {
    if (waived.includes(fault.code)) continue;
    const uri = released.find((one) => partAt(one) === part);
    if (repository)
      faults.push({ ...fault, uri: uri ?? joined(repository.uri, repository.root.fileOf(part)) });
    else if (fault.code !== 'treebank-size')
      faults.push({ ...fault, severity: 'warning', uri: uri ?? released[0] });
  }
  return faults;
}

async function onlyNew(host: Host, scope: Scope, since: string, found: Found): Promise<Found> {
  const former = { contents: new Contents(), partAt: scope.partAt };
  const uris = scope.files.map(({ uri }) => uri);
  const check: TextCheck = async (texts) => {
    const files = texts.map((file) => ({ ...file, blocks: paced(readInPieces(file.text)) }));
    return (await checkSentences(files, scope.options, former)).findings;
  };
  const baseline = uris.length > 0 ? await Baseline.read(host, since, uris, check) : undefined;
  const revision = await host.history?.mergeBase(since, scope.repository?.uri ?? folderOf(uris[0]));
  const old = revision ? await fileFaults(scope, snapshotOf(revision), former.contents) : [];
  const keys = new Set(old.map(keyOf));
  const fresh = [...found.ofSentences].flatMap(([uri, all]) =>
    (baseline?.novelty().newAmong(uri, all) ?? []).map((one) => ({ ...one, uri: one.uri ?? uri })),
  );
  return {
    ofFiles: found.ofFiles.filter((fault) => !keys.has(keyOf(fault))),
    ofSentences: grouped(fresh, ({ uri }) => [uri]),
  };
}

/** A size that was too small stays an old fault while its numbers change. */
function keyOf({ uri, code, message }: Located): string {
  return `${uri} ${code} ${code.endsWith('-size') ? '' : message.replace(/ has \d+/, '')}`;
}

async function* upToFault(
  { uri, blocks }: ReadableFile,
  failures: Map<Uri, InputError>,
): AsyncGenerator<PlacedSentence> {
  try {
    yield* blocks;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    failures.set(uri, error);
  }
}

import type { PlacedSentence } from '../../../conllu/sentence';
import { isReleaseFile } from '../../../conllu/treebanks';
import type { ValidationOptions } from '../../../conllu/validation';
import type { Finding } from '../../../findings/finding';
import { Counts } from '../../../findings/release/counts';
import { duplicatesAmong } from '../../../findings/release/duplicates';
import { entryOf, type Entry } from '../../../findings/release/entry';
import { staleCopiesAmong } from '../../../findings/release/stale-copies';
import { nameOf, pathOf, type Uri } from '../../../host/uri';
import { paced, readInPieces } from '../../pacing';
import type { FileFinding } from '../../ranked';
import type { Treebank, TreebankFile } from '../../state/treebank';
import { TreebankValidator, type TextCheck } from '../../validator';
import type { Workspace } from '../../workspace';

/** What `check --only` calls it. A plain check leaves it out. */
export const RELEASE = 'release';

const PARTS = ['train', 'dev', 'test'];

export interface ReadableFile {
  readonly uri: Uri;
  /** As messages name it. */
  readonly name: string;
  readonly blocks: AsyncIterable<PlacedSentence> | Iterable<PlacedSentence>;
}

export interface Release {
  /** Of every file, by line. */
  readonly findings: ReadonlyMap<Uri, readonly Finding[]>;
  /** Of each release file. */
  readonly counts: readonly Counts[];
  /** On what was checked. */
  readonly notes: readonly string[];
}

/** Validates one treebank's release files strictly, and compares them with each other and with the rest. */
export async function checkRelease(
  files: readonly ReadableFile[],
  options: ValidationOptions,
): Promise<Release> {
  const named = files.filter(isReleased);
  // In this order, a sentence of train is reported where it is tested.
  const parts = (named.length > 0 ? named : files).toSorted((a, b) => rankOf(a) - rankOf(b));
  const validator = new TreebankValidator({ ...options, strict: true });
  const findings = new Map(files.map(({ name }) => [name, new Array<Finding>()]));
  const [released, sources, counts] = [new Array<Entry>(), new Array<Entry>(), new Array<Counts>()];

  for (const file of parts) {
    const isAlone = parts.every((other) => other === file || partOf(other) !== partOf(file));
    const ofFile = new Counts((isAlone && partOf(file)) || file.name);
    counts.push(ofFile);
    const noted = async function* (): AsyncGenerator<PlacedSentence> {
      for await (const placed of file.blocks) {
        yield placed;
        if (placed.number === 0) continue;
        ofFile.add(placed.sentence);
        released.push(entryOf(file.name, placed));
      }
    };
    for await (const violations of validator.violationsIn(file.name, noted()))
      for (const violation of violations) findings.get(file.name)?.push(violation);
  }
  for (const { name, blocks } of files.filter((file) => !parts.includes(file)))
    for await (const placed of blocks) if (placed.number > 0) sources.push(entryOf(name, placed));

  for (const [{ file }, finding] of duplicatesAmong(released).concat(
    staleCopiesAmong(released, sources),
  )) {
    const severity = options.severities?.[finding.code] ?? finding.severity;
    if (severity !== 'off') findings.get(file)?.push({ ...finding, severity });
  }
  const unnamed = 'No file is named like xx_name-ud-test.conllu, so all count as the release.';
  return {
    findings: new Map(
      files.map(({ uri, name }) => [
        uri,
        (findings.get(name) ?? []).sort((a, b) => a.line - b.line),
      ]),
    ),
    counts,
    notes: [...(named.length > 0 ? [] : [unnamed]), ...validator.coverage],
  };
}

/** The check of a release, for a revision's files. */
export function releasing(options: ValidationOptions): TextCheck {
  return async (files) => {
    const readable = files.map((file) => ({ ...file, blocks: paced(readInPieces(file.text)) }));
    return (await checkRelease(readable, options)).findings;
  };
}

/** The check of a release, for a treebank that is held in memory. */
export async function releaseFindings(
  { validation }: Workspace,
  { orderedFiles }: Treebank,
  nameOf: (file: TreebankFile) => string,
): Promise<FileFinding[]> {
  const { findings } = await checkRelease(
    orderedFiles.map((file) => ({
      uri: file.uri,
      name: nameOf(file),
      blocks: file.document.blocks,
    })),
    await validation.options(orderedFiles[0], 'release'),
  );
  return orderedFiles.flatMap((file) =>
    (findings.get(file.uri) ?? []).map((finding) => ({ ...finding, file })),
  );
}

/** UD leaves the folder `not-to-release` out, whatever its files are called. */
function isReleased({ uri }: ReadableFile): boolean {
  return isReleaseFile(pathOf(uri)) && !pathOf(uri).includes('/not-to-release/');
}

function partOf({ uri }: ReadableFile): string | undefined {
  return /(?:^|[-._])(train|dev|test)(?!.*(?:train|dev|test))[-.]/.exec(nameOf(uri))?.[1];
}

function rankOf(file: ReadableFile): number {
  return PARTS.indexOf(partOf(file) ?? '');
}

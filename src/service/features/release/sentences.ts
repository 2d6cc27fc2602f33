import type { PlacedSentence } from '../../../conllu/sentence';
import { isReleaseFile } from '../../../conllu/treebanks';
import type { ValidationOptions } from '../../../conllu/validation/plan';
import type { Finding } from '../../../findings/finding';
import type { Contents } from '../../../findings/release/contents';
import { Counts } from '../../../findings/release/counts';
import { duplicatesAmong } from '../../../findings/release/duplicates';
import { entryOf, type Entry } from '../../../findings/release/entry';
import { partOf, PARTS, type Part } from '../../../findings/release/names';
import { overlapsAmong } from '../../../findings/release/overlaps';
import { UNRELEASED } from '../../../findings/release/root';
import { staleCopiesAmong } from '../../../findings/release/stale-copies';
import { nameOf, pathOf, type Uri } from '../../../host/uri';
import { TreebankValidator } from '../../validator';

export interface ReadableFile {
  readonly uri: Uri;
  /** As messages name it. */
  readonly name: string;
  readonly blocks: AsyncIterable<PlacedSentence> | Iterable<PlacedSentence>;
}

export interface CheckedSentences {
  /** Of every file, by line. */
  readonly findings: ReadonlyMap<Uri, readonly Finding[]>;
  /** Of each release file. */
  readonly counts: readonly Counts[];
  /** On what was validated. */
  readonly coverage: readonly string[];
}

/**
 * Validates one treebank's release files in one run, and compares them with each other and with the rest.
 * @param tally Is given the sentences of the files that `partAt` finds a part for.
 */
export async function checkSentences(
  files: readonly ReadableFile[],
  options: ValidationOptions,
  tally: { readonly contents: Contents; readonly partAt: (uri: Uri) => Part | undefined },
): Promise<CheckedSentences> {
  const named = files.filter(isReleased);
  const partIn = ({ uri }: ReadableFile): Part | undefined => partOf(nameOf(uri));
  const rankOf = (file: ReadableFile): number => PARTS.indexOf(partIn(file) as Part);
  // In this order, a sentence of train is reported where it is tested.
  const parts = (named.length > 0 ? named : files).toSorted((a, b) => rankOf(a) - rankOf(b));
  const validator = new TreebankValidator(options, () => true);
  const findings = new Map(files.map(({ name }) => [name, new Array<Finding>()]));
  const [released, sources, counts] = [new Array<Entry>(), new Array<Entry>(), new Array<Counts>()];
  const byPart = PARTS.map((): Entry[] => []);

  for (const file of parts) {
    const isAlone = parts.every((other) => other === file || partIn(other) !== partIn(file));
    const ofFile = new Counts((isAlone && partIn(file)) || file.name);
    const [part, ofPart] = [tally.partAt(file.uri), byPart[rankOf(file)]];
    counts.push(ofFile);
    const noted = async function* (): AsyncGenerator<PlacedSentence> {
      for await (const placed of file.blocks) {
        yield placed;
        if (placed.number === 0) continue;
        const entry = entryOf(file.name, placed);
        released.push(entry);
        ofPart?.push(entry);
        ofFile.add(placed.sentence);
        if (part) tally.contents.add(placed.sentence, part);
      }
    };
    for await (const violations of validator.violationsIn(file.name, noted()))
      for (const violation of violations) findings.get(file.name)?.push(violation);
  }
  for (const [name, violation] of validator.end()) findings.get(name)?.push(violation);
  for (const { name, blocks } of files.filter((file) => !parts.includes(file)))
    for await (const placed of blocks) if (placed.number > 0) sources.push(entryOf(name, placed));

  for (const [{ file }, finding] of duplicatesAmong(released).concat(
    overlapsAmong(byPart),
    staleCopiesAmong(released, sources),
  )) {
    const severity = options.severities?.[finding.code] ?? finding.severity;
    if (severity !== 'off') findings.get(file)?.push({ ...finding, severity });
  }
  return {
    findings: new Map(
      files.map(({ uri, name }) => [
        uri,
        (findings.get(name) ?? []).sort((a, b) => a.line - b.line),
      ]),
    ),
    counts,
    coverage: [...validator.coverage],
  };
}

/** UD leaves the folder `not-to-release` out, whatever its files are called. */
export function isReleased({ uri }: { readonly uri: Uri }): boolean {
  return isReleaseFile(pathOf(uri)) && !pathOf(uri).includes(`/${UNRELEASED}/`);
}

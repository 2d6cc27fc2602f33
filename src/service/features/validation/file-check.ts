import { COLUMNS, type PlacedSentence } from '../../../conllu/sentence';
import { MOST_DIAGNOSTICS } from '../../../findings/budget';
import type { Finding } from '../../../findings/finding';
import type { Blamed } from '../../../findings/since/clashes';
import type { Uri } from '../../../host/uri';
import { InputError } from '../../../storage/input-error';
import { paced } from '../../pacing';
import type { Baseline } from '../../since/baseline';
import type { TreebankValidator } from '../../validator';
import type { Workspace } from '../../workspace';
import { stretchStart, type Disk, type FilePage } from './page';

/** What one pass over a file found. */
export interface FileCheck {
  readonly uri: Uri;
  /** The first of each code, as many as could ever be listed. */
  readonly violations: Finding[];
  /** By code, of all that were found. */
  readonly counts: Map<string, number>;
  /** The open document's blocks, if they were checked instead of the file. */
  readonly unsaved?: readonly PlacedSentence[];
  /** Only for a file that is shown in pages. */
  pages?: FilePage[];
  /** What was validated, in words. Absent if the file could not be read to its end. */
  coverage?: string;
  failure?: InputError;
}

interface CheckContext {
  readonly disk: Disk;
  /** Shared by the files whose ids must differ. */
  readonly validator: TreebankValidator;
  readonly signal: AbortSignal;
  /** Leaves out what it had. */
  readonly baseline?: Baseline;
  /** Of the files that the validator has had. A new sentence there may clash with an old one here. */
  readonly earlier: readonly FileCheck[];
  /** Told how far the check has come. */
  onLine(line: number): void;
}

/** Streams a file through the validator, letting keystrokes through. Rejects only on abort. */
export async function checkFile(
  { files, host }: Workspace,
  uri: Uri,
  { disk, validator, signal, baseline, earlier, onLine }: CheckContext,
): Promise<FileCheck> {
  const [file, name] = [files.get(uri), host.files.describe(uri)];
  const isUnsaved = file?.isOpen && host.editor?.unsavedText(uri) !== undefined;
  const unsaved = isUnsaved ? file.document.blocks : undefined;
  const check: FileCheck = { uri, violations: [], counts: new Map(), unsaved };

  async function* upToFault(): AsyncGenerator<PlacedSentence> {
    try {
      if (await disk.reasonForPages(uri))
        check.pages = [{ source: uri, firstLine: 0, repeatsHeader: false }];
      for await (const placed of paced(unsaved ?? disk.blocks(uri), signal)) {
        yield placed;
        if (check.pages) notePageStart(check.pages, placed);
        onLine(placed.line);
      }
    } catch (error) {
      signal.throwIfAborted();
      check.failure =
        error instanceof InputError ? error : new InputError(name, (error as Error).message);
    }
  }

  const novelty = baseline?.novelty(unsaved ? [[uri, unsaved]] : []);
  validator.coverage.clear();
  for await (const found of validator.violationsIn(name, upToFault(), novelty?.wasUd(uri)))
    record(check, novelty?.newAmong(uri, found) ?? found, earlier);
  if (!check.failure) [check.coverage] = validator.coverage;
  return check;
}

/** @param others Those that a violation may be blamed on instead. */
export function record(
  check: FileCheck,
  found: readonly Blamed<Finding>[],
  others: readonly FileCheck[] = [],
): void {
  for (const { uri: elsewhere, ...violation } of found) {
    const { counts, violations } = others.find(({ uri }) => uri === elsewhere) ?? check;
    const count = (counts.get(violation.code) ?? 0) + 1;
    counts.set(violation.code, count);
    if (count <= MOST_DIAGNOSTICS) violations.push(violation);
  }
}

export function hasProblems({ counts, failure }: FileCheck): boolean {
  return counts.size > 0 || failure !== undefined;
}

function notePageStart(pages: FilePage[], { line, sentence }: PlacedSentence): void {
  const last = pages[pages.length - 1];
  if (stretchStart(line) > last.firstLine)
    pages.push({ ...last, firstLine: line, repeatsHeader: sentence.layout !== COLUMNS });
}

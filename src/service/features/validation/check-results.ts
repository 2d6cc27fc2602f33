import type { Sentence } from '../../../conllu/sentence';
import { isReleaseFile } from '../../../conllu/treebanks';
import { leftOutNote, MOST_DIAGNOSTICS, worthiest } from '../../../findings/budget';
import type { Finding } from '../../../findings/finding';
import type { Uri } from '../../../host/uri';
import { Emitter } from '../../events';
import { inSlices } from '../../pacing';
import type { TreebankFile } from '../../state/treebank';
import type { Workspace } from '../../workspace';
import { hasProblems, type FileCheck } from './file-check';
import { lineShift, pageOf, pageUri, withLineOnDisk, type FilePage } from './page';

/** The Problems view slows down beyond this, so the files that have problems share it. */
const MOST_IN_WORKSPACE = 10_000;
const FEWEST_IN_FILE = 5;
/** An open file has its own report of these, from its bytes. */
const ABOUT_BYTES = new Set(['byte-order-mark', 'non-unix-newline']);

/** Lists what a check found. An open file keeps its live diagnostics, and gains only what they lack. */
export class CheckResults {
  /** By the address of a file or a page, open or not. */
  listed: ReadonlyMap<Uri, readonly Finding[]> = new Map();
  private readonly checks = new Map<Uri, FileCheck>();
  /** With lines counted from the sentence's start, so that they follow it until it is changed. */
  private readonly extras = new WeakMap<TreebankFile, [FileCheck, Map<Sentence, Finding[]>]>();
  private updates = 0;
  private readonly changed = new Emitter();

  readonly onDidChange = this.changed.event;

  constructor(private readonly workspace: Workspace) {}

  /** Replaces the results of these files, and drops those of the `forgotten` ones. */
  async update(checks: readonly FileCheck[], forgotten: readonly Uri[]): Promise<void> {
    for (const uri of forgotten) this.checks.delete(uri);
    for (const check of checks) this.checks.set(check.uri, check);
    const faulty = [...this.checks.values()].filter(hasProblems);
    const share = Math.floor(MOST_IN_WORKSPACE / faulty.length);
    const most = Math.min(Math.max(share, FEWEST_IN_FILE), MOST_DIAGNOSTICS - 2);

    const update = ++this.updates;
    const listed = new Map<Uri, Finding[]>();
    await inSlices(faulty, (check) => {
      for (const [uri, finding] of listingOf(check, most))
        if (!listed.get(uri)?.push(finding)) listed.set(uri, [finding]);
    });
    if (update !== this.updates) return;
    this.listed = listed;
    this.changed.fire();
  }

  /** What only a look at other files or pages shows, such as an id that they have too. */
  beyondLive(file: TreebankFile): Finding[] {
    const page = pageOf(file.uri);
    const check = this.checks.get(page?.source ?? file.uri);
    const seesMore = page !== undefined || isReleaseFile(file.name);
    if (!check || !seesMore) return [];
    if (this.extras.get(file)?.[0] !== check)
      this.extras.set(file, [check, this.findExtras(file, check, page)]);
    const extras = this.extras.get(file)?.[1];
    return [...(extras ?? [])].flatMap(([sentence, findings]) => {
      const placed = file.find(sentence);
      return placed
        ? findings.map((extra) => ({
            ...extra,
            line: placed.line + extra.line,
            sentence: placed.number,
          }))
        : [];
    });
  }

  private findExtras(
    file: TreebankFile,
    check: FileCheck,
    page: FilePage | undefined,
  ): Map<Sentence, Finding[]> {
    const extras = new Map<Sentence, Finding[]>();
    const isAsChecked = check.unsaved
      ? check.unsaved === file.document.blocks
      : this.workspace.host.editor?.unsavedText(file.uri) === undefined;
    if (!isAsChecked) return extras;

    const keyOf = ({ line, code }: Finding): string => `${line} ${code}`;
    const live = new Set(this.workspace.validation.of(file)?.violations.map(keyOf));
    for (const found of check.violations) {
      if (
        page
          ? pageHolding(check, found.line)?.firstLine !== page.firstLine
          : ABOUT_BYTES.has(found.code)
      )
        continue;
      const violation = page ? { ...found, line: found.line - lineShift(page) } : found;
      const block = file.document.blockAt(violation.line);
      if (!block || live.has(keyOf(violation))) continue;
      const others = extras.get(block.sentence) ?? [];
      extras.set(block.sentence, [...others, { ...violation, line: violation.line - block.line }]);
    }
    return extras;
  }
}

function listingOf(check: FileCheck, most: number): (readonly [Uri, Finding])[] {
  const candidates = check.violations.map((violation) => {
    const page = pageHolding(check, violation.line);
    return { ...(page ? onPage(violation, page) : violation), page };
  });
  const chosen = worthiest(candidates, most);
  const leftOut = new Map<string, number>(check.counts);
  for (const { code } of chosen) leftOut.set(code, (leftOut.get(code) ?? 0) - 1);

  const placeOf = (page: FilePage | undefined): Uri => (page ? pageUri(page) : check.uri);
  return [
    ...failureOf(check).map((failure) => [check.uri, failure] as const),
    ...leftOutNote(leftOut).map((note) => [placeOf(check.pages?.[0]), note] as const),
    ...chosen.map((finding) => [placeOf(finding.page), finding] as const),
  ];
}

function failureOf({ failure }: FileCheck): Finding[] {
  if (!failure) return [];
  const line = (failure.line ?? 1) - 1;
  const message = `The file cannot be read${failure.line ? ` from line ${failure.line} on` : ''}: ${failure.cause}`;
  const span = { start: 0, end: 0 };
  return [{ code: 'unreadable-file', severity: 'error', message, line, span, sentence: 0 }];
}

function pageHolding({ pages }: FileCheck, line: number): FilePage | undefined {
  return pages?.findLast(({ firstLine }) => firstLine <= line);
}

function onPage(violation: Finding, page: FilePage): Finding {
  return withLineOnDisk({ ...violation, line: violation.line - lineShift(page) }, page);
}

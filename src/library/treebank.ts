import { Copies } from '../search/copies';
import { hitRecord, type HitRecord } from '../search/hits';
import { KINDS } from '../service/features/check';
import { explainedRecords } from '../service/features/explained';
import { RELEASE } from '../service/features/release/check-release';
import { recordOf, type FindingRecord } from '../service/records';
import type { Service } from '../service/service';
import { InputError } from '../storage/input-error';
import { SearchRun } from '../workers/search-run';
import { searchThread, type SearchThread } from '../workers/search-thread';
import { checkChoice, checkList, checkType, shown } from './arguments';
import { plainSentence, type Sentence } from './conllu';
import { openFiles, type OpenFiles } from './files';
import { installation, openInputs, type ModelOptions } from './model';
import { startReview, type Review } from './review';
import { Turns } from './turns';

/** Files held in memory. Every answer takes unsaved changes and decisions into account. */
export interface Treebank {
  /** As findings and matches name them. */
  readonly files: readonly string[];
  /** The findings of `check --format json`. @param options `only` is as `check --only`. */
  check(options?: { only?: string }): Promise<FindingRecord[]>;
  /** The matches of a Grew request in the annotation, as `query --format json` gives them. */
  search(pattern: string): Promise<HitRecord[]>;
  /** The sentence of a finding or a match, as it is now. */
  sentenceOf(place: { readonly file: string; readonly sentence: number | null }): Sentence;
  /** @param options `codes` are the kinds of finding to review; by default all. */
  review(options?: { codes?: readonly string[] }): Promise<Review>;
  /** Takes back the last decision, saved or not. False if none is left. */
  undo(): Promise<boolean>;
  redo(): Promise<boolean>;
  /** Writes the changed files, then the decisions. Nothing is written before this. */
  save(): Promise<void>;
  /** Ends its threads, so that the process can. It does not save. */
  close(): Promise<void>;
}

/**
 * @param paths Files, or folders of them.
 * @throws InputError if a file, its review or project file, or the given model cannot be read.
 */
export async function openTreebank(
  paths: readonly string[],
  options: ModelOptions = {},
): Promise<Treebank> {
  checkList('The paths', paths);
  for (const path of paths) checkType('A path', path, 'string');
  const { service, inputs } = await openInputs(options);
  const files = await openFiles(inputs, paths).catch(async (error: unknown) => {
    await service.close();
    throw error;
  });

  const turns = new Turns('treebank');
  const thread = searchThread(installation);
  return {
    files: files.treebanks.flatMap(({ orderedFiles }) => orderedFiles.map(files.nameOf)),
    check: ({ only } = {}) => turns.take(() => check(service, files, only)),
    search: (pattern) => turns.take(() => search(service, files, thread, pattern)),
    sentenceOf({ file, sentence }) {
      const held = service.fileAt(inputs.paths.uriOf(String(file)));
      const placed = held?.document.sentences[(sentence ?? 0) - 1];
      if (placed) return plainSentence(placed);
      throw new RangeError(`The treebank has no sentence ${sentence} in ${shown(file)}.`);
    },
    review: ({ codes } = {}) => turns.take(() => startReview(service, files, turns, codes)),
    save: () => turns.take(() => service.save()),
    undo: () => turns.take(() => replay(service, 'undo')),
    redo: () => turns.take(() => replay(service, 'redo')),
    close: () => turns.close(() => Promise.all([service.close(), thread.stop()])),
  };
}

async function replay(service: Service, direction: 'undo' | 'redo'): Promise<boolean> {
  const result = await service[direction]();
  if ('refusal' in result && !result.isAtEnd) throw new Error(result.refusal);
  return !('refusal' in result);
}

async function check(service: Service, files: OpenFiles, only?: string): Promise<FindingRecord[]> {
  if (only !== undefined) checkChoice('The kind of check', only, [...KINDS, RELEASE]);
  if (only === RELEASE) return checkReleases(service, files);
  const records: FindingRecord[] = [];
  for (const treebank of files.treebanks) {
    const { findings } = await service.checkTreebank(treebank, { kinds: only ? [only] : KINDS });
    const explained = await explainedRecords(treebank, findings, files.nameOf);
    for (const record of explained) records.push(record);
  }
  return records;
}

async function checkReleases(service: Service, files: OpenFiles): Promise<FindingRecord[]> {
  const treebanks = files.treebanks.map(({ orderedFiles }) =>
    orderedFiles.map((file) => ({
      uri: file.uri,
      name: files.nameOf(file),
      blocks: file.document.blocks,
    })),
  );
  const records: FindingRecord[] = [];
  for (const release of await service.releasesAmong(treebanks)) {
    const { findings, failures } = await service.checkRelease(release);
    if (failures.length > 0) throw failures[0];
    for (const finding of findings) records.push(recordOf(finding.name, finding));
  }
  return records;
}

async function search(
  service: Service,
  files: OpenFiles,
  thread: SearchThread,
  pattern: string,
): Promise<HitRecord[]> {
  checkType('The pattern', pattern, 'string');
  const read = await thread.call('read', { pattern });
  if ('message' in read) throw new InputError(`pattern:${read.line}:${read.column}`, read.message);
  const searched = files.treebanks.flatMap(({ orderedFiles }) => {
    const copies = new Copies(false);
    return orderedFiles.map((file) => ({
      name: files.nameOf(file),
      copies,
      blocks: () => file.document.sentences,
    }));
  });
  const records: HitRecord[] = [];
  const run = new SearchRun(thread, read.query, service.settingsOf(undefined).timeLimit);
  for await (const found of run.find(searched)) {
    for (const match of 'matches' in found ? found.matches : [])
      records.push(hitRecord({ file: found.file.name, placed: found.placed, match }));
  }
  return records;
}

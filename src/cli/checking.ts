import { resolve } from 'node:path';
import type { ValidationOptions } from '../conllu/validation';
import { isReleaseFile } from '../conllu/treebanks';
import { Copies } from '../search/copies';
import type { PlacedSentence } from '../conllu/sentence';
import { byScore } from '../findings/finding';
import { countTables } from '../findings/release/counts';
import { uriOfPath, type Uri } from '../host/uri';
import {
  checkTreebank,
  TreebankValidator,
  validating,
  type CheckOptions,
} from '../service/features/check';
import { explainedRecords } from '../service/features/explained';
import { checkRelease, releasing } from '../service/features/release/check-release';
import { Baseline } from '../service/features/since/baseline';
import type { TextCheck } from '../service/file-text';
import { learnableIn } from '../service/features/learning';
import { recordOf, type FindingRecord } from '../service/records';
import type { Service } from '../service/service';
import type { Treebank } from '../service/state/treebank';
import { InputError } from '../storage/input-error';
import { storedModel, describeAdaptation } from '../storage/stored-model';
import { adapt } from '../training/adaptation';
import { streamSentences, textOf } from '../host/node/treebank-files';
import type { Analyzer } from '../workers/analyzer';
import { modelSource } from '../workers/source';
import { reportSkipped } from './distribution';
import type { FindingPrinter } from './finding-printer';
import { host, installation } from './host';
import { blocksOf } from './input';
import { withTrainingBar } from './learning';
import { print, printable, say, UsageError } from './output';
import { ProgressBar } from './progress';
import type { UnreadableFiles } from './unreadable-files';
import { warnOfDivergence } from './copies';

/** One run of `check`, over treebanks that are given as lists of files. */
export class CheckRun {
  /** To be said at the end, each once. */
  readonly notes = new Set<string>();

  constructor(
    private readonly printer: FindingPrinter,
    private readonly unreadable: UnreadableFiles,
    /** The git revision whose findings are left out. */
    private readonly since?: string,
  ) {}

  /** Prints as it reads, so a file of any size will do. */
  async validate(treebanks: readonly string[][], options: ValidationOptions): Promise<void> {
    for (const files of treebanks) {
      const validator = new TreebankValidator(options);
      const copies = copiesAmong(files);
      const novelty = (await this.baselineOf(files, validating(options)))?.novelty();
      for (const file of files) {
        const uri = addressOf(file);
        for await (const violations of this.unreadable.upToFault(
          file,
          validator.violationsIn(file, noted(copies, file, streamSentences(file))),
        ))
          await this.printer.print(
            (novelty?.newAmong(uri, violations) ?? violations).map((violation) =>
              recordOf(file, violation),
            ),
          );
      }
      if (copies) warnOfDivergence(copies);
      for (const description of validator.coverage) this.notes.add(description);
    }
  }

  async release(
    treebanks: readonly string[][],
    options: ValidationOptions,
    { counts }: { readonly counts: boolean },
  ): Promise<void> {
    for (const names of treebanks) {
      const files = names.map((name) => ({
        uri: addressOf(name),
        name,
        blocks: this.unreadable.upToFault(name, streamSentences(name)),
      }));
      const novelty = (await this.baselineOf(names, releasing(options)))?.novelty();
      const release = await checkRelease(files, options);
      for (const { uri, name } of files) {
        const findings = release.findings.get(uri) ?? [];
        await this.printer.print(
          (novelty?.newAmong(uri, findings) ?? findings).map((finding) => recordOf(name, finding)),
        );
      }
      if (counts) await print(`\n${countTables(release.counts).map(printable).join('\n')}\n`);
      for (const note of release.notes) this.notes.add(note);
    }
  }

  /** Holds and prints a treebank at a time, since its fit and its budget are known only at its end. */
  async check(
    service: Service,
    treebanks: readonly string[][],
    options: CheckOptions & {
      readonly analyzer?: Analyzer;
      readonly adapt?: boolean;
      readonly brief?: boolean;
    },
  ): Promise<void> {
    const { analyzer, validation, top } = options;
    let suspects: FindingRecord[] = [];
    for (const files of treebanks) {
      const names = new Map(files.map((file) => [addressOf(file), file]));
      const nameOf = (uri: string): string => names.get(uri) ?? uri;
      const copies = copiesAmong(files);
      // The validator has its own words for what is not CoNLL-U.
      const read = (file: string): Promise<string> =>
        textOf(
          this.unreadable.upToFault(
            file,
            noted(copies, file, validation ? streamSentences(file) : blocksOf(file)),
          ),
        );
      const baseline = await this.baselineOf(files, validation && validating(validation));
      const members = { key: files[0], name: files[0], uris: [...names.keys()] };
      const hold = await service.treebanks.hold(members, undefined, (uri) => read(nameOf(uri)));
      if (hold.failures.length > 0) throw hold.failures[0];
      if (copies) warnOfDivergence(copies);
      if (analyzer)
        service.sources.impose(
          options.adapt ? await adapted(service, hold.treebank, analyzer) : analyzer,
        );

      const bar = new ProgressBar('Checking');
      const checked = await bar.during(() =>
        checkTreebank(service, hold.treebank, {
          ...options,
          baseline,
          onProgress: (done) => bar.show(done),
        }),
      );
      for (const file of hold.treebank.orderedFiles) {
        for (const placed of file.document.sentences) {
          const outcome = service.judgements.get(placed.sentence)?.outcome;
          if (outcome && 'skipped' in outcome)
            reportSkipped(nameOf(file.uri), placed, outcome, analyzer?.source);
        }
      }
      const found = checked.findings.concat(checked.top);
      const records = options.brief
        ? found.map((finding) => recordOf(nameOf(finding.file.uri), finding))
        : await explainedRecords(service, hold.treebank, found, ({ uri }) => nameOf(uri));
      suspects = suspects.concat(records.splice(checked.findings.length));
      await this.printer.print(records);
      for (const note of checked.notes) this.notes.add(note);
      hold.dispose();
    }
    await this.printer.print(suspects.sort(byScore).slice(0, top));
  }

  private async baselineOf(
    files: readonly string[],
    check?: TextCheck,
  ): Promise<Baseline | undefined> {
    if (this.since === undefined) return undefined;
    return Baseline.read(host, this.since, files.map(addressOf), check);
  }
}

function addressOf(file: string): Uri {
  return uriOfPath(resolve(file));
}

/** Only where drafts may stand beside release files. */
function copiesAmong(files: readonly string[]): Copies | undefined {
  return files.some(isReleaseFile) && !files.every(isReleaseFile) ? new Copies(true) : undefined;
}

async function* noted(
  copies: Copies | undefined,
  file: string,
  blocks: AsyncIterable<PlacedSentence>,
): AsyncGenerator<PlacedSentence> {
  for await (const placed of blocks) {
    if (placed.number > 0) copies?.add(file, placed);
    yield placed;
  }
}

async function adapted(
  service: Service,
  treebank: Treebank,
  analyzer: Analyzer,
): Promise<Analyzer> {
  const {
    source: { model: base },
    threads,
  } = analyzer;
  if (!base) throw new UsageError('--adapt needs a model, not another parser’s output.');
  const { sentences, shortfall } = await learnableIn(service, treebank);
  const { name, uris } = treebank.members;
  if (shortfall)
    throw new InputError(uris.length > 1 ? `${name} and ${uris.length - 1} more` : name, shortfall);
  const model = storedModel(
    await withTrainingBar('Adapting', (onProgress) =>
      adapt(base, sentences, { installation, threads, onProgress }),
    ),
  );
  say(describeAdaptation(model));
  return analyzer.withSource(modelSource(model));
}

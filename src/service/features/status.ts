import type { TreebankFile } from '../state/treebank';
import type { Workspace } from '../workspace';

/** How far a file's analysis has come, and what it says of one sentence. */
export interface AnalysisStatus {
  /** The sentence's, in nats. Null if it was skipped, and undefined until its turn. */
  readonly entropy: number | null | undefined;
  readonly analysis: 'running' | 'stopped' | 'failed' | 'done';
  /** The share of the sentences that has been analysed. */
  readonly done: number;
  readonly fitsBadly: boolean;
  readonly notes: readonly string[];
}

export function statusOf(
  { scheduler, judgements, validation }: Workspace,
  file: TreebankFile,
  line: number,
): AnalysisStatus {
  const spot = file.spotAt(line);
  const outcome = spot && judgements.get(spot.placed.sentence)?.outcome;
  const { name, uris } = file.treebank.members;
  const { poorFit } = judgements.verdictsOf(file);
  const [failure, total] = [scheduler.failureOf(file), file.document.sentences.length];
  const done = total > 0 ? scheduler.finished(file) / total : 1;
  const unfinished = scheduler.isCancelled ? 'stopped' : 'running';
  return {
    entropy: outcome && ('result' in outcome ? outcome.result.entropy : null),
    analysis: failure ? 'failed' : done < 1 ? unfinished : 'done',
    done,
    fitsBadly: poorFit !== null,
    notes: [
      `Treebank ‘${name}’: ${uris.length === 1 ? 'this file alone' : `${uris.length} files`}.`,
      validation.of(file)?.coverage.description,
      failure ?? poorFit,
    ].flatMap((note) => note || []),
  };
}

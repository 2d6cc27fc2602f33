import { readSentence } from '../../conllu/read';
import type { PlacedSentence } from '../../conllu/sentence';
import type { Depth, Detector } from '../../findings/detector';
import { DETECTORS } from '../../findings/detectors';
import type { Passage } from '../../findings/since/origins';
import type { Retrospect } from '../../findings/since/sightings';
import { doubtBelow } from '../../findings/thresholds';
import type { Findings, Known } from '../state/findings';
import type { Judgements } from '../state/judgements';
import type { Rules } from '../state/rules';
import type { Settings } from '../state/settings';
import type { Sources } from '../state/sources';
import type { TreebankFile } from '../state/treebank';

/** The parts of the workspace that have a say in a sentence's findings. */
export interface Judges {
  readonly settings: Settings;
  readonly sources: Sources;
  readonly judgements: Judgements;
  readonly rules: Rules;
  readonly findings: Findings;
}

/**
 * What the detectors make of sentences that a file no longer has. They go by the present rules, model
 * and conventions, so that only a change of the sentence makes a finding new.
 */
export class Hindsight {
  private readonly studied = new WeakMap<Passage, Known & { readonly placed: PlacedSentence }>();

  constructor(
    private readonly workspace: Judges,
    private readonly detectors: readonly Detector[] = DETECTORS,
    private readonly depths: readonly Depth[] = ['hints'],
  ) {}

  /** Runs the model and the rules on those that are not known yet. */
  async study(file: TreebankFile, passages: readonly Passage[]): Promise<void> {
    const unknown = [...new Set(passages)].filter((passage) => !this.studied.has(passage));
    if (unknown.length === 0) return;
    const sentences = unknown.map(({ source, layout }) => readSentence(source, layout));
    const placed = sentences.map((sentence) => ({ sentence, line: 0, number: 1 }));
    const [judged, matches] = await Promise.all([
      this.judge(file, placed),
      this.detectors.some(({ kind }) => kind === 'rules')
        ? this.workspace.rules.matchesOfOthers(file, sentences)
        : [],
    ]);
    unknown.forEach((passage, index) =>
      this.studied.set(passage, {
        placed: placed[index],
        judged: judged.at(index),
        ruleMatches: matches.at(index) ?? [],
      }),
    );
  }

  /** Of the passages that were studied for a file. */
  on(file: TreebankFile): Retrospect {
    const { findings, judgements } = this.workspace;
    return {
      findingsOf: (passage) => {
        const known = this.studied.get(passage);
        return this.depths.flatMap((depth) =>
          known ? findings.candidates(file, known.placed, depth, this.detectors, known) : [],
        );
      },
      // Counts and external scores are of the present text alone.
      canTell({ code, sentence }) {
        const judged = judgements.get(file.document.sentences[sentence - 1].sentence);
        const isCounted = DETECTORS.some((other) => other.code === code && !other.model);
        return !isCounted && judged?.terms.analyzer.source.kind === 'model';
      },
    };
  }

  private async judge(
    file: TreebankFile,
    sentences: readonly PlacedSentence[],
  ): Promise<Known['judged'][]> {
    const codes = this.detectors.flatMap(({ code, model }) => (model ? code : []));
    if (codes.length === 0) return [];
    const { sources, settings } = this.workspace;
    const analyzer = await sources.analyzer(file, 'background');
    if (!analyzer.source.model) return [];
    const below = this.depths.includes('all') ? Infinity : doubtBelow(settings.of(file).thresholds);
    const options = { codes, doubtBelow: below };
    const judged: Known['judged'][] = [];
    const { signal } = file.lifetime;
    for await (const [, outcome] of analyzer.stream('judge', options, sentences, signal))
      judged.push({ outcome, terms: { analyzer, ...options } });
    return judged;
  }
}

import type { PlacedSentence } from '../../conllu/sentence';
import { withinBudget } from '../../findings/budget';
import { detect } from '../../findings/detect';
import type { Depth, Detector } from '../../findings/detector';
import type { Finding } from '../../findings/finding';
import { withKinship } from '../../findings/learning/traits';
import type { RuleMatch } from '../../search/rule-matches';
import { Emitter } from '../events';
import type { Documents } from './documents';
import { Dependencies, FindingIndex, type Touched } from './finding-index';
import type { Judged, Judgements } from './judgements';
import type { Learned } from './learned';
import type { Reviews } from './reviews';
import type { Rules } from './rules';
import type { Settings } from './settings';
import type { Treebank, TreebankFile } from './treebank';
import type { LiveValidation } from './validation';
import type { View } from './view';

/** Lines just off the screen count as in view, so that a short scroll finds them marked. */
const MARGIN_LINES = 60;
/** A file with no more sentences than this is in view as a whole. */
const SMALL_FILE = 100;

/** What the model and the rules have said of a sentence. */
export interface Known {
  readonly judged: Omit<Judged, 'stamp'> | undefined;
  readonly ruleMatches: readonly RuleMatch[];
}

/** The one route from what is known of a sentence to its findings. */
export class Findings {
  private readonly touched = new Emitter<Touched>();
  private readonly warnings = this.index('warnings');
  private readonly changed = new Emitter();
  private readonly followed = new WeakSet<Treebank>();

  /** Some file's findings may have changed. */
  readonly onDidChange = this.changed.event;

  constructor(
    private readonly settings: Settings,
    files: Documents,
    private readonly view: View,
    private readonly reviews: Reviews,
    private readonly judgements: Judgements,
    private readonly validation: LiveValidation,
    private readonly rules: Rules,
    private readonly learned: Learned,
  ) {
    const outdate = (touched: Touched): void => {
      this.touched.fire(touched);
      this.changed.fire();
    };
    for (const source of [reviews, judgements, rules]) source.onDidChange(outdate);
    files.onDidChange(({ file, removed, added }) =>
      outdate({ file, sentences: removed.concat(added) }),
    );
    files.onDidChange(({ file }) => this.followCounts(file.treebank));
    validation.onDidChange(() => this.changed.fire());
    settings.onDidChange(['thresholds', 'severities'], () => this.changed.fire());
  }

  /**
   * What the detectors say of a sentence, whatever the budget and the severities in the settings.
   * @param known For a sentence that is not in the file.
   */
  candidates(
    file: TreebankFile,
    placed: PlacedSentence,
    depth: Depth,
    detectors?: readonly Detector[],
    known?: Known,
    dependencies = new Dependencies(),
  ): Finding[] {
    const { judgements } = this;
    const { conventions } = file.treebank;
    const { outcome, terms } = known?.judged ?? judgements.get(placed.sentence) ?? {};
    const source = terms?.analyzer.source;
    const skipped = outcome && 'skipped' in outcome ? outcome : undefined;
    const context = {
      depth,
      placed,
      judgement: outcome && 'result' in outcome ? outcome.result : undefined,
      skipped: skipped && {
        reason: skipped.skipped,
        source:
          skipped.importLine && source ? `${source.name}, line ${skipped.importLine}` : undefined,
      },
      ruleMatches: known?.ruleMatches ?? this.rules.matchesIn(file, placed.sentence),
      decisions: this.reviews.of(file),
      thresholds: this.settings.of(file).thresholds,
      severities: this.settings.of(file).severities,
      usage: dependencies.watch(conventions.usage, 'label'),
      counts: conventions.doubts,
      customs: dependencies.watch(
        conventions.customs,
        'countOf',
        'isSpelling',
        'usesWith',
        'soleValue',
      ),
      variations: conventions.doubts.variationsOf(conventions.countedAs(placed.sentence)),
      // Half-counted habits would give false alarms.
      habits:
        conventions.isCounted || dependencies.note(() => conventions.isCounted)
          ? dependencies.watch(conventions.habits, 'share', 'label', 'hasPrecedent', 'isCustomary')
          : undefined,
      fitOf: (code: string) => judgements.verdictsOf(file).fitOf(code),
      accuracy: terms?.analyzer.adaptation?.accuracy,
    };
    return detect(context, detectors).map((finding) => withKinship(placed.sentence, finding));
  }

  /** What the detectors have underlined in some sentences, in their order. */
  marked(
    file: TreebankFile,
    sentences = file.document.sentences,
    detectors?: readonly Detector[],
  ): Finding[] {
    const found = sentences.flatMap((placed) =>
      this.candidates(file, placed, 'underlines', detectors),
    );
    const learner = this.learned.of(file.treebank);
    return this.admitted(file, found).map((finding) =>
      finding.kinship ? { ...finding, score: learner.scoreOf(finding) } : finding,
    );
  }

  /**
   * All that an editor should show in a file, the format's violations included. Hints out of view
   * are left out. Undefined while an edit awaits its check.
   * @param more Shares the budget.
   * @param sift Chooses among all findings, before the budget is spent.
   */
  diagnostics(
    file: TreebankFile,
    more: readonly Finding[] = [],
    sift = (findings: Finding[]): Finding[] => findings,
  ): Finding[] | undefined {
    const violations = this.validation.of(file)?.violations;
    if (!violations) return undefined;
    const { sentences } = file.document;
    const inView =
      sentences.length <= SMALL_FILE
        ? sentences
        : this.view.blocksIn(file, MARGIN_LINES).filter(({ number }) => number > 0);
    const numbers = new Set(inView.map(({ number }) => number));
    const isNear = ({ sentence }: Finding): boolean => numbers.has(sentence);
    const isFar = (finding: Finding): boolean => !isNear(finding);
    const far = this.admitted(file, this.warnings.of(file).filter(isFar));
    const all = sift(this.marked(file, inView).concat(far, violations, more));
    return withinBudget(all.filter(isNear), all.filter(isFar));
  }

  /** All of a file's underlines but the hints and the format's violations. */
  warningsIn(file: TreebankFile): Finding[] {
    return this.admitted(file, this.warnings.of(file));
  }

  /** Follows the candidates at some depth, until it is disposed of. */
  index(depth: Depth, detectors?: readonly Detector[]): FindingIndex {
    const termsOf = (file: TreebankFile): string => {
      const { thresholds, severities } = this.settings.of(file);
      return JSON.stringify([thresholds, severities, this.judgements.verdictsOf(file).trust]);
    };
    return new FindingIndex(this.touched.event, termsOf, (file, placed, dependencies) =>
      this.candidates(file, placed, depth, detectors, undefined, dependencies),
    );
  }

  /** An edit changes the evidence on other sentences, in any file. */
  private followCounts(treebank: Treebank): void {
    if (this.followed.has(treebank)) return;
    this.followed.add(treebank);
    treebank.conventions.onDidReconsider((sentences) => {
      for (const { file, placed } of treebank.placesOf(sentences))
        this.touched.fire({ file, sentences: [placed.sentence] });
      this.changed.fire();
    });
  }

  /** The candidates that the budget, the decisions and the settings let through, with the severities set there. */
  admitted(file: TreebankFile, findings: readonly Finding[]): Finding[] {
    const { severities } = this.settings.of(file);
    const learner = this.learned.of(file.treebank);
    return findings.filter(this.judgements.verdictsOf(file).admission()).flatMap((finding) => {
      const severity = severities[finding.code] ?? finding.severity;
      return severity === 'off' || learner.isQuiet(finding)
        ? []
        : severity === finding.severity
          ? finding
          : { ...finding, severity };
    });
  }
}

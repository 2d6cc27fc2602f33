import type { Inspection } from '../analysis/inspection';
import type { Arc } from '../trees/tree';

/**
 * What the extension sends to the panel. Each message replaces one part of the panel's state, so a
 * panel that was destroyed or missed a message is whole again after saying `ready`.
 */
export type ToPanel =
  | { readonly type: 'sentence'; readonly sentence: ShownSentence | null }
  | { readonly type: 'analysis'; readonly revision: number; readonly analysis: Analysis }
  | { readonly type: 'view'; readonly view: View }
  | { readonly type: 'source'; readonly source: ShownSource }
  | { readonly type: 'overview'; readonly overview: Overview }
  | { readonly type: 'paths'; readonly revision: number; readonly paths: ShownPaths }
  | { readonly type: 'calibration'; readonly calibration: ShownCalibration };

/** What the panel sends to the extension. */
export type FromPanel =
  /** `uri` is the document shown before a reload, if any. */
  | { readonly type: 'ready'; readonly view: View; readonly uri?: string }
  /** The overview is sent only while the Sentences view is showing. */
  | { readonly type: 'showView'; readonly view: View }
  | { readonly type: 'goToSentence'; readonly number: number }
  | { readonly type: 'selectWord'; readonly revision: number; readonly word: number }
  | {
      readonly type: 'apply';
      readonly revision: number;
      readonly word: number;
      readonly head: number;
      readonly deprel: string | null;
    }
  | {
      readonly type: 'findPaths';
      readonly revision: number;
      readonly from: number;
      readonly to: number;
    }
  | { readonly type: 'setControls'; readonly controls: Partial<Controls> }
  | { readonly type: 'run'; readonly action: PanelAction };

export type View = 'tree' | 'marginals' | 'samples' | 'sentences' | 'calibration';

export type PanelAction =
  | 'resample'
  | 'cancelAnalysis'
  | 'retryAnalysis'
  | 'chooseSource'
  | 'calibrate'
  | 'useFittedTemperature'
  | 'openSample';

/** The sentence under the cursor, as annotated. It needs no model, so it arrives at once. */
export interface ShownSentence {
  /** Changes whenever another sentence, or another version of this one, is shown. */
  readonly revision: number;
  readonly uri: string;
  readonly fileName: string;
  readonly number: number;
  readonly total: number;
  readonly id: string | null;
  readonly text: string;
  readonly words: readonly ShownWord[];
  readonly multiwordTokens: readonly ShownToken[];
  /** The word whose line holds the cursor. */
  readonly selectedWord: number | null;
  readonly findings: readonly ShownFinding[];
  readonly highlight: ShownHighlight | null;
}

/** What another feature points at, such as a search match. */
export interface ShownHighlight {
  /** Words by the names to show beside them. */
  readonly words: Readonly<Record<string, number>>;
  readonly arcs: readonly Arc[];
}

export interface ShownWord {
  readonly form: string;
  readonly upos: string | null;
  /** Null for `_` and for a head that names no word. Annotated heads may hold cycles and many roots. */
  readonly head: number | null;
  readonly deprel: string | null;
}

export interface ShownToken {
  readonly form: string;
  readonly first: number;
  readonly last: number;
}

/** A word that is marked in the file. */
export interface ShownFinding {
  readonly word: number;
  readonly code: 'unlikely-attachment' | 'uncertain-attachment';
  readonly message: string;
}

export type Analysis =
  | { readonly status: 'working' }
  | { readonly status: 'done'; readonly inspection: Inspection }
  /** Too long, broken, cancelled, missing from an import, or the model failed. */
  | { readonly status: 'skipped'; readonly reason: string; readonly canRetry: boolean };

export interface Controls {
  readonly engine: 'graph' | 'transition';
  readonly samples: number;
  readonly seed: number;
  /** Null for the source's own fitted temperature. */
  readonly temperature: number | null;
}

/** Where the distribution comes from. */
export interface ShownSource {
  readonly kind: 'model' | 'scores' | 'trees';
  /** "Bundled model", or a file's name. */
  readonly name: string;
  readonly fittedTemperature: number;
  readonly controls: Controls;
  /** Said once for the whole treebank, such as that the model fits it badly. */
  readonly notice: string | null;
}

export interface Overview {
  readonly rows: readonly OverviewRow[];
  /** How many of the rows have been analysed or skipped so far. */
  readonly finished: number;
}

export interface OverviewRow {
  readonly number: number;
  /** Cut to about 120 characters. */
  readonly text: string;
  readonly words: number;
  /** In nats; null until analysed, or when skipped. */
  readonly entropy: number | null;
  readonly unlikely: number;
  readonly uncertain: number;
  /** Words where the best tree differs from the annotation; null without annotation. */
  readonly errors: number | null;
}

/** The dependency paths that join two words in the samples, likeliest first. */
export interface ShownPaths {
  readonly from: number;
  readonly to: number;
  readonly paths: readonly ShownPath[];
}

export interface ShownPath {
  /** In walking order. A step is `up` when it goes from a word to its head. */
  readonly steps: readonly {
    readonly to: number;
    readonly up: boolean;
    readonly deprel: string | null;
  }[];
  readonly probability: number;
  /** True for the path in the annotated tree, which is listed even when no sample has it. */
  readonly annotated: boolean;
}

export type ShownCalibration =
  | { readonly status: 'none' }
  | { readonly status: 'working'; readonly progress: number }
  | { readonly status: 'failed'; readonly reason: string }
  | {
      readonly status: 'done';
      readonly words: number;
      /** How many of the sentences the model was trained on. Any makes the fit too confident. */
      readonly seenSentences: number;
      readonly before: Reliability;
      readonly after: Reliability;
    };

export interface Reliability {
  readonly temperature: number;
  readonly ece: number;
  /** In nats a word. */
  readonly nll: number;
  /** Equal-width bins of confidence, from 0 to 1. */
  readonly bins: readonly {
    readonly count: number;
    readonly confidence: number;
    readonly accuracy: number;
  }[];
}

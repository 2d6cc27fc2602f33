import type { Inspection } from '../src/analysis/inspection';
import type {
  Analysis,
  Overview,
  ShownCalibration,
  ShownPaths,
  ShownSentence,
  ShownSource,
  ToPanel,
} from '../src/protocol/messages';

/** What the extension has told the panel. */
export interface PanelState {
  /** Undefined until the extension has answered. */
  readonly sentence: ShownSentence | null | undefined;
  readonly analysis: Analysis;
  /** The latest result that still fits the sentence. It stays on show while the next is awaited. */
  readonly inspection: Inspection | null;
  readonly source: ShownSource | null;
  readonly overview: Overview | null;
  readonly paths: ShownPaths | null;
  readonly calibration: ShownCalibration;
}

export interface SentenceState extends PanelState {
  readonly sentence: ShownSentence;
}

export const INITIAL_STATE: PanelState = {
  sentence: undefined,
  analysis: { status: 'working' },
  inspection: null,
  source: null,
  overview: null,
  paths: null,
  calibration: { status: 'none' },
};

export function receive(state: PanelState, message: ToPanel): PanelState {
  switch (message.type) {
    case 'sentence':
      return showSentence(state, message.sentence);
    case 'analysis':
      return message.revision === state.sentence?.revision
        ? showAnalysis(state, message.analysis)
        : state;
    case 'paths':
      return message.revision === state.sentence?.revision
        ? { ...state, paths: message.paths }
        : state;
    case 'source':
      return { ...state, source: message.source };
    case 'overview':
      return { ...state, overview: message.overview };
    case 'calibration':
      return { ...state, calibration: message.calibration };
    default:
      return state;
  }
}

/** The same for all versions of a sentence in which the words keep their numbers. */
export function sentenceKey({ uri, number, words }: ShownSentence): string {
  return `${number} ${words.length} ${uri}`;
}

function showSentence(state: PanelState, sentence: ShownSentence | null): PanelState {
  const shown = state.sentence;
  if (shown && sentence && sentenceKey(shown) === sentenceKey(sentence)) {
    const isEdited = shown.revision !== sentence.revision;
    return { ...state, sentence, analysis: isEdited ? { status: 'working' } : state.analysis };
  }
  return { ...state, sentence, analysis: { status: 'working' }, inspection: null, paths: null };
}

function showAnalysis(state: PanelState, analysis: Analysis): PanelState {
  switch (analysis.status) {
    case 'working':
      return { ...state, analysis };
    case 'done':
      return { ...state, analysis, inspection: analysis.inspection };
    case 'skipped':
      return { ...state, analysis, inspection: null, paths: null };
  }
}

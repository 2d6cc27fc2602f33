import type { Layout } from '../src/drawing/geometry';
import type { PanelView } from '../src/protocol/messages';
import type { Order } from './sentences/order';

/** What the panel keeps when it is hidden or the window reloads. */
export interface Preferences {
  readonly view: PanelView;
  /** The document last shown. */
  readonly uri?: string;
  readonly showsSettings: boolean;
  readonly layout: Layout | 'auto';
  readonly zoom: number;
  /** What to show with each word: see `noteOf`. */
  readonly columns: readonly string[];
  readonly showsTranslation: boolean;
  readonly showsEnhanced: boolean;
  /** What the Tree view exports. */
  readonly exports: 'shown' | 'annotation';
  readonly marginalsAs: 'arcs' | 'heatMap';
  readonly marginalsFrom: 'exact' | 'sampled' | 'raw';
  readonly threshold: number;
  readonly showsCharts: boolean;
  readonly order: Order;
}

export const DEFAULT_PREFERENCES: Preferences = {
  view: 'tree',
  showsSettings: false,
  layout: 'auto',
  zoom: 1,
  columns: ['upos'],
  showsTranslation: true,
  showsEnhanced: false,
  exports: 'shown',
  marginalsAs: 'arcs',
  marginalsFrom: 'exact',
  threshold: 0.05,
  showsCharts: true,
  order: { column: 'number', descending: false },
};

export interface PreferenceProps {
  readonly preferences: Preferences;
  readonly prefer: (change: Partial<Preferences>) => void;
}

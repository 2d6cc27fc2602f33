import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { ViewProps } from '../view-props';
import { counted, formatCount } from '../wording';
import { EntropyCharts } from './entropy-charts';
import { SentenceTable } from './sentence-table';

export function SentencesView({ figures, sentence, preferences, prefer }: ViewProps): JSX.Element {
  const { showsCharts, order } = preferences;
  // An unchanged element tells Preact not to redo the charts when only the cursor has moved.
  const charts = useMemo(() => figures && <EntropyCharts rows={figures.rows} />, [figures]);
  if (!figures) return <p class="padded muted working">Reading the sentences…</p>;
  const { rows, finished } = figures;
  const unlikely = rows.reduce((sum, row) => sum + row.unlikely, 0);
  return (
    <>
      <div class="toolbar figures-status">
        {finished < rows.length ? (
          <span>
            <progress aria-label="Sentences analysed" max={rows.length} value={finished} />{' '}
            {formatCount(finished)} of {counted(rows.length, 'sentence')} analysed
          </span>
        ) : (
          <span>
            {counted(rows.length, 'sentence')} · {counted(unlikely, 'unlikely attachment')}
          </span>
        )}
        <button
          class="link"
          aria-expanded={showsCharts}
          onClick={() => prefer({ showsCharts: !showsCharts })}
        >
          {showsCharts ? 'Hide charts' : 'Show charts'}
        </button>
      </div>
      {showsCharts && charts}
      <SentenceTable
        rows={rows}
        current={sentence.number}
        order={order}
        onOrder={(chosen) => prefer({ order: chosen })}
      />
    </>
  );
}

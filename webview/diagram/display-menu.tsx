import type { JSX } from 'preact';
import { miscNames, NOTE_COLUMNS } from '../../src/drawing/annotated-sentence';
import { Choice, type Option } from '../controls/choice';
import { Menu } from '../controls/menu';
import { Button } from '../controls/toolkit';
import type { ViewProps } from '../view-props';
import type { Preferences } from '../preferences';

/** The smallest step leaves the smallest text 10 pixels high. */
const ZOOM_STEPS = [0.92, 1, 1.15, 1.3, 1.5, 1.75, 2, 2.5];

const LAYOUTS: readonly Option<Preferences['layout']>[] = [
  { value: 'auto', label: 'Auto', title: 'Arcs where they fit, and otherwise rows' },
  { value: 'arcs', label: 'Arcs', title: 'Words in a line, as in papers' },
  { value: 'rows', label: 'Rows', title: 'One word a row, as in the file' },
  { value: 'topDown', label: 'Top-down', title: 'Heads above their dependents' },
];

const COLUMN_NAMES: Partial<Record<string, string>> = {
  lemma: 'Lemma',
  upos: 'UPOS',
  xpos: 'XPOS',
  feats: 'Features',
};

export function DisplayMenu({ sentence, preferences, prefer }: ViewProps): JSX.Element {
  const { layout, zoom, columns, showsTranslation } = preferences;
  const smaller = ZOOM_STEPS.findLast((step) => step < zoom) ?? zoom;
  const larger = ZOOM_STEPS.find((step) => step > zoom) ?? zoom;
  const offered = [...new Set([...NOTE_COLUMNS, ...miscNames(sentence.words), ...columns])];
  const toggle = (column: string): void =>
    prefer({
      columns: columns.includes(column)
        ? columns.filter((other) => other !== column)
        : [...columns, column],
    });
  return (
    <Menu label="Display">
      <span>Layout</span>
      <div>
        <Choice
          label="Layout"
          options={LAYOUTS}
          value={layout}
          onChange={(chosen) => prefer({ layout: chosen })}
        />
      </div>
      <span>Size</span>
      <div>
        <Button
          icon="minus"
          label="Zoom out"
          disabled={smaller === zoom}
          onClick={() => prefer({ zoom: smaller })}
        />
        {Math.round(100 * zoom)}%
        <Button
          icon="plus"
          label="Zoom in"
          disabled={larger === zoom}
          onClick={() => prefer({ zoom: larger })}
        />
      </div>
      <span>Words</span>
      <div role="group" aria-label="Columns to show with each word">
        {offered.map((column) => (
          <label key={column}>
            <input
              type="checkbox"
              checked={columns.includes(column)}
              onChange={() => toggle(column)}
            />
            {COLUMN_NAMES[column] ?? column}
          </label>
        ))}
      </div>
      <span>Sentence</span>
      <div>
        <label>
          <input
            type="checkbox"
            checked={showsTranslation}
            onChange={() => prefer({ showsTranslation: !showsTranslation })}
          />
          Translation
        </label>
      </div>
    </Menu>
  );
}

import type { JSX } from 'preact';
import { Choice, type Option } from '../controls/choice';
import { Icon } from '../controls/icon';
import { Button } from '../controls/toolkit';
import type { PreferenceProps, Preferences } from '../preferences';

/** The smallest step leaves the smallest text 10 pixels high. */
const ZOOM_STEPS = [0.92, 1, 1.15, 1.3, 1.5, 1.75, 2, 2.5];

const LAYOUTS: readonly Option<Preferences['layout']>[] = [
  { value: 'auto', label: 'Auto', title: 'Whichever layout fits' },
  { value: 'arcs', label: 'Arcs', title: 'Words in a line, as in papers' },
  { value: 'rows', label: 'Rows', title: 'One word a row, as in the file' },
];

export function LayoutControls({
  preferences: { layout, zoom },
  prefer,
}: PreferenceProps): JSX.Element {
  const smaller = ZOOM_STEPS.findLast((step) => step < zoom) ?? zoom;
  const larger = ZOOM_STEPS.find((step) => step > zoom) ?? zoom;
  return (
    <div class="layout-controls">
      <Choice
        label="Layout"
        options={LAYOUTS}
        value={layout}
        onChange={(chosen) => prefer({ layout: chosen })}
      />
      <Button
        appearance="icon"
        label="Zoom out"
        disabled={smaller === zoom}
        onClick={() => prefer({ zoom: smaller })}
      >
        <Icon name="minus" />
      </Button>
      <Button
        appearance="icon"
        label="Zoom in"
        disabled={larger === zoom}
        onClick={() => prefer({ zoom: larger })}
      >
        <Icon name="plus" />
      </Button>
    </div>
  );
}

import type { JSX } from 'preact';
import type { Drawing } from '../../src/drawing/geometry';
import type { ShownArc } from '../../src/protocol/messages';
import { placeOf } from '../diagram/word-list';

interface RelationTargetsProps {
  readonly drawing: Drawing;
  readonly zoom: number;
  readonly onPress: (word: number, event: PointerEvent) => void;
  readonly onClick: (arc: ShownArc) => void;
}

/** Lets the mouse reach each arc's label. The keyboard has its own way there. */
export function RelationTargets({
  drawing,
  zoom,
  onPress,
  onClick,
}: RelationTargetsProps): JSX.Element {
  return (
    <div aria-hidden="true">
      {drawing.arcs.map(({ arc, label }) => (
        <div
          class="relation-target"
          title="Choose the relation (R)"
          data-word={drawing.layout === 'arcs' ? undefined : arc.word}
          style={placeOf(label, zoom)}
          onPointerDown={(event) => onPress(arc.word, event)}
          onClick={() => onClick(arc)}
        />
      ))}
    </div>
  );
}

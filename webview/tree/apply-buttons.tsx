import type { CSSProperties, JSX } from 'preact';
import type { Drawing, DrawnArc } from '../../src/drawing/geometry';
import type { Arc } from '../../src/trees/tree';
import { send } from '../host';
import type { ViewProps } from '../panel';
import type { SentenceState } from '../state';
import { describeAttachment, Proposal } from '../wording';

const GAP = 6;
export const ROOM_FOR_BUTTON = GAP + 46;

/** A button for each of the model's differing arcs: after its label in rows, in a list under arcs. */
export function ApplyButtons(props: ViewProps & { drawing: Drawing }): JSX.Element {
  const { drawing, sentence, preferences } = props;
  const alternatives = drawing.arcs.filter(({ arc }) => arc.role === 'alternative');
  if (drawing.layout === 'rows') {
    return (
      <>
        {alternatives.map((drawn) => (
          <span
            key={drawn.arc.word}
            class="beside-label"
            style={besideLabel(drawn, drawing, preferences.zoom)}
          >
            <ApplyButton {...props} arc={drawn.arc} />
          </span>
        ))}
      </>
    );
  }
  return (
    <ul class="alternatives" aria-label="Where the model differs">
      {alternatives
        .map(({ arc }) => arc)
        .sort((a, b) => a.word - b.word)
        .map((arc) => (
          <li key={arc.word}>
            <ApplyButton {...props} arc={arc} />
            <Proposal words={sentence.words} arc={arc} />
          </li>
        ))}
    </ul>
  );
}

export function ApplyButton(
  props: SentenceState & { arc: Arc & { deprel: string | null } },
): JSX.Element {
  const { word, head, deprel } = props.arc;
  const { revision, words } = props.sentence;
  const action = `Make “${words[word - 1].form}” ${describeAttachment(words, props.arc)}`;
  const apply = (): void => {
    send({ type: 'apply', revision, word, head, deprel });
    // The button is about to go, and would take the keyboard's place with it.
    document.querySelector<HTMLElement>('.word-list')?.focus({ preventScroll: true });
  };
  return (
    <button class="apply" title={action} aria-label={`Apply: ${action}`} onClick={apply}>
      Apply
    </button>
  );
}

function besideLabel(
  { label }: DrawnArc,
  { width, direction }: Drawing,
  zoom: number,
): CSSProperties {
  const top = `${(label.y + label.height / 2) * zoom}px`;
  if (direction === 'rtl') return { top, right: `${(width - label.x) * zoom + GAP}px` };
  return { top, left: `${(label.x + label.width) * zoom + GAP}px` };
}

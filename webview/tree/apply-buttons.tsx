import type { CSSProperties, JSX } from 'preact';
import type { Drawing, DrawnArc } from '../../src/drawing/geometry';
import type { ShownArc, ShownSentence } from '../../src/protocol/messages';
import { focusWords } from '../diagram/word-list';
import { edit } from '../requests';
import type { ViewProps } from '../view-props';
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
            <ApplyButton sentence={sentence} arc={drawn.arc} />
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
            <ApplyButton sentence={sentence} arc={arc} />
            <Proposal words={sentence.words} arc={arc} />
          </li>
        ))}
    </ul>
  );
}

export function ApplyButton({
  sentence,
  arc,
}: {
  sentence: ShownSentence;
  arc: ShownArc;
}): JSX.Element {
  const { word, head, deprel } = arc;
  const { words } = sentence;
  const action = `Make “${words[word - 1].form}” ${describeAttachment(words, arc)}`;
  const apply = (): void => {
    edit(sentence, { type: 'apply', word, head, deprel });
    focusWords();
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

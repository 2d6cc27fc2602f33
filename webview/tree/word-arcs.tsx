import type { JSX } from 'preact';
import type { Reading, WordInspection } from '../../src/inference/inspection';
import { edgesOf } from '../../src/drawing/enhanced-graph';
import { differs } from '../../src/drawing/sentence-diagrams';
import { Share } from '../controls/share';
import { ActionButton } from '../editing/action-button';
import { describeEdge, placeOf, relationPrompt } from '../editing/arc-prompts';
import { restructure } from '../editing/restructure';
import { edit } from '../requests';
import { describeAttachment } from '../wording';
import { ApplyButton } from './apply-buttons';
import type { Target } from '../editing/prompt';
import type { Editing } from '../editing/use-editing';

export interface WordProps {
  readonly editing: Editing;
  readonly target: Target;
}

const MOST_READINGS = 3;
const LEAST_PROBABILITY = 0.005;

/** The model's ways to attach a word. Pinning one tries it out without changing the file. */
export function Readings({ editing, target: { sentence, word, node } }: WordProps): JSX.Element {
  const inspected = editing.situation.inspection?.words.at(word - 1);
  const pin = sentence.pins.find((pin) => pin.word === word);
  return (
    <ul class="ranking">
      {(inspected ? listedReadings(inspected) : []).map(({ head, deprel, probability }) => {
        const arc = { word, head, deprel };
        const isPinned = pin && !differs(arc, { head: pin.head, deprel: pin.deprel ?? null });
        return (
          <li>
            <Share probability={probability} />
            <span>{describeAttachment(sentence.words, arc)}</span>
            {differs(node, arc) ? (
              <ApplyButton sentence={sentence} arc={arc} />
            ) : (
              <span class="tag">annotated</span>
            )}
            {isPinned && <span class="tag">pinned</span>}
            {!isPinned && differs(node, arc) && (
              <button
                class="link"
                title="Pin this arc, and leave the file as it is"
                onClick={() => editing.ask(void edit(sentence, { type: 'pin', ...arc }))}
              >
                Try
              </button>
            )}
          </li>
        );
      })}
    </ul>
  );
}

export function EnhancedEdges({ editing, target }: WordProps): JSX.Element {
  const { sentence, node } = target;
  return (
    <ul class="ranking" aria-label="Enhanced edges">
      {edgesOf(node).map((edge) => (
        <li>
          <span>{describeEdge(sentence, edge)}</span>
          <button
            class="link"
            onClick={() => editing.ask(relationPrompt(target, placeOf(sentence, edge.head), edge))}
          >
            Relabel
          </button>
          <button
            class="link"
            onClick={() =>
              editing.ask(restructure(sentence, { kind: 'removeEdge', node: node.id, edge }))
            }
          >
            Remove
          </button>
        </li>
      ))}
      <li>
        <ActionButton editing={editing} name="head">
          Add an edge…
        </ActionButton>
      </li>
    </ul>
  );
}

/** The likeliest few, with the annotated one however unlikely it is. */
function listedReadings({ readings, annotated }: WordInspection): Reading[] {
  const likely = readings
    .filter(({ probability }) => probability >= LEAST_PROBABILITY)
    .slice(0, MOST_READINGS);
  if (!annotated || likely.some((reading) => !differs(annotated, reading))) return likely;
  return [...likely.slice(0, MOST_READINGS - 1), annotated];
}

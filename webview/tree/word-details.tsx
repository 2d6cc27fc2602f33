import type { JSX } from 'preact';
import type { Reading, WordInspection } from '../../src/analysis/inspection';
import { differs } from '../../src/drawing/sentence-diagrams';
import { Share } from '../controls/share';
import type { SentenceState } from '../state';
import { describeAttachment, Form } from '../wording';
import { ApplyButton } from './apply-buttons';

const MOST_READINGS = 3;
const LEAST_PROBABILITY = 0.005;

/** The ways to attach the selected word. */
export function WordDetails(props: SentenceState): JSX.Element {
  const { words, selectedWord: word, findings } = props.sentence;
  if (word === null) {
    return (
      <p class="muted">
        Select a word to see its other readings, then Shift-click another for the paths between
        them.
      </p>
    );
  }
  const inspected = props.inspection?.words.at(word - 1);
  const finding = findings.find((found) => found.word === word);
  return (
    <section aria-label="Selected word">
      <h2>
        <Form words={words} word={word} />
        {finding && (
          <span class={`tag ${finding.code}`} title={finding.message}>
            {finding.code === 'unlikely-attachment' ? 'probably wrong' : 'the model cannot choose'}
          </span>
        )}
        <span class="hint">Shift-click or Shift+Enter on another word for paths</span>
      </h2>
      <ul class="ranking">
        {inspected &&
          listedReadings(inspected).map((reading) => (
            <li>
              <Share probability={reading.probability} />
              <span>{describeAttachment(words, reading)}</span>
              {differs(words[word - 1], reading) ? (
                <ApplyButton {...props} arc={{ ...reading, word }} />
              ) : (
                <span class="tag">annotated</span>
              )}
            </li>
          ))}
      </ul>
    </section>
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

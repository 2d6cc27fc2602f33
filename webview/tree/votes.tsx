import type { JSX } from 'preact';
import type { ShownSentence } from '../../src/protocol/messages';
import type { ShownPoll, ShownVotes } from '../../src/protocol/votes';
import { Share } from '../controls/share';
import { focusWords } from '../diagram/word-list';
import { edit } from '../requests';
import { counted, Form } from '../wording';

interface VotesProps {
  readonly sentence: ShownSentence;
  readonly poll: ShownPoll;
  /** Whether the digits choose among its options. */
  readonly hasKeys?: boolean;
}

/** Each option of one poll, with who chose it. */
export function Votes({
  sentence,
  poll: { word, aspect, options },
  hasKeys,
}: VotesProps): JSX.Element {
  const take = (value: string): void => {
    edit(sentence, { type: 'takeVote', word, aspect, value });
    focusWords();
  };
  return (
    <ul class="ranking" aria-label={`Votes: ${aspect}`}>
      {options.map(({ value, text, share, annotators, isChosen }, index) => (
        <li>
          <Share probability={share} />
          <span>
            <bdi>{text}</bdi> <bdi class="muted">{annotators.join(', ')}</bdi>
          </span>
          {isChosen ? (
            <span class="tag">chosen</span>
          ) : (
            <button class="apply" aria-label={`Take ${text}`} onClick={() => take(value)}>
              Take
            </button>
          )}
          {hasKeys && index < 9 && <kbd>{index + 1}</kbd>}
        </li>
      ))}
    </ul>
  );
}

/** The names behind the marginals. */
export function WhoChoseWhat({
  sentence,
  votes: { annotators, leftOut, polls },
}: {
  sentence: ShownSentence;
  votes: ShownVotes;
}): JSX.Element {
  const disputed = polls.filter(({ aspect, options }) => aspect === 'arc' && options.length > 1);
  return (
    <footer class="who-chose" aria-label="Who chose what">
      {disputed.map((poll) => (
        <div>
          <Form words={sentence.words} word={poll.word} />
          <Votes {...{ sentence, poll }} />
        </div>
      ))}
      <p class="muted">
        {annotators.length > 1 &&
          `The ${counted(annotators.length, 'annotator')} agree on every ${disputed.length > 0 ? 'other ' : ''}arc. `}
        {leftOut.join(' ')}
      </p>
    </footer>
  );
}

import type { JSX } from 'preact';
import type { ShownDifferences, ShownSentence } from '../../src/protocol/messages';
import { Share } from '../controls/share';
import { focusWords } from '../diagram/word-list';
import { ACTIONS } from '../editing/actions';
import { edit } from '../requests';
import { describeAttachment } from '../wording';

interface SidesProps {
  readonly sentence: ShownSentence;
  readonly difference: ShownDifferences['words' | 'cells'][number];
  readonly otherName: string;
}

/** One difference of the selected word, with a button for each side. */
export function Sides({ sentence, difference, otherName }: SidesProps): JSX.Element {
  const { word, kind, isKept } = difference;
  const aspect = kind === 'head' || kind === 'relation' || kind === 'subtype' ? 'arc' : kind;
  const sides = [
    { side: 'mine', name: 'this file', action: ACTIONS.keepMine, button: isKept ? null : 'Keep' },
    { side: 'theirs', name: otherName, action: ACTIONS.takeTheirs, button: 'Take' },
  ] as const;
  return (
    <ul class="ranking" aria-label={`The two sides: ${aspect}`}>
      {sides.map(({ side, name, action, button }) => {
        const value = difference[side];
        const settle = (): void => {
          edit(sentence, { type: 'takeSide', side, word, aspect });
          focusWords();
        };
        return (
          <li>
            {typeof value === 'string' ? (
              <span class="share muted">{kind.toUpperCase()}</span>
            ) : value.probability === undefined ? (
              <span class="share" />
            ) : (
              <Share probability={value.probability} />
            )}
            <span>
              {typeof value === 'string' ? (
                <bdi>{value}</bdi>
              ) : (
                describeAttachment(sentence.words, value)
              )}{' '}
              <span class="muted">
                in <bdi>{name}</bdi>
              </span>
            </span>
            {button ? (
              <button class="apply" title={`${action.label} (${action.key})`} onClick={settle}>
                {button}
              </button>
            ) : (
              <span class="tag">kept</span>
            )}
          </li>
        );
      })}
    </ul>
  );
}

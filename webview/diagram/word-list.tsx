import type { JSX } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Diagram } from '../../src/drawing/diagram';
import type { Drawing } from '../../src/drawing/geometry';
import { formatProbability } from '../../src/drawing/text';
import type { ShownSentence } from '../../src/protocol/messages';
import { indexAfterKey } from '../controls/list-keys';
import { send } from '../host';
import { describeAttachment } from '../wording';

export type WordPair = readonly [from: number, to: number];

interface WordListProps {
  readonly sentence: ShownSentence;
  readonly diagram: Diagram;
  readonly drawing: Drawing;
  readonly zoom: number;
  readonly followsCursor: boolean;
  readonly pair?: WordPair | null;
  readonly onPair?: (pair: WordPair | null) => void;
}

/**
 * The words of a drawing as a list box that lies under it, for the mouse, the keyboard and screen
 * readers. Arrow keys move, Enter selects the word's line, and with Shift it picks a second word.
 */
export function WordList({
  sentence,
  diagram,
  drawing,
  zoom,
  followsCursor,
  pair,
  onPair,
}: WordListProps): JSX.Element {
  const { revision, selectedWord } = sentence;
  const id = useId();
  const list = useRef<HTMLDivElement>(null);
  const [activeWord, setActiveWord] = useState(selectedWord ?? 1);
  const reveal = (word: number): void => {
    setActiveWord(word);
    list.current?.children.item(word - 1)?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  };
  useLayoutEffect(() => {
    if (followsCursor && selectedWord !== null) reveal(selectedWord);
  }, [selectedWord, drawing.layout, drawing.height, zoom]);

  const choose = (word: number, asSecond: boolean): void => {
    setActiveWord(word);
    if (onPair && asSecond && selectedWord !== null && selectedWord !== word) {
      onPair([selectedWord, word]);
    } else {
      onPair?.(null);
      send({ type: 'selectWord', revision, word });
    }
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const index = indexAfterKey(event, activeWord - 1, drawing.words.length, drawing.direction);
    if (index !== null) reveal(index + 1);
    if (event.key === 'Escape') onPair?.(null);
    if (event.key === 'Enter' || event.key === ' ') {
      event.preventDefault();
      choose(activeWord, event.shiftKey);
    }
  };

  const descriptions = describeWords(sentence, diagram);
  return (
    <div
      ref={list}
      class="word-list"
      role="listbox"
      tabIndex={0}
      aria-label="Words"
      aria-orientation={drawing.layout === 'arcs' ? 'horizontal' : 'vertical'}
      aria-activedescendant={`${id}-${activeWord}`}
      onKeyDown={onKeyDown}
    >
      {drawing.words.map(({ word, box }) => (
        <div
          id={`${id}-${word}`}
          role="option"
          class={word === activeWord ? 'active' : undefined}
          aria-selected={word === selectedWord || (pair?.includes(word) ?? false)}
          aria-label={descriptions[word - 1]}
          title={descriptions[word - 1]}
          style={{
            left: `${box.x * zoom}px`,
            top: `${box.y * zoom}px`,
            width: `${box.width * zoom}px`,
            height: `${box.height * zoom}px`,
          }}
          onClick={(event) => choose(word, event.shiftKey)}
        />
      ))}
    </div>
  );
}

/** All that the picture shows of each word, as text. */
function describeWords({ words, findings }: ShownSentence, { arcs }: Diagram): string[] {
  const lines = words.map(({ form, upos }, index) => [
    `${index + 1} ${form} ${upos ?? ''}`.trimEnd(),
  ]);
  for (const arc of arcs) {
    const probability = arc.probability === null ? '' : `, ${formatProbability(arc.probability)}`;
    const or = arc.role === 'alternative' ? 'or ' : '';
    lines[arc.word - 1].push(or + describeAttachment(words, arc) + probability);
  }
  for (const { word, message } of findings) lines.at(word - 1)?.push(message);
  return lines.map((line) => line.join('\n'));
}

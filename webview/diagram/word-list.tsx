import type { CSSProperties, JSX } from 'preact';
import { useId, useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { isRival, type Diagram, type DiagramArc } from '../../src/drawing/diagram';
import type { Box, Drawing } from '../../src/drawing/geometry';
import { formatProbability } from '../../src/drawing/text';
import type { ShownSentence } from '../../src/protocol/messages';
import { indexAfterKey } from '../controls/list-keys';
import { select } from '../requests';
import { selectedWordOf } from '../state';
import { describeAttachment } from '../wording';

export type WordPair = readonly [from: number, to: number];

export interface WordListOptions {
  /** The words whose tags are to be marked as the model's. */
  readonly unreviewedTags?: readonly number[];
  readonly pair?: WordPair | null;
  readonly onPair?: (pair: WordPair | null) => void;
  /** Takes the place of selecting, while a word is being asked for. */
  readonly onPick?: (word: number) => void;
  readonly onRelation?: (arc: DiagramArc) => void;
  readonly onPress?: (word: number, event: PointerEvent) => void;
}

interface WordListProps extends WordListOptions {
  readonly sentence: ShownSentence;
  readonly diagram: Diagram;
  readonly drawing: Drawing;
  readonly zoom: number;
  readonly followsCursor: boolean;
}

/**
 * The words of a drawing as a list box that lies under it, for the mouse, the keyboard and screen
 * readers. Arrow keys select, and with Shift they pick a second word.
 */
export function WordList(props: WordListProps): JSX.Element {
  const {
    sentence,
    diagram,
    drawing,
    zoom,
    followsCursor,
    pair,
    onPair,
    onPick,
    onRelation,
    onPress,
  } = props;
  const selectedWord = selectedWordOf(sentence);
  const activeWord = pair?.[1] ?? selectedWord;
  const id = useId();
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (activeWord === null || !(followsCursor || document.activeElement === list.current)) return;
    const pane = list.current?.closest('.diagram-pane');
    const scrollLeft = pane?.scrollLeft ?? 0;
    list.current?.children
      .item(activeWord - 1)
      ?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
    // Showing all of a wide row would push the arcs beside it out of view.
    if (pane && drawing.layout === 'rows') pane.scrollLeft = scrollLeft;
  }, [activeWord, drawing.layout, drawing.height, zoom]);
  // The list of the sentence before has gone, and taken the keyboard's place with it.
  useLayoutEffect(() => {
    if (document.hasFocus() && document.activeElement === document.body) focusWords();
  }, []);

  const choose = (word: number, asSecond: boolean): void => {
    if (onPair && asSecond && selectedWord !== null && selectedWord !== word) {
      onPair([selectedWord, word]);
    } else {
      onPair?.(null);
      select(sentence, word);
    }
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const index = indexAfterKey(
      event,
      (activeWord ?? 0) - 1,
      drawing.words.length,
      drawing.direction,
    );
    if (index !== null) choose(index + 1, event.shiftKey);
    if (event.key === 'Escape') onPair?.(null);
  };

  /** Where labels lie within a word's own area, the first click there only selects the word. */
  const relationTargets = (word: number, { x, y }: Box): JSX.Element[] => {
    if (!onRelation || (drawing.layout !== 'arcs' && word !== selectedWord)) return [];
    return drawing.arcs
      .filter(({ arc }) => arc.word === word)
      .map(({ arc, label }) => (
        <div
          class="relation-target"
          title="Choose the relation (R)"
          style={placeOf({ ...label, x: label.x - x, y: label.y - y }, zoom)}
          onClick={(event) => {
            event.stopPropagation();
            onRelation(arc);
          }}
        />
      ));
  };

  const descriptions = useMemo(
    () => describeWords(sentence, diagram, props.unreviewedTags),
    [sentence.findings, diagram, props.unreviewedTags],
  );
  return (
    <div
      ref={list}
      class={onPick ? 'word-list picking' : 'word-list'}
      role="listbox"
      tabIndex={0}
      aria-label="Words"
      aria-orientation={drawing.layout === 'rows' ? 'vertical' : 'horizontal'}
      aria-activedescendant={`${id}-${activeWord ?? 1}`}
      onKeyDown={onKeyDown}
    >
      {drawing.words.map(({ word, box }) => (
        <div
          id={`${id}-${word}`}
          role="option"
          class={word === (activeWord ?? 1) ? 'active' : undefined}
          data-word={word}
          aria-selected={word === selectedWord || word === activeWord}
          aria-label={descriptions[word - 1]}
          title={descriptions[word - 1]}
          style={placeOf(box, zoom)}
          onPointerDown={(event) => onPress?.(word, event)}
          onClick={(event) => (onPick ? onPick(word) : choose(word, event.shiftKey))}
        >
          {relationTargets(word, box)}
        </div>
      ))}
    </div>
  );
}

/** For when a control is about to go, and would take the keyboard's place with it. */
export function focusWords(): void {
  document.querySelector<HTMLElement>('.word-list')?.focus({ preventScroll: true });
}

function placeOf({ x, y, width, height }: Box, zoom: number): CSSProperties {
  return {
    left: `${x * zoom}px`,
    top: `${y * zoom}px`,
    width: `${width * zoom}px`,
    height: `${height * zoom}px`,
  };
}

/** All that the picture shows of each word, as text. */
function describeWords(
  { words, findings }: ShownSentence,
  diagram: Diagram,
  unreviewedTags: readonly number[] = [],
): string[] {
  const lines = diagram.words.map(({ id, form, notes }) => [
    [id, form, ...notes].join(' ').trimEnd(),
  ]);
  for (const arc of diagram.arcs) {
    const remarks = [
      arc.probability !== null && formatProbability(arc.probability),
      arc.isPinned && 'pinned',
      arc.role === 'predicted' && 'suggested',
      arc.role === 'unreviewed' && 'unreviewed',
    ];
    const rival = arc.role === 'enhanced' ? 'also ' : isRival(arc) ? 'or ' : '';
    lines[arc.word - 1].push(
      [rival + describeAttachment(words, arc), ...remarks].filter(Boolean).join(', '),
    );
  }
  for (const word of unreviewedTags) lines.at(word - 1)?.push('tags unreviewed');
  for (const { word, message } of findings) lines.at(word - 1)?.push(message);
  return lines.map((line) => line.join('\n'));
}

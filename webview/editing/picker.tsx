import type { JSX } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Choice } from '../../src/protocol/messages';
import { Icon } from '../controls/icon';
import { indexAfterKey } from '../controls/list-keys';
import { Share } from '../controls/share';
import { Button } from '../controls/toolkit';
import { askChoices } from '../host';
import { matching, type Entry, type Prompt } from './prompt';

const MOST_ENTRIES = 200;

interface PickerProps {
  readonly prompt: Prompt;
  readonly onConsider: (value: string | undefined) => void;
  readonly onAnswer: (value: string) => void;
  readonly onCancel: () => void;
}

/** A text field over a list that it filters. It must be mounted afresh for each prompt. */
export function Picker({ prompt, onConsider, onAnswer, onCancel }: PickerProps): JSX.Element {
  const { title, asks, entries = (ranked) => ranked, freeText, initial, typed = '' } = prompt;
  const [text, setText] = useState(initial ?? typed);
  const [ranked, setRanked] = useState<readonly Choice[] | null>(asks ? null : []);
  const [place, setPlace] = useState(0);
  const [awaitsRanking, setAwaitsRanking] = useState(false);
  const id = useId();
  const input = useRef<HTMLInputElement>(null);

  const all: readonly Entry[] = entries(ranked ?? []);
  const isUntouched = text === initial;
  const shown = (
    isUntouched
      ? [...matching([], text, freeText), ...all.filter(({ value }) => value !== text)]
      : matching(all, text, freeText)
  ).slice(0, MOST_ENTRIES);
  const active = shown.at(place);

  useLayoutEffect(() => {
    input.current?.focus();
    input.current?.setSelectionRange(typed.length, text.length);
    return asks && askChoices(asks.revision, asks.question, setRanked);
  }, []);
  useLayoutEffect(() => {
    onConsider(ranked ? active?.value : undefined);
    document.getElementById(`${id}-${place}`)?.scrollIntoView({ block: 'nearest' });
  }, [active?.value, ranked]);
  useLayoutEffect(() => {
    if (!awaitsRanking || !ranked) return;
    setAwaitsRanking(false);
    if (active) onAnswer(active.value);
  }, [awaitsRanking, ranked]);

  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.isComposing) return;
    if (event.key === 'Escape') onCancel();
    if (/^(ArrowUp|ArrowDown|Page)/.test(event.key))
      setPlace(indexAfterKey(event, place, shown.length) ?? place);
    if (event.key !== 'Enter') return;
    // The answer must not depend on how soon the ranking comes.
    const isOnlyWord = prompt.valueOfWord && shown.length === 1;
    const isSettled =
      ranked || isOnlyWord || freeText === 'first' || all.some(({ value }) => value === text);
    if (isSettled && active) onAnswer(active.value);
    else if (!ranked) setAwaitsRanking(true);
  };

  return (
    <section class="picker" aria-label={title}>
      <h2>
        <label for={id}>{title}</label>
        <Button appearance="icon" label="Cancel" onClick={onCancel}>
          <Icon name="close" />
        </Button>
      </h2>
      <input
        ref={input}
        id={id}
        role="combobox"
        dir="auto"
        spellcheck={false}
        autocomplete="off"
        aria-expanded="true"
        aria-controls={`${id}-list`}
        aria-activedescendant={active && `${id}-${place}`}
        placeholder={
          prompt.valueOfWord ? 'Type a number or a word, or click a word' : 'Type, then Enter'
        }
        readOnly={awaitsRanking}
        value={text}
        onInput={({ currentTarget }) => {
          setText(currentTarget.value);
          setPlace(0);
        }}
        onKeyDown={onKeyDown}
      />
      <ul id={`${id}-list`} role="listbox" aria-label={title} aria-busy={!ranked} tabIndex={-1}>
        {ranked &&
          shown.map(({ value, label, description, probability }, index) => (
            <li
              id={`${id}-${index}`}
              role="option"
              aria-selected={index === place}
              onClick={() => onAnswer(value)}
            >
              <bdi>{label ?? value}</bdi>
              <span class="muted">{description}</span>
              {probability !== undefined && <Share probability={probability} />}
            </li>
          ))}
        {ranked && shown.length === 0 && text !== '' && <li class="muted">Nothing matches.</li>}
      </ul>
    </section>
  );
}

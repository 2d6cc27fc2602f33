import type { JSX } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Choice } from '../../src/protocol/messages';
import { Channel } from '../channel';
import { indexAfterKey } from '../controls/list-keys';
import { Share } from '../controls/share';
import { Button } from '../controls/toolkit';
import { usePostponing } from '../type-ahead';
import { isWholeValue, matching, type ListEntry, type Prompt } from './prompt';

const MOST_ENTRIES = 200;
const channel = new Channel<'panel' | 'review'>();

interface PickerProps {
  readonly prompt: Prompt;
  readonly onConsider: (value: string | undefined) => void;
  readonly onAnswer: (value: string) => void;
  readonly onCancel: () => void;
}

/** A text field over a list that it filters. It must be mounted afresh for each prompt. */
export function Picker(props: PickerProps): JSX.Element {
  const { prompt, onConsider, onAnswer, onCancel } = props;
  const { title, asks, entries = (ranked) => ranked, freeText, initial, typed = '' } = prompt;
  const [text, setText] = useState(initial ?? typed);
  const [ranked, setRanked] = useState<readonly Choice[] | null>(asks ? null : []);
  const [place, setPlace] = useState(0);
  const id = useId();
  const input = useRef<HTMLInputElement>(null);
  const postpone = usePostponing(ranked !== null);

  const all: readonly ListEntry[] = entries(ranked ?? []);
  const isUntouched = text === initial;
  const found = isUntouched
    ? [...matching([], text, freeText), ...all.filter(({ value }) => value !== text)]
    : matching(all, text, freeText);
  // Before the ranking, only an entry that it cannot displace is shown.
  const isFirstSettled =
    (prompt.valueOfWord !== undefined && found.length === 1) ||
    isWholeValue(text, freeText) ||
    found.at(0)?.value === text;
  const shown = found.slice(0, ranked ? MOST_ENTRIES : Number(isFirstSettled));
  const active = shown.at(place);
  const completion = place === 0 && active?.isTyped ? shown.at(1) : undefined;
  const warning = active && prompt.warning?.(active.value);

  useLayoutEffect(() => {
    input.current?.focus();
    input.current?.setSelectionRange(typed.length, text.length);
    if (asks)
      channel.send({ type: 'askChoices', ...asks }, ({ choices = [] }) => setRanked(choices));
  }, []);
  useLayoutEffect(() => {
    onConsider(active?.value);
    document.getElementById(`${id}-${place}`)?.scrollIntoView({ block: 'nearest' });
  }, [active?.value]);

  const change = (newText: string): void => {
    setText(newText);
    setPlace(0);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.isComposing) return;
    const isStep = /^(ArrowUp|ArrowDown|Page)/.test(event.key);
    const isTab = event.key === 'Tab' && !event.shiftKey;
    if (event.key === 'Escape') onCancel();
    else if (event.key === 'Enter' && active) onAnswer(active.value);
    // What a key does must not depend on how soon the ranking comes.
    else if (!ranked && (event.key === 'Enter' || isStep || isTab)) postpone(event);
    else if (isStep) setPlace(indexAfterKey(event, place, shown.length) ?? place);
    else if (isTab && (completion ?? text !== '')) {
      // Leaving the field would turn the rest of what is typed into commands.
      event.preventDefault();
      change((completion ?? active)?.value ?? text);
    }
  };

  return (
    <section class="picker" aria-label={title}>
      <h2>
        <label for={id}>{title}</label>
        <Button icon="close" label="Cancel" onClick={onCancel} />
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
        value={text}
        onInput={({ currentTarget }) => change(currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      {warning && (
        <p class="warning" role="alert">
          {warning}
        </p>
      )}
      <ul id={`${id}-list`} role="listbox" aria-label={title} aria-busy={!ranked} tabIndex={-1}>
        {shown.map((entry, index) => (
          <li
            id={`${id}-${index}`}
            role="option"
            aria-selected={entry === active}
            onClick={() => onAnswer(entry.value)}
          >
            <bdi>{entry.label ?? entry.value}</bdi>
            <span class="muted">{entry.description}</span>
            {entry === active && <kbd>Enter</kbd>}
            {entry === completion && <kbd>Tab</kbd>}
            {entry.probability !== undefined && <Share probability={entry.probability} />}
          </li>
        ))}
        {ranked && shown.length === 0 && text !== '' && <li class="muted">Nothing matches.</li>}
      </ul>
    </section>
  );
}

export function focusPicker(): void {
  document.querySelector<HTMLElement>('.picker input')?.focus();
}

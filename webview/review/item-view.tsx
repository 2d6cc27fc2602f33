import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { ShownItem } from '../../src/protocol/review-messages';
import { Picker } from '../editing/picker';
import type { Prompt } from '../editing/prompt';
import { describeAttachment, directionOf } from '../wording';
import { buttonFor, useActions, type Action } from '../controls/actions';
import { Marked } from '../preview/marked';
import { reviewChannel } from '../channel';
import { ItemDiagram } from './item-diagram';
import { correctionPrompt, notePrompt } from './prompts';
import { Sides } from './sides';

/** It must be mounted afresh for each revision. */
export function ItemView({ item, revision }: { item: ShownItem; revision: number }): JSX.Element {
  const [prompt, setPrompt] = useState<Prompt>();
  const [considered, setConsidered] = useState<string>();
  const actions: Action[] = [
    {
      key: 'A',
      label: 'Apply',
      isMain: !item.isTentative,
      run: item.cells ? () => reviewChannel.perform({ type: 'apply', revision }) : undefined,
    },
    { key: 'K', label: 'Keep', run: () => reviewChannel.perform({ type: 'keep', revision }) },
    { key: 'S', label: 'Skip', run: () => reviewChannel.perform({ type: 'skip' }) },
    {
      key: 'E',
      label: 'Correct…',
      run: () => setPrompt(correctionPrompt(item, revision)),
    },
    { key: 'N', label: 'Keep with a note…', run: () => setPrompt(notePrompt(revision)) },
    { key: 'O', label: 'Open in file', run: () => reviewChannel.perform({ type: 'open' }) },
    { key: 'Shift+S', label: 'Back', run: () => reviewChannel.perform({ type: 'back' }) },
  ];
  const cancel = { key: 'Escape', label: 'Cancel', run: () => setPrompt(undefined) };
  useActions(prompt ? [cancel] : actions);

  return (
    <>
      <main class="item">
        <p class="where muted">
          <strong class="chance">{item.chance}</strong> · {item.kind} · {item.place.name}
          {item.id && ` · ${item.id}`}
        </p>
        <h1 dir={item.direction} aria-live="polite">
          <Marked line={item} />
        </h1>
        {item.translations.map(({ language, text }) => (
          <p class="translation" lang={language || undefined} dir={directionOf(text)}>
            {text}
          </p>
        ))}
        <ItemDiagram item={item} aimed={considered ? prompt?.preview?.(considered) : undefined} />
        <Reasons item={item} />
        <Sides item={item} />
      </main>
      <div class="actions">
        {prompt ? (
          <Picker
            key={prompt.title}
            prompt={prompt}
            onConsider={setConsidered}
            onAnswer={(value) => setPrompt(prompt.answer(value))}
            onCancel={cancel.run}
          />
        ) : (
          <>
            {actions.map(buttonFor)}
            <span class="action hint">
              <kbd>0–8</kbd>Kind
            </span>
          </>
        )}
      </div>
    </>
  );
}

function Reasons({ item }: { item: ShownItem }): JSX.Element {
  const [claim, ...notes] = item.reasons;
  const { words } = item.sentence;
  const moves = item.forced.map(
    (arc) => `“${words[arc.word - 1].form}” becomes ${describeAttachment(words, arc)}`,
  );
  return (
    <p class="reasons">
      {claim} {moves.length > 0 && `With it, ${moves.join(', and ')}. `}
      <span class="muted">{notes.join(' ')}</span>
    </p>
  );
}

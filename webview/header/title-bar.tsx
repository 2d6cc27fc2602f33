import type { JSX } from 'preact';
import { Icon } from '../controls/icon';
import { IntegerField } from '../controls/integer-field';
import { Button } from '../controls/toolkit';
import { panelChannel } from '../channel';
import type { ViewProps } from '../view-props';
import { describeSource } from '../source';
import { formatCount } from '../wording';

export function TitleBar({ sentence, source, preferences, prefer }: ViewProps): JSX.Element {
  const { number, total, id, fileName } = sentence;
  const goTo = (target: number): void =>
    panelChannel.perform({ type: 'goToSentence', number: target });
  return (
    <div class="title-bar">
      <nav aria-label="Sentences">
        <Button
          icon="previous"
          label="Previous sentence"
          disabled={number <= 1}
          onClick={() => goTo(number - 1)}
        />
        <IntegerField label="Sentence number" min={1} max={total} value={number} onChange={goTo} />
        <span class="muted">/ {formatCount(total)}</span>
        <Button
          icon="next"
          label="Next sentence"
          disabled={number >= total}
          onClick={() => goTo(number + 1)}
        />
      </nav>
      <span class="place muted" title={id === null ? fileName : `${id} in ${fileName}`}>
        <bdi>{id ?? fileName}</bdi>
      </span>
      {source && (
        <button
          class="source"
          title="Where the probabilities come from, and its settings"
          aria-expanded={preferences.showsSettings}
          onClick={() => prefer({ showsSettings: !preferences.showsSettings })}
        >
          <span>{describeSource(source)}</span>
          <Icon name="settings" />
        </button>
      )}
    </div>
  );
}

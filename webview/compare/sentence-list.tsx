import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { panelChannel } from '../channel';
import { announce } from '../requests';
import { directionOf, formatCount } from '../wording';

const PAGE = 200;

interface ListedSentence {
  readonly number: number;
  readonly text: string;
  readonly reason: string | null;
}

interface SentenceListProps<Row> {
  readonly label: string;
  readonly whenEmpty: string;
  readonly rows: readonly Row[];
  readonly noteOf: (row: Row) => string;
  readonly current: number;
}

/** A click opens the sentence's tree. */
export function SentenceList<Row extends ListedSentence>({
  label,
  whenEmpty,
  rows,
  noteOf,
  current,
}: SentenceListProps<Row>): JSX.Element {
  const [limit, setLimit] = useState(PAGE);
  const open = (number: number): void => {
    panelChannel.perform({ type: 'goToSentence', number });
    announce({ type: 'view', view: 'tree' });
  };
  if (rows.length === 0) return <p class="muted">{whenEmpty}</p>;
  return (
    <div class="differing" role="group" aria-label={label}>
      {rows.slice(0, limit).map((row) => (
        <button
          key={row.number}
          aria-current={row.number === current}
          title={row.reason ?? row.text}
          onClick={() => open(row.number)}
        >
          <span class="muted">{row.number}</span>
          <span dir={directionOf(row.text)}>{row.text}</span>
          <span class="muted">{noteOf(row)}</span>
        </button>
      ))}
      {rows.length > limit && (
        <p>
          <button class="link" onClick={() => setLimit(limit + PAGE)}>
            Show more ({formatCount(rows.length - limit)} left)
          </button>
        </p>
      )}
    </div>
  );
}

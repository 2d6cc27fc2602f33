import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import type { SentenceFigures } from '../../src/protocol/messages';
import { indexAfterKey } from '../controls/list-keys';
import { useSize } from '../controls/use-size';
import { panelChannel } from '../channel';
import { directionOf } from '../wording';
import { orderAfterClick, sortRows, type SortKey, type Order } from './order';

const ROW_HEIGHT = 24;
/** Rows made beyond each edge of the view, so that scrolling shows no gap. */
const SPARE_ROWS = 10;

const HEADINGS: readonly { label: string; column?: SortKey; title?: string }[] = [
  { label: '#', column: 'number', title: 'Place in the file' },
  { label: 'Sentence' },
  { label: 'Words', column: 'words' },
  { label: 'Entropy', column: 'entropy', title: 'In nats' },
  { label: 'Per word', column: 'entropyPerWord', title: 'Entropy per word, in nats' },
  { label: 'Findings', column: 'findings', title: '⚠ unlikely and ? uncertain attachments' },
];

interface SentenceTableProps {
  readonly rows: readonly SentenceFigures[];
  readonly current: number;
  readonly order: Order;
  readonly onOrder: (order: Order) => void;
}

/** Only the rows in view exist. Arrow keys move through them, and Enter goes to the sentence. */
export function SentenceTable({ rows, current, order, onOrder }: SentenceTableProps): JSX.Element {
  const sorted = useMemo(() => sortRows(rows, order), [rows, order]);
  const [table, { height }] = useSize();
  const [scrollTop, setScrollTop] = useState(0);
  const [active, setActive] = useState(current);
  const indexOf = (number: number): number => sorted.findIndex((row) => row.number === number);

  const reveal = (index: number): void => {
    const element = table.current;
    if (!element || index < 0) return;
    setActive(sorted[index].number);
    // The heading covers one row's height at the top.
    const [least, most] = [(index + 2) * ROW_HEIGHT - element.clientHeight, index * ROW_HEIGHT];
    const nearest = Math.max(least, Math.min(most, element.scrollTop));
    const isJump = Math.abs(nearest - element.scrollTop) > element.clientHeight;
    element.scrollTop = isJump ? (least + most) / 2 : nearest;
  };
  useLayoutEffect(() => reveal(order.column === 'number' ? indexOf(current) : 0), [order]);
  useLayoutEffect(() => reveal(indexOf(current)), [current]);

  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.target !== event.currentTarget) return;
    reveal(indexAfterKey(event, indexOf(active), sorted.length) ?? -1);
    if (event.key === 'Enter') panelChannel.perform({ type: 'goToSentence', number: active });
  };

  const first = Math.max(0, Math.floor(scrollTop / ROW_HEIGHT) - SPARE_ROWS);
  const visible = sorted.slice(first, first + Math.ceil(height / ROW_HEIGHT) + 2 * SPARE_ROWS);
  return (
    <div
      ref={table}
      class="sentence-table"
      role="grid"
      tabIndex={0}
      aria-label="Sentences"
      aria-rowcount={sorted.length + 1}
      aria-activedescendant={`sentence-${active}`}
      style={{ '--row-height': `${ROW_HEIGHT}px` }}
      onScroll={({ currentTarget }) => setScrollTop(currentTarget.scrollTop)}
      onKeyDown={onKeyDown}
    >
      <Heading order={order} onOrder={onOrder} />
      <div
        role="rowgroup"
        style={{ height: `${sorted.length * ROW_HEIGHT}px`, paddingTop: `${first * ROW_HEIGHT}px` }}
      >
        {visible.map((row, index) => (
          <div
            key={row.number}
            id={`sentence-${row.number}`}
            role="row"
            class={row.number === active ? 'active' : undefined}
            aria-rowindex={first + index + 2}
            aria-selected={row.number === current}
            onClick={() => panelChannel.perform({ type: 'goToSentence', number: row.number })}
          >
            <Cells row={row} />
          </div>
        ))}
      </div>
    </div>
  );
}

function Heading({ order, onOrder }: Pick<SentenceTableProps, 'order' | 'onOrder'>): JSX.Element {
  const direction = order.descending ? 'descending' : 'ascending';
  return (
    <div role="row" class="heading" aria-rowindex={1}>
      {HEADINGS.map(({ label, column, title }) => (
        <div
          role="columnheader"
          title={title}
          aria-sort={column === order.column ? direction : undefined}
        >
          {column ? (
            <button onClick={() => onOrder(orderAfterClick(order, column))}>{label}</button>
          ) : (
            label
          )}
        </div>
      ))}
    </div>
  );
}

function Cells({
  row: { number, text, words, entropy, unlikely, uncertain },
}: {
  row: SentenceFigures;
}): JSX.Element {
  return (
    <>
      <div role="gridcell" class="muted">
        {number}
      </div>
      <div role="gridcell" title={text} dir={directionOf(text)}>
        {text}
      </div>
      <div role="gridcell" class="muted">
        {words}
      </div>
      <div role="gridcell">{entropy === null ? '–' : entropy.toFixed(2)}</div>
      <div role="gridcell">{entropy === null ? '–' : (entropy / words).toFixed(3)}</div>
      <div role="gridcell" aria-label={`${unlikely} unlikely, ${uncertain} uncertain`}>
        {unlikely > 0 && <span class="unlikely-count">{unlikely}⚠︎</span>}{' '}
        {uncertain > 0 && <span class="muted">{uncertain}?</span>}
      </div>
    </>
  );
}

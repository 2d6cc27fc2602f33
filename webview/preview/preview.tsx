import { Fragment, type ComponentChildren, type JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { PreviewRow } from '../../src/protocol/preview';
import { Channel } from '../channel';
import { buttonFor, type Action } from '../controls/actions';
import { indexAfterKey } from '../controls/list-keys';
import { useKeys } from '../controls/use-keys';
import { Marked } from './marked';

const channel = new Channel<'review' | 'lexicon' | 'search'>();

interface PreviewProps<Row> {
  readonly rows: readonly Row[];
  /** What can be done with the ticked rows. Without any, it is a list with no ticks. */
  readonly actions: readonly Action[] | undefined;
  /** Its keys work wherever the focus is. */
  readonly fillsPage?: boolean;
  readonly headingOf?: (row: Row, index: number) => ComponentChildren;
  readonly detailsOf: (row: Row) => ComponentChildren;
  /** On a click or Enter. Without it, a click ticks. */
  readonly onOpen?: (row: Row) => void;
  readonly onArrive?: (row: Row) => void;
  /** Shown after the last row. */
  readonly children?: ComponentChildren;
}

/** The words that a change would reach, each with a tick. One stop for the Tab key. */
export function Preview<Row extends PreviewRow>(props: PreviewProps<Row>): JSX.Element {
  const { rows, actions, fillsPage, headingOf, detailsOf, onOpen, onArrive, children } = props;
  const [place, setPlace] = useState(0);
  const active = Math.min(place, rows.length - 1);
  const list = useRef<HTMLDivElement>(null);
  const focus = (index: number): void =>
    list.current?.querySelectorAll<HTMLElement>('.preview-row > button')[index]?.focus();
  useLayoutEffect(() => void (fillsPage && focus(0)), []);

  const toggle = ({ id, isTicked }: Row): void =>
    channel.perform({ type: 'tick', ids: [id], isTicked: !isTicked });
  const isAnyTicked = rows.some(({ isTicked }) => isTicked);
  const tickAll = (): void => channel.perform({ type: 'tick', isTicked: !isAnyTicked });
  const ticking: Action[] = [
    { key: ' ', label: 'Tick or untick', run: () => toggle(rows[active]) },
    { key: 'T', label: isAnyTicked ? 'Untick all' : 'Tick all', run: tickAll },
  ].filter(() => actions && rows.length > 0);
  useKeys((key, event) => {
    if (!fillsPage && !list.current?.contains(event.target as Node)) return false;
    const index = indexAfterKey(event, active, rows.length);
    if (index !== null) {
      setPlace(index);
      focus(index);
      onArrive?.(rows[index]);
    }
    const action = ticking.find((action) => action.key === key);
    action?.run?.();
    return index !== null || action !== undefined;
  });

  return (
    <section class="preview">
      {actions && (
        <div class="actions">
          {[...actions, ...ticking.slice(fillsPage ? 0 : 1)].map(buttonFor)}
        </div>
      )}
      <div class="preview-rows">
        <div ref={list}>
          {rows.map((row, index) => (
            <Fragment key={row.id}>
              {headingOf?.(row, index)}
              <div
                class={actions && !row.isTicked ? 'preview-row unticked' : 'preview-row'}
                aria-current={index === active}
                onClick={() => setPlace(index)}
              >
                {actions && (
                  <input
                    type="checkbox"
                    tabIndex={-1}
                    aria-label={`Include ${row.place.name}`}
                    checked={row.isTicked}
                    onClick={() => toggle(row)}
                  />
                )}
                <button
                  tabIndex={index === active ? 0 : -1}
                  title={row.place.name}
                  aria-pressed={actions && row.isTicked}
                  onClick={() => (onOpen ?? toggle)(row)}
                >
                  <Marked line={row} />
                  {detailsOf(row)}
                </button>
              </div>
            </Fragment>
          ))}
        </div>
        {children}
      </div>
    </section>
  );
}

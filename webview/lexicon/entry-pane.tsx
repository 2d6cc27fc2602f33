import type { JSX } from 'preact';
import type { EntryCells, LexiconQuery, ShownEntry } from '../../src/protocol/lexicon-messages';
import { Preview } from '../preview/preview';
import { usePostponing } from '../type-ahead';
import { counted, formatCount } from '../wording';
import { lexiconChannel } from '../channel';

interface EntryPaneProps {
  readonly entry: ShownEntry;
  readonly query: LexiconQuery;
  /** The entry's preview is of the draft as it stands. */
  readonly isPreviewed: boolean;
  readonly ask: (changed: Partial<LexiconQuery>) => void;
}

/** So many more groups, or occurrences, are listed at a time. */
export const PAGE = 100;
const COLUMNS = ['lemma', 'upos', 'xpos', 'feats'] as const;

function cellsOf({ lemma, upos, xpos, feats }: EntryCells): EntryCells {
  return { lemma, upos, xpos, feats };
}

/** An entry's words, and the cells to give them. */
export function EntryPane({ entry, query, isPreviewed, ask }: EntryPaneProps): JSX.Element {
  const { row, others, lines, ticked, preview } = entry;
  const draft = query.draft ?? cellsOf(row);
  const change = query.draft && preview && 'change' in preview ? preview.change : undefined;
  const commit = (): void => {
    // In a field, Ctrl+Z would take back the typing and not the change.
    document.querySelector<HTMLElement>('.entries table')?.focus();
    lexiconChannel.perform({ type: 'change', query });
    ask({ draft: undefined });
  };
  const run = change && ticked > 0 ? commit : undefined;
  const postpone = usePostponing(isPreviewed);
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== 'Enter' || event.isComposing) return;
    if (isPreviewed) run?.();
    else postpone(event);
  };
  const label = `Change ${counted(ticked, 'word')}`;
  return (
    <section class="entry">
      <form>
        <h1>
          <bdi>{row.form}</bdi> <span class="muted">{counted(row.count, 'word')}</span>
        </h1>
        {COLUMNS.map((column) => (
          <label class={column}>
            {column.toUpperCase()}
            <input
              dir="auto"
              spellcheck={false}
              value={draft[column]}
              onKeyDown={onKeyDown}
              onInput={({ currentTarget }) =>
                ask({ draft: { ...draft, [column]: currentTarget.value } })
              }
            />
          </label>
        ))}
        {others.slice(0, 4).map((other) => (
          <button type="button" class="link like" onClick={() => ask({ draft: cellsOf(other) })}>
            Make it like the {formatCount(other.count)} with{' '}
            <bdi>{COLUMNS.map((column) => other[column]).join(' ')}</bdi>
          </button>
        ))}
        {query.draft && preview && 'refusal' in preview ? (
          <p class="change" role="alert">
            {preview.refusal}
          </p>
        ) : (
          <bdi class={change ? 'change' : 'change muted'}>
            {change ?? 'Edit a cell to see the change.'}
          </bdi>
        )}
      </form>
      <Preview
        rows={lines}
        actions={change ? [{ label, isMain: true, isPending: !isPreviewed, run }] : undefined}
        detailsOf={({ copies }) =>
          copies > 0 && <span class="detail muted">and {counted(copies, 'copy', 'copies')}</span>
        }
        onOpen={({ place }) => lexiconChannel.send({ type: 'open', place })}
      >
        {row.count > lines.length && (
          <button class="link more" onClick={() => ask({ lines: query.lines + PAGE })}>
            Show more of the other {formatCount(row.count - lines.length)}
            {change &&
              ticked > lines.filter(({ isTicked }) => isTicked).length &&
              ', which change too'}
          </button>
        )}
      </Preview>
    </section>
  );
}

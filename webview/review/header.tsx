import type { JSX } from 'preact';
import type { ShownProgress, ShownReview } from '../../src/protocol/review-messages';
import { formatCount } from '../wording';
import { useActions } from '../controls/actions';
import { reviewChannel } from '../channel';

/** The filter by kind, and the progress. A kind has the same digit in every treebank. */
export function Header({ review, code }: { review: ShownReview; code?: string }): JSX.Element {
  const total = review.kinds.reduce((sum, { count }) => sum + count, 0);
  const filters = [{ code: undefined, name: 'All', count: total }, ...review.kinds].map(
    (kind, digit) => ({
      ...kind,
      key: String(digit),
      label: kind.name,
      run: () => reviewChannel.perform({ type: 'filter', code: kind.code }),
    }),
  );
  useActions(filters);
  return (
    <header>
      <div class="kinds" role="group" aria-label="Kind of finding">
        {filters
          .filter((filter) => filter.count > 0 || !filter.code || filter.code === code)
          .map((filter) => (
            <button
              key={filter.key}
              aria-pressed={filter.code === code}
              aria-keyshortcuts={filter.key}
              title={`Press ${filter.key}`}
              onClick={filter.run}
            >
              {filter.name} <span class="muted">{formatCount(filter.count)}</span>
            </button>
          ))}
      </div>
      <Progress {...review.progress} />
    </header>
  );
}

function Progress({ corrected, kept, latest }: ShownProgress): JSX.Element {
  const errors = latest.filter(Boolean).length;
  return (
    <div class="progress" title={`${errors} of the last ${latest.length} decisions found an error`}>
      <span class="latest" aria-hidden="true">
        {latest.map((isError) => (
          <i class={isError ? 'found' : ''} />
        ))}
      </span>
      {formatCount(corrected)} corrected · {formatCount(kept)} kept
    </div>
  );
}

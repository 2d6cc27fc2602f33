import type { JSX } from 'preact';
import type { ShownProgress, ShownReview } from '../../src/protocol/review-messages';
import { formatCount } from '../wording';
import { useActions, type Action } from '../controls/actions';
import { reviewChannel } from '../channel';

export const TO_OVERVIEW: Action = {
  key: 'V',
  label: 'Overview',
  run: () => reviewChannel.perform({ type: 'showOverview' }),
};

/** The overview, the filter by kind, and the progress. A kind has the same digit in every treebank. */
export function Header({ review, code }: { review: ShownReview; code?: string }): JSX.Element {
  const { kinds, overview, construction, progress } = review;
  const total = kinds.reduce((sum, { count }) => sum + count, 0);
  const filters = [{ code: undefined, name: 'All', count: total }, ...kinds].map((kind, digit) => ({
    ...kind,
    key: String(digit),
    label: kind.name,
    run: () => reviewChannel.perform({ type: 'filter', code: kind.code }),
  }));
  useActions([TO_OVERVIEW, ...filters]);
  const chip = ({ key, label, run }: Action, isPressed: boolean, count?: number): JSX.Element => (
    <button
      key={key}
      aria-pressed={isPressed}
      aria-keyshortcuts={key}
      title={key && `Press ${key}`}
      onClick={run}
    >
      <bdi>{label}</bdi> {count !== undefined && <span class="muted">{formatCount(count)}</span>}
    </button>
  );
  return (
    <header>
      <nav>
        {chip(TO_OVERVIEW, overview !== null)}
        <div class="kinds" role="group" aria-label="Kind of finding">
          {filters
            .filter((filter) => filter.count > 0 || !filter.code || filter.code === code)
            .map((filter) =>
              chip(filter, !overview && !construction && filter.code === code, filter.count),
            )}
        </div>
        {construction &&
          chip({ label: construction.name, run: undefined }, true, construction.left)}
      </nav>
      <Progress {...progress} />
    </header>
  );
}

function Progress({ corrected, kept, left }: ShownProgress): JSX.Element {
  return (
    <div>
      <span class="progress">
        {formatCount(corrected)} corrected · {formatCount(kept)} kept
      </span>{' '}
      · <span title="The sum of the chances of all the findings that are left">{left} left</span>
    </div>
  );
}

import type { JSX } from 'preact';
import { formatProbability } from '../../src/drawing/text';

/** A probability as a bar and a number. */
export function Share({ probability }: { probability: number }): JSX.Element {
  return (
    <span class="share">
      <span class="share-bar" aria-hidden="true">
        <span style={{ width: `${100 * probability}%` }} />
      </span>
      {formatProbability(probability)}
    </span>
  );
}

import type { JSX } from 'preact';
import type { ConcordanceLine } from '../../src/protocol/preview';

/** The words of a line, with those in question marked. */
export function Marked({ line }: { line: ConcordanceLine }): JSX.Element {
  return (
    <span class="marked" dir={line.direction}>
      {line.parts.map(({ text, names }) =>
        names.length === 0 ? (
          text
        ) : (
          <mark data-names={names.join(' ')}>
            <bdi>{text}</bdi>
          </mark>
        ),
      )}
    </span>
  );
}

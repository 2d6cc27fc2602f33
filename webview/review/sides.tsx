import type { JSX } from 'preact';
import type { ShownItem, ShownSide } from '../../src/protocol/review-messages';
import { formatCount } from '../wording';
import { Marked } from '../preview/marked';
import { reviewChannel } from '../channel';

const FEW = ['Nowhere else', 'Once elsewhere'];

/** The annotation and the suggestion, each with the places where the treebank does the same. */
export function Sides({ item }: { item: ShownItem }): JSX.Element {
  const { annotated, suggested, isTentative } = item;
  return (
    <div class="sides">
      <Side name="annotated" title="Annotated" side={annotated} other={suggested} />
      {suggested && (
        <Side
          name="suggested"
          title={isTentative ? 'One possibility' : 'Suggested'}
          side={suggested}
          other={annotated}
        />
      )}
    </div>
  );
}

interface SideProps {
  readonly name: 'annotated' | 'suggested';
  readonly title: string;
  readonly side: ShownSide;
  readonly other: ShownSide | null;
}

function Side({ name, title, side, other }: SideProps): JSX.Element {
  const { text, meaning, probability, count, lines, likeness } = side;
  const shared = other?.text.split('|') ?? [];
  return (
    <section class={`side ${name}`} aria-label={title}>
      <h2>
        {title} <span class="probability">{probability}</span>
      </h2>
      <p class="reading">
        {text.split('|').map((part) => (
          <>
            <bdi class={shared.includes(part) ? 'muted' : 'differing'}>{part}</bdi>{' '}
          </>
        ))}
        {meaning && <span class="meaning muted">{meaning}</span>}
      </p>
      <p class="count">
        <strong>{FEW.at(count) ?? `${formatCount(count)} times elsewhere`}</strong>{' '}
        <span class="muted">{likeness}</span>
      </p>
      {lines.map((line) => (
        <button
          class="line"
          dir={line.direction}
          title={line.place.name}
          onClick={() => reviewChannel.perform({ type: 'open', place: line.place })}
        >
          <Marked line={line} />
        </button>
      ))}
    </section>
  );
}

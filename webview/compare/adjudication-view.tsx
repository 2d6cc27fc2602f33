import type { JSX } from 'preact';
import type { ShownAdjudication } from '../../src/protocol/votes';
import { run } from '../requests';
import { counted, formatCount } from '../wording';
import { coefficient, percent } from './scores';
import { SentenceList } from './sentence-list';

export function AdjudicationView({
  adjudication: { annotators, compared, alpha, pairs, sentences },
  current,
}: {
  adjudication: ShownAdjudication;
  current: number;
}): JSX.Element {
  const left = sentences.reduce((sum, { open }) => sum + open, 0);
  const alphas = Object.entries(alpha).filter(([, value]) => value !== null);
  return (
    <div class="compare scrolling">
      <p class="heading">
        <span>
          {counted(annotators.length, 'annotator')}, compared on {counted(compared, 'sentence')}.{' '}
          {counted(left, 'decision')} to make.
        </span>
        <button class="link" onClick={() => run('stopComparing')}>
          Stop
        </button>
      </p>
      <table class="scores">
        <thead>
          <tr>
            <td />
            {alphas.map(([column]) => (
              <th scope="col">{column.toUpperCase()}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          <tr>
            <th scope="row" title="Krippendorff’s alpha">
              Alpha
            </th>
            {alphas.map(([, value]) => (
              <td>{coefficient(value)}</td>
            ))}
          </tr>
        </tbody>
      </table>
      <table class="scores" aria-label="Agreement of each pair">
        <thead>
          <tr>
            <td />
            {['Words', 'UAS', 'LAS', 'Kappa'].map((name) => (
              <th scope="col">{name}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {pairs.map(({ annotators: [first, second], words, uas, las, kappa }) => (
            <tr>
              <th scope="row">
                <bdi>{first}</bdi>, <bdi>{second}</bdi>
              </th>
              {[formatCount(words), percent(uas), percent(las), coefficient(kappa)].map((score) => (
                <td>{score}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <SentenceList
        label="Disputed sentences, the most disputed first"
        whenEmpty="The annotators agree on every cell."
        rows={sentences}
        noteOf={({ entropy, open, reason }) =>
          [reason && 'other words', open > 0 && `${open} open`, `${entropy.toFixed(2)} nats`]
            .filter(Boolean)
            .join(' · ')
        }
        current={current}
      />
    </div>
  );
}

import type { JSX } from 'preact';
import { coefficient, percent } from '../../src/drawing/scores';
import type { ShownAdjudication } from '../../src/protocol/votes';
import { run } from '../requests';
import { counted, formatCount } from '../wording';
import { SentenceList } from './sentence-list';

export function AdjudicationView({
  adjudication: { annotators, compared, unscored, lacking, alpha, pairs, sentences },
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
          {lacking > 0 && ` This file lacks ${counted(lacking, 'sentence')} of theirs.`}
          {unscored.sentences > 0 && (
            <span class="muted"> Not scored: {formatCount(unscored.sentences)}.</span>
          )}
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
              <td>{coefficient(value, 3)}</td>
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
              {[formatCount(words), percent(uas, 1), percent(las, 1), coefficient(kappa, 3)].map(
                (score) => (
                  <td>{score}</td>
                ),
              )}
            </tr>
          ))}
        </tbody>
      </table>
      <SentenceList
        label="Disputed sentences, the most disputed first"
        whenEmpty="No cell of this file is disputed."
        rows={sentences}
        noteOf={({ entropy, open, reason, lines }) =>
          [
            reason && 'other words',
            ...lines,
            open > 0 && `${open} open`,
            `${entropy.toFixed(2)} nats`,
          ]
            .filter(Boolean)
            .join(' · ')
        }
        current={current}
      />
    </div>
  );
}

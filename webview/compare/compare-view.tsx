import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { coefficient, percent } from '../../src/drawing/scores';
import { Figure } from '../charts/figure';
import { Choice } from '../controls/choice';
import { Button } from '../controls/toolkit';
import { panelChannel } from '../channel';
import { run } from '../requests';
import type { ViewProps } from '../view-props';
import { counted, formatCount } from '../wording';
import { AdjudicationView } from './adjudication-view';
import { ConfusionTable } from './confusion-table';
import { SentenceList } from './sentence-list';

const PARTS = [
  { value: 'sentences', label: 'Sentences' },
  { value: 'changes', label: 'Changes' },
  { value: 'confusion', label: 'Confusion table' },
] as const;

const COLUMNS = [
  { value: 'all', label: 'All columns' },
  { value: 'arcs', label: 'Arcs only' },
] as const;

export function CompareView({
  comparison,
  adjudication,
  sentence,
  votes,
}: ViewProps): JSX.Element | null {
  const [part, setPart] = useState<(typeof PARTS)[number]['value']>('sentences');
  if (comparison === undefined) return null;
  if (comparison === null) {
    if (!votes) return <Invitation />;
    return (
      adjudication && <AdjudicationView adjudication={adjudication} current={sentence.number} />
    );
  }
  const { otherName, compared, sentences, onlyTheirs, words, uas, las, kappa, changes, unlisted } =
    comparison;
  const differing = sentences.filter(({ reason }) => reason === null).length;
  const uncompared = sentences.length - differing + onlyTheirs;
  return (
    <div class="compare scrolling">
      <p class="heading">
        <span>
          Compared with <bdi class="form">{otherName}</bdi>: differences in {formatCount(differing)}{' '}
          of {counted(compared, 'sentence')}.
          {uncompared > 0 && <span class="muted"> Not compared: {formatCount(uncompared)}.</span>}
        </span>
        <button class="link" onClick={() => run('stopComparing')}>
          Stop
        </button>
      </p>
      <dl class="figures">
        <Figure name="UAS" value={percent(uas, 1)} unit="%">
          same head, of {counted(words, 'word')}
        </Figure>
        <Figure name="LAS" value={percent(las, 1)} unit="%">
          and the same relation
        </Figure>
        <Figure name="Cohen’s kappa" value={coefficient(kappa, 3)}>
          on relations, no subtypes
        </Figure>
      </dl>
      <div class="choices">
        <Choice label="Show" options={PARTS} value={part} onChange={setPart} />
        <Choice
          label="Compare"
          options={COLUMNS}
          value={comparison.columns}
          onChange={(columns) => panelChannel.send({ type: 'compareColumns', columns })}
        />
      </div>
      {part === 'confusion' && <ConfusionTable comparison={comparison} />}
      {part === 'changes' && (
        <ul class="changes" aria-label="Changes">
          <li class="muted">
            From <bdi>{otherName}</bdi> to this file:
            {changes.length + unlisted.length === 0 && ' none.'}
          </li>
          {changes.map((change) => (
            <li>{change}</li>
          ))}
        </ul>
      )}
      {(part === 'sentences' || (part === 'changes' && changes.length === 0)) &&
        unlisted.length > 0 && (
          <ul class="changes" aria-label="Other differences">
            {unlisted.map((line) => (
              <li>{line}</li>
            ))}
          </ul>
        )}
      {part === 'sentences' && (sentences.length > 0 || unlisted.length === 0) && (
        <SentenceList
          label="Differing sentences"
          whenEmpty="Both sides are the same."
          rows={sentences}
          noteOf={({ reason, differences, lines }) =>
            reason
              ? 'not compared'
              : [...(differences > 0 ? [counted(differences, 'difference')] : []), ...lines].join(
                  ' · ',
                )
          }
          current={sentence.number}
        />
      )}
    </div>
  );
}

function Invitation(): JSX.Element {
  return (
    <div class="compare">
      <p>See where another annotation of these sentences differs, and take either side.</p>
      <p class="buttons">
        <Button appearance="primary" onClick={() => run('compareWithHead')}>
          Compare with git HEAD
        </Button>
        <Button onClick={() => run('compareWithFile')}>Compare with a file…</Button>
        <Button onClick={() => run('compareFolders')}>Compare folders…</Button>
      </p>
      <p>Or measure the agreement of several annotators, and make one file of their work.</p>
      <p class="buttons">
        <Button onClick={() => run('adjudicate')}>Adjudicate…</Button>
      </p>
    </div>
  );
}

import type { JSX } from 'preact';
import type { ShownPaths } from '../../src/protocol/messages';
import type { Arc } from '../../src/trees/tree';
import { Share } from '../controls/share';
import { Button } from '../controls/toolkit';
import type { WordPair } from '../diagram/word-list';
import type { SentenceState } from '../state';
import { Form } from '../wording';

interface PathsProps extends SentenceState {
  readonly pair: WordPair;
  readonly onClose: () => void;
}

/** The paths between two words. Arrows point from head to dependent, as in the diagram. */
export function Paths({
  sentence: { words },
  analysis,
  pair: [from, to],
  paths,
  onClose,
}: PathsProps): JSX.Element {
  return (
    <section aria-label="Paths" aria-live="polite">
      <h2>
        <span>
          Paths from “<Form words={words} word={from} />” to “<Form words={words} word={to} />”
        </span>
        <Button icon="close" label="Close paths" onClick={onClose} />
      </h2>
      {analysis.status === 'skipped' && (
        <p class="muted">Paths need an analysis of the sentence.</p>
      )}
      {paths?.paths.length === 0 && <p class="muted">No path joins them.</p>}
      <ul class="ranking">
        {paths?.paths.map(({ steps, probability, annotated }) => (
          <li>
            <Share probability={probability} />
            <span>
              <Form words={words} word={from} />
              {steps.map((step) => (
                <>
                  {' '}
                  <span class="step">
                    {step.up ? `←${step.deprel ?? ''}–` : `–${step.deprel ?? ''}→`}
                  </span>{' '}
                  <Form words={words} word={step.to} />
                </>
              ))}
            </span>
            {annotated && <span class="tag">annotated</span>}
          </li>
        ))}
      </ul>
    </section>
  );
}

/** Whether the likeliest path takes this arc. */
export function isOnPath({ word, head }: Arc, { from, paths }: ShownPaths): boolean {
  const steps = paths.at(0)?.steps ?? [];
  return steps.some(({ to, up }, index) => {
    const start = index === 0 ? from : steps[index - 1].to;
    return up ? word === start && head === to : word === to && head === start;
  });
}

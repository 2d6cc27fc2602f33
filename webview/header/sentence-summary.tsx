import type { JSX } from 'preact';
import type { Inspection } from '../../src/analysis/inspection';
import { sentenceDirection } from '../../src/drawing/direction';
import { Button } from '../controls/toolkit';
import { run } from '../host';
import type { SentenceState } from '../state';
import { describeEntropy } from '../wording';

export function SentenceSummary({ sentence, analysis, inspection }: SentenceState): JSX.Element {
  return (
    <section class="summary" aria-label="Sentence">
      <p class="sentence-text" dir={sentenceDirection(sentence.words)} title={sentence.text}>
        {sentence.text}
      </p>
      <div class="status" role="status" aria-busy={analysis.status === 'working'}>
        {inspection && <Entropy inspection={inspection} />}
        {analysis.status === 'working' && (
          <span key={sentence.revision} class="working">
            Analysing…
            <button class="link" onClick={() => run('cancelAnalysis')}>
              Cancel
            </button>
          </span>
        )}
        {analysis.status === 'skipped' && (
          <>
            <span class="skipped">{analysis.reason}</span>
            {analysis.canRetry && <Button onClick={() => run('retryAnalysis')}>Retry</Button>}
          </>
        )}
      </div>
    </section>
  );
}

function Entropy({
  inspection: { exact, samples, seen },
}: {
  inspection: Inspection;
}): JSX.Element {
  const nats = exact ? exact.entropy.attachments + exact.entropy.relations : samples.entropy;
  const isLowerBound = !exact && samples.atCeiling;
  return (
    <>
      <span>
        <strong>{isLowerBound ? 'too many readings to count' : describeEntropy(nats)}</strong>
        <span class="muted">
          {' · '}
          {exact ? 'entropy' : 'sampled entropy'} {isLowerBound && '≥ '}
          {nats.toFixed(2)} nats
        </span>
      </span>
      {seen && (
        <span
          class="tag"
          title="It was trained on this sentence, and partly remembers the annotation, errors included."
        >
          the model has seen this sentence
        </span>
      )}
    </>
  );
}

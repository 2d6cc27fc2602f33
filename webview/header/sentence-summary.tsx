import type { JSX } from 'preact';
import type { Inspection } from '../../src/inference/inspection';
import { sentenceDirection } from '../../src/drawing/direction';
import { Button } from '../controls/toolkit';
import { edit, run } from '../requests';
import type { ViewProps } from '../view-props';
import { counted, describeEntropy } from '../wording';

export function SentenceSummary({
  sentence,
  analysis,
  inspection,
  source,
  preferences,
}: ViewProps): JSX.Element {
  return (
    <section class="summary" aria-label="Sentence">
      <p class="sentence-text" dir={sentenceDirection(sentence.words)} title={sentence.text}>
        {sentence.text}
      </p>
      {preferences.showsTranslation &&
        sentence.translations.map(({ language, text }) => (
          <p
            class="translation muted"
            dir="auto"
            title={`Translation${language && ` (${language})`}: ${text}`}
          >
            {text}
          </p>
        ))}
      <div class="status" role="status" aria-busy={analysis.status === 'working'}>
        {inspection && <Entropy inspection={inspection} isVoted={source?.kind === 'annotations'} />}
        {sentence.pins.length > 0 && (
          <span>
            {inspection?.pinConflict ? 'ignoring' : 'given'} {counted(sentence.pins.length, 'pin')}{' '}
            <button
              class="link"
              title="Clear the pins (Shift+P)"
              onClick={() => edit(sentence, { type: 'unpin', word: null })}
            >
              Clear
            </button>
          </span>
        )}
        {inspection?.pinConflict && <span class="conflict">{inspection.pinConflict}</span>}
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
  isVoted,
}: {
  inspection: Inspection;
  /** Annotators are all there is, and no sample of something more. */
  isVoted: boolean;
}): JSX.Element {
  const nats = exact ? exact.entropy.attachments + exact.entropy.relations : samples.entropy;
  const isLowerBound = !exact && !isVoted && samples.atCeiling;
  return (
    <>
      <span>
        <strong>{isLowerBound ? 'too many readings to count' : describeEntropy(nats)}</strong>
        <span class="muted">
          {' · '}
          {exact || isVoted ? 'entropy' : 'sampled entropy'} {isLowerBound && '≥ '}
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

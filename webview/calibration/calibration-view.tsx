import type { JSX } from 'preact';
import type { ShownCalibration, ShownSource } from '../../src/protocol/messages';
import { Figure } from '../charts/figure';
import { Button } from '../controls/toolkit';
import { run } from '../requests';
import type { ViewProps } from '../view-props';
import { formatTemperature, temperatureOf, hasOnlyTrees } from '../source';
import { counted, formatCount } from '../wording';
import { ReliabilityDiagram } from './reliability-diagram';

export function CalibrationView({ calibration, source }: ViewProps): JSX.Element {
  return (
    <div class="calibration scrolling">
      <h2>Can the probabilities be trusted?</h2>
      <p class="muted">
        A calibrated parser is right about nine in ten of the arcs that it gives 90%. Fitting finds
        the temperature that makes this annotation likeliest, and changes no best tree.
      </p>
      {hasOnlyTrees(source?.kind) ? (
        <p class="notice" role="note">
          Imported trees have no scores, so they have no temperature to fit.
        </p>
      ) : (
        <Fit calibration={calibration} source={source} />
      )}
    </div>
  );
}

function Fit({
  calibration,
  source,
}: {
  calibration: ShownCalibration;
  source: ShownSource | null;
}): JSX.Element {
  if (calibration.status === 'working') {
    return (
      <p role="status">
        <progress aria-label="Fitting" value={calibration.progress} /> Fitting the temperature…
      </p>
    );
  }
  if (calibration.status !== 'done') {
    return (
      <>
        {calibration.status === 'failed' && (
          <p class="notice" role="alert">
            {calibration.reason}
          </p>
        )}
        <div class="actions">
          <Button appearance="primary" onClick={() => run('calibrate')}>
            Fit the temperature
          </Button>
        </div>
      </>
    );
  }
  const { words, seenSentences, isOld, before, after } = calibration;
  const fitted = formatTemperature(after.temperature);
  const isInUse = source !== null && formatTemperature(temperatureOf(source)) === fitted;
  return (
    <>
      {isOld && (
        <p class="notice" role="note">
          These figures are old: the annotation has changed since they were fitted.{' '}
          <button class="link" onClick={() => run('calibrate')}>
            Fit again
          </button>
        </p>
      )}
      {seenSentences > 0 && (
        <p class="notice" role="note">
          The model was trained on {formatCount(seenSentences)} of these sentences, so this fit is
          too confident. Fit on sentences that it has not seen.
        </p>
      )}
      <dl class="figures">
        <Figure name="Temperature" value={fitted}>
          fitted on {counted(words, 'word')}
        </Figure>
        <Figure name="Calibration error" value={after.ece.toFixed(3)} unit="ECE">
          {before.ece.toFixed(3)} before
        </Figure>
        <Figure name="Loss per word" value={after.nll.toFixed(3)} unit="NLL">
          {before.nll.toFixed(3)} before
        </Figure>
      </dl>
      <div class="charts">
        <ReliabilityDiagram name="Before" reliability={before} />
        <ReliabilityDiagram name="After" reliability={after} />
      </div>
      <p class="muted">
        Below the diagonal the parser is too sure of itself. A larger dot holds more arcs.
      </p>
      <div class="actions">
        <Button appearance="primary" disabled={isInUse} onClick={() => run('useFittedTemperature')}>
          {isInUse ? `Using T = ${fitted}` : `Use T = ${fitted}`}
        </Button>
        <Button onClick={() => run('calibrate')}>Fit again</Button>
      </div>
    </>
  );
}

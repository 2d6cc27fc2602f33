import type { JSX } from 'preact';
import type { Controls, ShownSource } from '../../src/protocol/messages';
import { Choice, type Option } from '../controls/choice';
import { IntegerField } from '../controls/integer-field';
import { LogSlider } from '../controls/log-slider';
import { Button } from '../controls/toolkit';
import { panelChannel } from '../channel';
import { run } from '../requests';
import { formatTemperature, hasArcScores, temperatureOf, hasOnlyTrees } from '../source';

const MOST_SAMPLES = 10_000;
const LARGEST_SEED = 2 ** 31 - 1;

const ENGINES: readonly Option<Controls['engine']>[] = [
  { value: 'graph', label: 'Graph', title: 'Scores every arc, so probabilities are exact' },
  {
    value: 'transition',
    label: 'Transition',
    title: 'Builds a tree step by step, so probabilities come from samples',
  },
];

const WHY_THE_TREE_STAYS: Record<Controls['engine'], string> = {
  graph:
    'Temperature divides every arc’s score by the same number, so probabilities move but the best tree stays.',
  transition:
    'Temperature keeps each step’s actions in order, so the greedy tree stays, though the most frequent sample may change.',
};

/** Imported trees have no settings, and imported scores no engine. */
export function Settings({ source }: { source: ShownSource }): JSX.Element {
  const { kind, name, controls } = source;
  return (
    <section class="settings" aria-label="Source and its settings">
      <span>Source</span>
      <div>
        <bdi>{name}</bdi>
        <Button onClick={() => run('chooseSource')}>Choose…</Button>
      </div>
      {kind === 'model' && (
        <>
          <span>Engine</span>
          <div>
            <Choice
              label="Engine"
              options={ENGINES}
              value={controls.engine}
              onChange={(engine) => setControls({ engine })}
            />
          </div>
        </>
      )}
      {!hasOnlyTrees(kind) && (
        <>
          <span>Samples</span>
          <div>
            <IntegerField
              label="Samples"
              min={1}
              max={MOST_SAMPLES}
              value={controls.samples}
              onChange={(samples) => setControls({ samples })}
            />
            <label>
              Seed{' '}
              <IntegerField
                label="Seed"
                min={0}
                max={LARGEST_SEED}
                value={controls.seed}
                onChange={(seed) => setControls({ seed })}
              />
            </label>
            <Button onClick={() => run('resample')}>Resample</Button>
          </div>
          <Temperature source={source} />
        </>
      )}
    </section>
  );
}

function Temperature({ source }: { source: ShownSource }): JSX.Element {
  const { controls, fittedTemperature } = source;
  return (
    <>
      <span>Temperature</span>
      <div>
        <LogSlider
          label="Temperature"
          min={0.1}
          max={10}
          value={temperatureOf(source)}
          format={formatTemperature}
          onChange={(temperature) => setControls({ temperature })}
        />
        <Button
          disabled={controls.temperature === null}
          onClick={() => setControls({ temperature: null })}
        >
          Reset to {formatTemperature(fittedTemperature)}
        </Button>
      </div>
      <p class="muted">{WHY_THE_TREE_STAYS[hasArcScores(source) ? 'graph' : 'transition']}</p>
    </>
  );
}

function setControls(controls: Partial<Controls>): void {
  panelChannel.send({ type: 'setControls', controls });
}

import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { Inspection } from '../../src/inference/inspection';
import { differenceDiagram, differs, withNotes } from '../../src/drawing/sentence-diagrams';
import type { ShownSentence } from '../../src/protocol/messages';
import type { Tree } from '../../src/trees/tree';
import { Figure } from '../charts/figure';
import { Share } from '../controls/share';
import { DiagramMenus } from '../diagram/diagram-menus';
import { DiagramPane } from '../diagram/diagram-pane';
import { Legend } from '../diagram/legend';
import type { ViewProps } from '../view-props';
import { counted, formatCount, Proposal } from '../wording';

const MOST_DIFFERENCES = 3;

export function SamplesView(props: ViewProps): JSX.Element | null {
  const { inspection } = props;
  // Samples are drawn only once this view shows.
  if (!inspection?.samples.count) return null;
  return (
    <div class="samples scrolling">
      <Entropies inspection={inspection} />
      {inspection.samples.top.length > 0 && <FrequentTrees {...props} inspection={inspection} />}
    </div>
  );
}

function Entropies({ inspection: { exact, samples } }: { inspection: Inspection }): JSX.Element {
  const { count, domainSize, entropy, atCeiling } = samples;
  const ceiling = Math.log(count).toFixed(2);
  return (
    <>
      <dl class="figures">
        {exact && (
          <Figure
            name="Exact entropy"
            value={(exact.entropy.attachments + exact.entropy.relations).toFixed(2)}
            unit="nats"
          >
            attachments&nbsp;{exact.entropy.attachments.toFixed(2)} +&nbsp;relations&nbsp;
            {exact.entropy.relations.toFixed(2)}
          </Figure>
        )}
        <Figure name="Sampled entropy" value={entropy.toFixed(2)} unit="nats">
          at most ln&nbsp;{formatCount(count)} =&nbsp;{ceiling}
        </Figure>
        <Figure
          name="Domain size"
          value={formatCount(domainSize)}
          unit={domainSize === 1 ? 'tree' : 'trees'}
        >
          in {counted(count, 'sample')}
        </Figure>
      </dl>
      {atCeiling && (
        <p class="notice" role="note">
          Sampled entropy has hit its ceiling: so few trees repeat that it is only a lower bound.
        </p>
      )}
    </>
  );
}

function FrequentTrees(props: ViewProps & { inspection: Inspection }): JSX.Element {
  const { sentence, preferences } = props;
  const { top, count } = props.inspection.samples;
  const [chosen, setChosen] = useState(0);
  const rank = Math.min(chosen, top.length - 1);
  const isTied = top[0].count === top.at(1)?.count;
  const first = isTied ? 'one of the most frequent trees' : 'the most frequent tree';
  const diagram = useMemo(
    () => withNotes(differenceDiagram(sentence, top[rank], top[0]), sentence, preferences.columns),
    [sentence.revision, top, rank, preferences.columns],
  );
  return (
    <>
      <h2 id="frequent-trees">Most frequent trees</h2>
      <div class="frequent-trees" role="radiogroup" aria-labelledby="frequent-trees">
        {top.map((tree, index) => (
          <label>
            <input
              type="radio"
              name="tree"
              checked={index === rank}
              onChange={() => setChosen(index)}
            />
            <Share probability={tree.count / count} />
            <span class="differences">
              {index === 0 ? (
                first
              ) : (
                <Differences sentence={sentence} tree={tree} reference={top[0]} />
              )}
            </span>
            {isAnnotation(tree, sentence) && <span class="tag">annotated</span>}
          </label>
        ))}
      </div>
      <div class="toolbar">
        <Legend diagram={diagram} meanings={{ predicted: 'differs from the first tree' }} />
        <DiagramMenus {...props} diagram={diagram} />
      </div>
      <DiagramPane {...{ sentence, diagram, preferences }} followsCursor={false} />
    </>
  );
}

function Differences({
  sentence,
  tree,
  reference,
}: {
  sentence: ShownSentence;
  tree: Tree;
  reference: Tree;
}): JSX.Element {
  const changed = differenceDiagram(sentence, tree, reference).arcs.filter(
    ({ role }) => role !== 'plain',
  );
  return (
    <>
      {changed.slice(0, MOST_DIFFERENCES).map((arc) => (
        <Proposal words={sentence.words} arc={arc} />
      ))}
      {changed.length > MOST_DIFFERENCES && (
        <span class="muted">and {changed.length - MOST_DIFFERENCES} more</span>
      )}
    </>
  );
}

function isAnnotation({ heads, deprels }: Tree, { words }: ShownSentence): boolean {
  return words.every(
    (word, index) => !differs(word, { head: heads[index], deprel: deprels?.[index] ?? null }),
  );
}

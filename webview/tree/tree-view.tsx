import type { JSX } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { annotationDiagram, withNames } from '../../src/drawing/sentence-diagrams';
import { DiagramPane } from '../diagram/diagram-pane';
import { LayoutControls } from '../diagram/layout-controls';
import { Legend } from '../diagram/legend';
import type { WordPair } from '../diagram/word-list';
import { send } from '../host';
import type { ViewProps } from '../panel';
import { ApplyButtons, ROOM_FOR_BUTTON } from './apply-buttons';
import { isOnPath, Paths } from './paths';
import { WordDetails } from './word-details';

const MEANINGS = {
  plain: 'annotation',
  doubted: 'unlikely',
  alternative: 'model',
  predicted: 'the model’s tree (no annotation yet)',
};

export function TreeView(props: ViewProps): JSX.Element {
  const { sentence, analysis, inspection, preferences } = props;
  const { revision, findings, selectedWord } = sentence;
  const diagram = useMemo(() => {
    const unlikely = findings.filter(({ code }) => code === 'unlikely-attachment');
    const annotation = annotationDiagram(
      sentence,
      inspection?.words,
      new Set(unlikely.map(({ word }) => word)),
    );
    return withNames(annotation, sentence.highlight?.words ?? {});
  }, [sentence, inspection]);

  const [picked, setPicked] = useState<WordPair | null>(null);
  const pair = picked?.[0] === selectedWord ? picked : null;
  useEffect(() => {
    if (!pair || analysis.status !== 'done') return;
    send({ type: 'findPaths', revision, from: pair[0], to: pair[1] });
  }, [pair, revision, analysis]);
  const paths =
    pair && props.paths?.from === pair[0] && props.paths.to === pair[1] ? props.paths : null;

  return (
    <>
      <div class="toolbar">
        <Legend diagram={diagram} meanings={MEANINGS} />
        <LayoutControls {...props} />
      </div>
      <DiagramPane
        {...{ sentence, diagram, preferences, pair }}
        onPair={setPicked}
        highlight={sentence.highlight}
        roomAfterAlternative={ROOM_FOR_BUTTON}
        isLit={paths ? (arc) => isOnPath(arc, paths) : undefined}
      >
        {(drawing) => <ApplyButtons {...props} drawing={drawing} />}
      </DiagramPane>
      <footer class="details">
        {pair ? (
          <Paths {...props} pair={pair} paths={paths} onClose={() => setPicked(null)} />
        ) : (
          <WordDetails {...props} />
        )}
      </footer>
    </>
  );
}

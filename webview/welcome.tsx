import type { JSX } from 'preact';
import { draw } from '../src/drawing/draw';
import type { Diagram } from '../src/drawing/diagram';
import { Button } from './controls/toolkit';
import { measureText } from './diagram/measure-text';
import { Picture } from './diagram/picture';
import { run } from './requests';

/** An illustration, so it has no probabilities: no model has seen it. */
const AMBIGUITY: Diagram = {
  words: ['saw', 'stars', 'with', 'telescopes'].map((form) => ({ form, notes: [] })),
  multiwordTokens: [],
  arcs: [
    { word: 2, head: 1, deprel: 'obj', probability: null, role: 'plain' },
    { word: 3, head: 4, deprel: 'case', probability: null, role: 'plain' },
    { word: 4, head: 2, deprel: 'nmod', probability: null, role: 'plain' },
    { word: 4, head: 1, deprel: 'obl', probability: null, role: 'alternative' },
  ],
};

export function Welcome(): JSX.Element {
  return (
    <main class="welcome">
      <Picture drawing={draw(AMBIGUITY, 'arcs', { measure: measureText })} zoom={1.2} />
      <h1>See every reading of a sentence</h1>
      <p>
        Put the cursor in a sentence of a CoNLL-U file. Its tree appears here, with the other parses
        that a parser finds plausible.
      </p>
      <Button appearance="primary" onClick={() => run('openSample')}>
        Open the sample treebank
      </Button>
    </main>
  );
}

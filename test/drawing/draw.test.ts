import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readSentences } from '../../src/conllu/read';
import { annotatedHeads } from '../../src/conllu/sentence';
import type { Diagram, DiagramArc } from '../../src/drawing/diagram';
import { draw } from '../../src/drawing/draw';
import type { Box, Drawing, DrawnArc, Point } from '../../src/drawing/geometry';
import { arcPaths } from '../../src/drawing/strokes';
import { hasData, readData } from '../support/data';

const RUNS = { seed: 1, numRuns: 300 };

function tree(forms: string[], heads: number[]): Diagram {
  return {
    words: forms.map((form) => ({ form, notes: ['NOUN'] })),
    multiwordTokens: [],
    arcs: heads.map((head, index) => ({
      word: index + 1,
      head,
      deprel: 'nmod',
      probability: null,
      role: 'plain',
    })),
  };
}

function chain(size: number) {
  return tree(Array(size).fill('word'), [...Array(size).keys()]);
}

const form = fc.oneof(
  fc.constantFrom('a', '.', 'knife', 'كتاب', 'שלום', '参加', 'Donaudampfschifffahrt'),
  fc.string({ unit: 'grapheme', maxLength: 8 }),
);

/** Anything that half-typed annotation can hold: cycles, many roots, loops, arcs to nowhere. */
const anyDiagram: fc.Arbitrary<Diagram> = fc.integer({ min: 1, max: 12 }).chain((size) => {
  const word = fc.integer({ min: 1, max: size });
  const target = fc.integer({ min: 0, max: size + 1 });
  return fc.record({
    words: fc.array(fc.record({ form, notes: fc.array(form, { maxLength: 2 }) }), {
      minLength: size,
      maxLength: size,
    }),
    multiwordTokens: fc.array(fc.record({ form, first: word, last: target }), { maxLength: 3 }),
    arcs: fc.array(
      fc.record({
        word,
        head: target,
        deprel: fc.constantFrom(null, 'cc', 'nsubj:pass', 'compound:redup:very:long'),
        probability: fc.option(fc.double({ min: 0, max: 1, noNaN: true })),
        role: fc.constantFrom(
          'plain',
          'doubted',
          'predicted',
          'alternative',
          'enhanced',
          'compared',
        ),
      }),
      { maxLength: 3 * size, size: 'max' },
    ),
  });
});

const anyOptions = fc.record(
  { width: fc.integer({ min: 100, max: 900 }), maxFormWidth: fc.integer({ min: 40, max: 200 }) },
  { requiredKeys: [] },
);

function labelsOf({ words, tokens, arcs }: Drawing) {
  return [
    ...words.flatMap(({ form, notes, node }) => [form, ...notes, ...(node ? [node.number] : [])]),
    ...[...tokens, ...arcs].map(({ label }) => label),
  ].filter(({ width }) => width > 0);
}

function overlap(a: Box, b: Box) {
  const across = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
  const down = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y);
  return across > 1e-6 && down > 1e-6;
}

function contains(box: Box, { x, y }: Point) {
  const near = (value: number, start: number, size: number) =>
    value >= start - 1e-6 && value <= start + size + 1e-6;
  return near(x, box.x, box.width) && near(y, box.y, box.height);
}

function pairs<T>(items: readonly T[]) {
  return items.flatMap((a, index) => items.slice(index + 1).map((b) => [a, b]));
}

/** Segments run across or down, so two cross where each passes strictly through the other. */
function linesCross(a: DrawnArc, b: DrawnArc) {
  const segments = ({ points }: DrawnArc) =>
    points.slice(1).map((end, index) => [points[index], end]);
  const between = (value: number, p: number, q: number) => (value - p) * (value - q) < 0;
  const passes = ([p, q]: Point[], [r, s]: Point[]) =>
    p.y === q.y && r.x === s.x && between(r.x, p.x, q.x) && between(p.y, r.y, s.y);
  return segments(a).some((one) =>
    segments(b).some((other) => passes(one, other) || passes(other, one)),
  );
}

function isProjective(arcs: readonly DiagramArc[]) {
  const spans = arcs.map(({ word, head }) => [Math.min(word, head), Math.max(word, head)]);
  return !spans.some(([a, b]) => spans.some(([c, d]) => a < c && c < b && b < d));
}

describe.each(['arcs', 'rows', 'topDown'] as const)('the %s layout', (layout) => {
  function forAnyDrawing(check: (drawing: Drawing, diagram: Diagram) => void) {
    fc.assert(
      fc.property(anyDiagram, anyOptions, (diagram, options) =>
        check(draw(diagram, layout, options), diagram),
      ),
      RUNS,
    );
  }

  it('never lets two pieces of text overlap', () => {
    forAnyDrawing((drawing) => {
      expect(pairs(labelsOf(drawing)).filter(([a, b]) => overlap(a, b))).toEqual([]);
    });
  });

  it('keeps everything inside the picture', () => {
    forAnyDrawing((drawing) => {
      const corners = labelsOf(drawing).flatMap((box) => [
        box,
        { x: box.x + box.width, y: box.y + box.height },
      ]);
      const points = [...corners, ...drawing.arcs.flatMap(({ points }) => points)];
      expect(points.filter((point) => !contains({ x: 0, y: 0, ...drawing }, point))).toEqual([]);
    });
  });

  it('draws every arc that joins two words, from its head to its dependent', () => {
    forAnyDrawing(({ arcs, words }, diagram) => {
      const drawable = diagram.arcs.filter(
        ({ word, head }) => head !== word && head <= words.length,
      );
      expect(arcs).toHaveLength(drawable.length);
      const wordAt = (point: Point) =>
        words.find(({ box }) => contains(box, layout === 'arcs' ? { x: point.x, y: box.y } : point))
          ?.word;
      for (const { arc } of arcs) {
        const line = arcs.find(
          (other) =>
            other.arc.word === arc.word && other.arc.head === arc.head && other.points.length > 0,
        )!;
        expect(wordAt(line.points.at(-1)!)).toBe(arc.word);
        if (arc.head !== 0) expect(wordAt(line.points[0])).toBe(arc.head);
        expect(JSON.stringify(arcPaths(line))).not.toMatch(/NaN|Infinity/);
      }
    });
  });

  it('shows a probability as a number and as weight', () => {
    const diagram = tree(['a', 'b', 'c'], [2, 0, 2]);
    const arcs = diagram.arcs.map((arc, index) => ({
      ...arc,
      probability: [0.003, 0.5, 0.99][index],
    }));
    const drawn = draw({ ...diagram, arcs }, layout).arcs.toSorted(
      (a, b) => a.strokeWidth - b.strokeWidth,
    );
    expect(drawn.map(({ label }) => label.runs.map(({ text }) => text).join(''))).toEqual([
      'nmod 0.3%',
      'nmod 50%',
      'nmod 99%',
    ]);
    expect(new Set(drawn.map(({ strokeWidth }) => strokeWidth)).size).toBe(3);
  });

  it('mirrors a right-to-left sentence', () => {
    const measure = () => 30;
    const english = draw(tree(['a', 'b', 'c'], [2, 0, 2]), layout, { measure });
    const hebrew = draw(tree(['א', 'ב', 'ג'], [2, 0, 2]), layout, { measure });
    expect(hebrew.words.map(({ form }) => hebrew.width - form.x - form.width)).toEqual(
      english.words.map(({ form }) => form.x),
    );
  });

  it('draws 999 words whose arcs all cross', () => {
    const heads = Array.from({ length: 999 }, (_, index) => ((index + 500) % 999) + 1);
    expect(draw(tree(Array(999).fill('word'), heads), layout).arcs).toHaveLength(999);
  });
});

describe.each(['arcs', 'rows'] as const)(
  'the %s layout, whose words stand in one line,',
  (layout) => {
    it('spans a multiword token over its words, and leaves out a range that names none', () => {
      const multiwordTokens = [
        { form: 'du', first: 2, last: 3 },
        { form: 'au', first: 4, last: 9 },
      ];
      const { tokens, words } = draw({ ...chain(4), multiwordTokens }, layout);
      expect(tokens).toHaveLength(1);
      const axis = layout === 'arcs' ? 'x' : 'y';
      const [start, end] = [tokens[0].bracket[0][axis], tokens[0].bracket.at(-1)![axis]];
      const covered = words.filter(({ form }) => start <= form[axis] + 1 && form[axis] + 1 <= end);
      expect(covered.map(({ word }) => word)).toEqual([2, 3]);
    });

    it.skipIf(!hasData)('crosses lines in no projective tree of a treebank', () => {
      const diagrams = readSentences(readData('base/test/nl_alpino.conllu.gz'))
        .slice(0, 200)
        .map(({ sentence }) =>
          tree(
            sentence.words.map(({ form }) => form),
            annotatedHeads(sentence),
          ),
        );
      const hasCrossing = (diagram: Diagram) =>
        pairs(draw(diagram, layout).arcs).some(([a, b]) => linesCross(a, b));
      expect(diagrams.filter(({ arcs }) => isProjective(arcs)).filter(hasCrossing)).toEqual([]);
      expect(diagrams.some(hasCrossing)).toBe(true);
    });
  },
);

it('puts each head above its dependents top-down, with the words in their order', () => {
  const heads = [2, 0, 4, 2, 7, 7, 4];
  const { words } = draw(tree('She cut the bread with a knife'.split(' '), heads), 'topDown');
  heads.forEach((head, index) => {
    if (head > 0)
      expect(words[head - 1].box.y + words[head - 1].box.height).toBeLessThan(words[index].box.y);
  });
  const centres = words.map(({ box }) => box.x + box.width / 2);
  expect(centres).toEqual(centres.toSorted((a, b) => a - b));
});

it('names the heads of rival arcs in rows, by number too where a form is repeated', () => {
  const diagram = tree(['cut', 'it', 'cut', 'now'], [0, 1, 1, 2]);
  const rival = { word: 4, head: 3, deprel: 'obl', probability: 0.9, role: 'alternative' } as const;
  const { arcs } = draw({ ...diagram, arcs: [...diagram.arcs, rival] }, 'rows');
  expect(arcs.slice(-2).map(({ label }) => label.runs.map(({ text }) => text).join(''))).toEqual([
    'nmod of “it”',
    'obl of “cut” #3 90%',
  ]);
});

describe('fitting a width', () => {
  it('takes arcs where they fit, and rows where they do not', () => {
    expect(draw(chain(6), 'auto', { width: 500 }).layout).toBe('arcs');
    expect(draw(chain(25), 'auto', { width: 500 }).layout).toBe('rows');
    expect(draw(chain(25), 'auto', { width: 2500 }).layout).toBe('arcs');
  });

  it('closes up the lines of a deep tree, and leaves the text its size', () => {
    const nested = tree(
      Array(20).fill('word'),
      Array.from({ length: 20 }, (_, index) => 20 - index),
    );
    const roomy = draw(nested, 'rows');
    const tight = draw(nested, 'rows', { width: roomy.width - 60 });
    expect(tight.width).toBeLessThanOrEqual(roomy.width - 60);
    expect(labelsOf(tight).map(({ width }) => width)).toEqual(
      labelsOf(roomy).map(({ width }) => width),
    );
  });

  it('cuts a long form short only when asked to', () => {
    const url = 'https://example.org/a/very/long/address';
    const formOf = (options = {}) => draw(tree([url], [0]), 'rows', options).words[0].form;
    expect(formOf().runs[0].text).toBe(url);
    expect(formOf({ maxFormWidth: 100 }).runs[0].text).toMatch(/^https:.*…$/);
    expect(formOf({ maxFormWidth: 100 }).width).toBeLessThanOrEqual(100);
  });
});

// @vitest-environment happy-dom
import { describe, expect, it } from 'vitest';
import { analysis, openPanel, sentence, source, words } from './open-panel';

describe('starting', () => {
  it('asks for the view and document that it had before a reload', () => {
    const before = openPanel();
    before.receive(sentence());
    before.click('Samples');
    const after = openPanel(before.host.saved);
    expect(after.host.sent).toEqual([
      { type: 'ready', view: 'samples', uri: 'file:///kitchen.conllu' },
    ]);
  });

  it('turns to the view that a command asks for', () => {
    const panel = openPanel();
    panel.receive({ type: 'view', view: 'calibration' }, sentence());
    expect(panel.text('[role=tab][aria-selected=true]')).toBe('Calibration');
    expect(panel.host.sent.at(-1)).toEqual({ type: 'showView', view: 'calibration' });
  });

  it('offers the sample once it knows that there is no sentence', () => {
    const panel = openPanel();
    expect(panel.text()).toBe('');
    panel.receive({ type: 'sentence', sentence: null });
    panel.click('Open the sample');
    expect(panel.host.sent.at(-1)).toEqual({ type: 'run', action: 'openSample' });
  });
});

describe('the tree', () => {
  it('shows the annotation at once, then the model’s differing arc to apply', () => {
    const panel = openPanel();
    panel.receive(sentence());
    expect(panel.text('.arc-label')).toBe('obj|nmod|root');
    panel.receive(analysis());
    expect(panel.text('.arc-label')).toBe('obj|nmod 1%|root|obl 99%');
    expect(panel.text('.status')).toBe('one clear reading · entropy 0.09 nats');
    panel.click('Apply');
    expect(document.activeElement).toBe(panel.all('[role=listbox]')[0]);
    expect(panel.host.sent.at(-1)).toEqual({
      type: 'apply',
      revision: 1,
      word: 3,
      head: 1,
      deprel: 'obl',
    });
  });

  it('keeps the same picture while an edit is analysed, but not for another sentence', () => {
    const panel = openPanel();
    panel.receive(sentence(), analysis());
    const [picture] = panel.all('.picture');
    panel.receive(sentence({ revision: 2 }), {
      type: 'analysis',
      revision: 2,
      analysis: { status: 'working' },
    });
    expect(panel.all('.picture')[0]).toBe(picture);
    expect(panel.text('.picture')).toContain('obl 99%');
    panel.receive(sentence({ revision: 3, number: 3 }), analysis(2));
    expect(panel.text('.picture')).not.toContain('obl');
  });

  it('can cancel an analysis and retry it, and draws all the while', () => {
    const panel = openPanel();
    panel.receive(sentence());
    panel.click('Cancel');
    panel.receive({
      type: 'analysis',
      revision: 1,
      analysis: { status: 'skipped', reason: 'Cancelled.', canRetry: true },
    });
    panel.click('Retry');
    expect(panel.host.sent.slice(1)).toEqual([
      { type: 'run', action: 'cancelAnalysis' },
      { type: 'run', action: 'retryAnalysis' },
    ]);
    expect(panel.text('.picture')).toContain('nmod');
  });

  it('names the words of a search match and marks its arcs', () => {
    const panel = openPanel();
    panel.receive(sentence({ highlight: { words: { V: 1, O: 2 }, arcs: [{ word: 2, head: 1 }] } }));
    expect(panel.text('.picture .name')).toBe(' V| O');
    expect(panel.all('.match path')).toHaveLength(1);
  });

  it('selects a word by mouse and by keyboard', () => {
    const panel = openPanel();
    panel.receive(sentence());
    panel.click('3 knife');
    panel.press('[role=listbox]', 'ArrowLeft');
    expect(panel.host.sent.slice(1)).toMatchObject(
      [3, 2].map((line) => ({ type: 'select', revision: 1, line })),
    );
  });

  it('moves with the arrow keys in the direction of the script', () => {
    const panel = openPanel();
    panel.receive(sentence({ words: words(['א', 'ב', 'ג']) }));
    panel.press('[role=listbox]', 'ArrowLeft');
    expect(panel.host.sent.at(-1)).toMatchObject({ line: 2 });
  });

  it('shows the paths between two words, and asks again after each analysis', () => {
    const panel = openPanel();
    panel.receive(sentence(), analysis());
    panel.press('[role=listbox]', 'End', { shiftKey: true });
    const paths = [
      { steps: [{ to: 3, up: false, deprel: 'obl' }], probability: 0.99, annotated: false },
    ];
    panel.receive({ type: 'paths', revision: 1, paths: { from: 1, to: 3, paths } }, analysis());
    expect(panel.text('[aria-label=Paths] li')).toBe('99%cut –obl→ knife');
    expect(panel.host.sent.slice(1)).toEqual(
      Array(2).fill({ type: 'findPaths', revision: 1, from: 1, to: 3 }),
    );
  });
});

it.each([
  { view: 'tree' },
  { view: 'marginals' },
  { view: 'marginals', marginalsAs: 'heatMap' },
  { view: 'samples' },
])('keeps markup in a word as text, in %o', (preferences) => {
  const markup = '<img src=x onerror=alert(1)>';
  const panel = openPanel(preferences);
  panel.receive(
    sentence({ id: markup, text: markup, words: words([markup, markup, markup]) }),
    analysis(),
  );
  expect(panel.all('img')).toEqual([]);
  expect(panel.text('.picture, .heat-map')).toContain('<img src=x');
});

it.each([
  ['model', ['Engine', 'Samples', 'Seed', 'Temperature']],
  ['scores', ['Samples', 'Seed', 'Temperature']],
  ['trees', []],
] as const)(
  'names a source of kind %s, and offers only the settings that apply',
  (kind, settings) => {
    const panel = openPanel();
    panel.receive(source(kind), sentence());
    panel.click(`my ${kind}`);
    expect(
      panel.all('.settings [aria-label]').map((control) => control.getAttribute('aria-label')),
    ).toEqual(settings);
  },
);

it('draws the marginals from the threshold up', () => {
  const panel = openPanel({ view: 'marginals', threshold: 0.995 });
  panel.receive(sentence(), analysis());
  expect(panel.text('.arc-label')).toBe('obj 100%|root 100%');
});

describe('a head with two relations', () => {
  const relations = [
    { deprel: 'xcomp', probability: 0.75 },
    { deprel: 'obj', probability: 0.25 },
  ];
  const arcs = [{ word: 3, head: 1, probability: 0.8, relations }];
  const exact = { entropy: { attachments: 1, relations: 1 }, arcs, rawArcs: arcs };

  it.each([
    [0.05, 'xcomp 60%|obj 20%'],
    [0.22, 'xcomp 60%'],
    [0.7, ''],
  ])('has each drawn with its own marginal, from %d up', (threshold, labels) => {
    const panel = openPanel({ view: 'marginals', threshold });
    panel.receive(sentence(), analysis(1, { exact }));
    expect(panel.text('.arc-label')).toBe(labels);
  });

  it('keeps both numbers when only the head is pinned', () => {
    const panel = openPanel({ view: 'marginals' });
    panel.receive(sentence({ pins: [{ word: 3, head: 1 }] }), analysis(1, { exact }));
    expect(panel.text('.arc-label')).toBe('xcomp 60%|obj 20%');
  });
});

it('says so instead of drawing a sentence of thousands of words', () => {
  const panel = openPanel();
  panel.receive(sentence({ words: words(Array(5000).fill('a')) }));
  expect(panel.text('.diagram-pane')).toBe('A sentence of over 2,000 words is not drawn.');
});

it('lists how each frequent tree differs, and says when sampled entropy is only a bound', () => {
  const panel = openPanel({ view: 'samples' });
  panel.receive(sentence(), analysis());
  expect(panel.text('.frequent-trees label')).toBe(
    '99%the most frequent tree|1%knife as nmod of “bread”annotated',
  );
  const samples = {
    count: 100,
    domainSize: 100,
    entropy: Math.log(100),
    atCeiling: true,
    top: [],
    arcs: [],
  };
  panel.receive(analysis(1, { exact: null, samples }));
  expect(panel.text('.status')).toContain('≥ 4.61');
  expect(panel.text('.notice')).toContain('ceiling');
});

it('makes only the visible rows of 12,500 sentences, and sorts unanalysed ones last', () => {
  const rows = Array.from({ length: 12_500 }, (_, index) => ({
    number: index + 1,
    text: 'text',
    words: 10,
    entropy: index % 2 === 0 ? null : index,
    unlikely: 0,
    uncertain: 0,
    errors: null,
  }));
  const panel = openPanel({ view: 'sentences' });
  panel.receive(sentence(), { type: 'figures', figures: { rows, finished: 6250 } });
  const numbers = () =>
    panel.all('[role=rowgroup] > *').map((row) => Number(row.firstChild!.textContent));
  expect(numbers().length).toBeLessThan(50);
  panel.click('Entropy');
  expect(numbers().slice(0, 2)).toEqual([12_500, 12_498]);
  panel.click('Entropy');
  expect(numbers().slice(0, 2)).toEqual([2, 4]);
  panel.press('[role=grid]', 'ArrowDown');
  panel.press('[role=grid]', 'Enter');
  expect(panel.host.sent.at(-1)).toEqual({ type: 'goToSentence', number: 4 });
});

it('fits a temperature, warns of seen sentences, and offers to use it', () => {
  const panel = openPanel({ view: 'calibration' });
  panel.receive(source('model'), sentence());
  panel.click('Fit');
  const before = {
    temperature: 1,
    ece: 0.032,
    nll: 0.5,
    bins: [{ count: 9, confidence: 0.9, accuracy: 0.8 }],
  };
  const after = { ...before, temperature: 1.7, ece: 0.012 };
  panel.receive({
    type: 'calibration',
    calibration: { status: 'done', words: 9, seenSentences: 2, isOld: false, before, after },
  });
  expect(panel.text('.notice')).toContain('trained on 2 of these sentences');
  expect(panel.text('.figures')).toMatch(/0\.012 ECE.*0\.032 before/);
  expect(panel.text('.notice')).not.toContain('old');
  panel.receive({
    type: 'calibration',
    calibration: { status: 'done', words: 9, seenSentences: 0, isOld: true, before, after },
  });
  expect(panel.text('.notice')).toContain('These figures are old');
  panel.click('Use T = 1.70');
  expect(panel.host.sent.slice(1)).toEqual([
    { type: 'run', action: 'calibrate' },
    { type: 'run', action: 'useFittedTemperature' },
  ]);
});

import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { CODES } from '../../src/conllu/validation';
import { FINDING_CODES, readProject, withSilenced } from '../../src/service/state/project-file';

const problemsOf = (text: string) =>
  readProject(text).problems.map(({ line, message }) => `${line + 1}: ${message}`);

describe('a fault', () => {
  it.each([
    ['"colour": 1', /^3: colour is unknown; the keys are .*severity/],
    ['"thresholds": {\n"budget": 2 }', /^4: thresholds.budget must be a number from 0 to 1/],
    ['"severity": {\n"unlikely-lema": "off" }', /^4: severity.unlikely-lema is not the code/],
    ['"severity": {\n"rule/mine": "loud" }', /^4: severity.rule\/mine must be error, /],
    ['"exclude": ["a",\n\n7]', /^5: 7 must be text/],
    ['"validation": { "ignore": [\n"unlikely-tag"] }', /^4: "unlikely-tag" is not the code of a/],
    ['"model": "a",\n"model": "b"', /^4: “model” is given twice/],
    ['"model": "a",', /^4: This is not JSON/],
    ['// why\n"model": "a"', /^3: This is not JSON/],
  ])('in %s is reported on its line', (entry, expected) => {
    const text = `{\n"version": 1,\n${entry}\n}`;
    expect(problemsOf(text)).toEqual([expect.stringMatching(expected)]);
    expect(readProject(text).values).toEqual({});
  });

  it.each(['', '[]', 'null', '{}', '{ "version": 2 }'])('of the whole file %j is one', (text) =>
    expect(problemsOf(text)).toEqual([expect.stringMatching(/^1: /)]),
  );
});

describe('the schema', () => {
  const schema = JSON.parse(readFileSync('media/project.schema.json', 'utf8'));
  type Part = typeof schema;

  /** Values that a part of the schema allows, and values that just miss it. */
  function samples(part: Part): { good: unknown[]; bad: unknown[] } {
    if (part.$ref) return samples(schema.definitions.test);
    if (part.anyOf)
      return { good: part.anyOf.flatMap((one: Part) => samples(one).good), bad: ['other'] };
    if (part.enum) return { good: part.enum, bad: ['other', 0, 6, null] };
    if (part.pattern) return { good: [`${part.pattern.slice(1, -1)}x`], bad: [] };
    if (part.type === 'string') return { good: ['x'], bad: [''] };
    if (part.type === 'boolean') return { good: [true, false], bad: ['true'] };
    if (part.type === 'number')
      return { good: [part.minimum, part.maximum], bad: [part.minimum - 0.1, part.maximum + 0.1] };
    const each = (inner: Part, wrap: (value: never) => unknown) => {
      const { good, bad } = samples(inner);
      return { good: (good as never[]).map(wrap), bad: (bad as never[]).map(wrap) };
    };
    if (part.type === 'array') {
      const { good, bad } = each(part.items, (item) => [item]);
      return { good, bad: [...bad, 'x', {}] };
    }
    const required = part.required ? { version: 1 } : {};
    const first = (inner: Part) => samples(inner).good[0] as string;
    const parts = part.properties
      ? Object.entries(part.properties).map(([key, inner]) =>
          each(inner, (value) => ({ ...required, [key]: value })),
        )
      : [
          each(part.propertyNames, (key) => ({ [key]: first(part.additionalProperties) })),
          each(part.additionalProperties, (value) => ({ [first(part.propertyNames)]: value })),
        ];
    return {
      good: parts.flatMap(({ good }) => good),
      bad: [...parts.flatMap(({ bad }) => bad), [], { ...required, other: 1 }],
    };
  }

  it('allows and refuses what the reader does', () => {
    const { good, bad } = samples(schema);
    const isRead = (value: unknown) => problemsOf(JSON.stringify(value)).length === 0;
    expect(good.length).toBeGreaterThan(FINDING_CODES.length);
    expect(good.filter((value) => !isRead(value))).toEqual([]);
    expect(bad.filter(isRead)).toEqual([]);
  });

  it('lacks no code and no key of the reader', () => {
    expect(schema.definitions.test.enum).toEqual(Object.keys(CODES));
    expect(samples(schema.properties.severity.propertyNames).good).toEqual([
      ...FINDING_CODES,
      'rule/x',
    ]);
    const { thresholds, validation } = schema.properties;
    for (const [text, { properties }] of [
      ['{ "x": 1 }', schema],
      ['{ "thresholds": { "x": 1 } }', thresholds],
      ['{ "validation": { "x": 1 } }', validation],
    ])
      expect(problemsOf(text)[0]).toContain(`the keys are ${Object.keys(properties).join(', ')}.`);
  });
});

it('silences a code in the file’s own layout', () => {
  const text = '{\r\n\t"exclude": ["a",   "b"],\r\n\t"version": 1\r\n}';
  const silenced = withSilenced(text, 'unlikely-tag');
  expect(silenced).toBe(
    text.replace(': 1', ': 1,\r\n\t"severity": {\r\n\t\t"unlikely-tag": "off"\r\n\t}'),
  );
  const all = ['missing-text', 'unknown-upos', 'missing-text'].reduce(withSilenced, silenced);
  expect(all).toContain('["a",   "b"]');
  expect(readProject(all).values.validation).toEqual({ ignore: ['missing-text', 'unknown-upos'] });
});

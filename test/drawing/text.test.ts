import { describe, expect, it } from 'vitest';
import { isolate, sentenceDirection } from '../../src/drawing/direction';
import { estimateTextWidth, formatProbability, shorten } from '../../src/drawing/text';

describe('direction', () => {
  it.each([
    ['ltr', 'She said שלום to me'],
    ['rtl', 'BBC قالت إن الطقس جميل .'],
    ['rtl', 'ئۇ كەلدى . 1 2 3'],
    ['ltr', '星取り 参加 は'],
    ['ltr', '( 1 ) ٢'],
  ])('is %s in “%s”', (direction, text) => {
    expect(sentenceDirection(text.split(' ').map((form) => ({ form })))).toBe(direction);
  });

  it('isolates only the words that could reorder their neighbours', () => {
    expect(isolate('knife', 'rtl')).toBe('knife');
    expect(isolate('שלום!')).toBe('\u2067שלום!\u2069');
    expect(isolate('abcשלום')).toBe('\u2066abcשלום\u2069');
  });

  it('lets a bracket follow its sentence', () => {
    expect(isolate('(', 'ltr')).toBe('(');
    expect(isolate('(', 'rtl')).toBe('\u2067(\u2069');
  });
});

describe('text', () => {
  it('estimates ideographs at an em or more, and combining marks at nothing', () => {
    expect(estimateTextWidth('参加', 10)).toBeGreaterThanOrEqual(20);
    expect(estimateTextWidth('e\u0301', 10)).toBe(estimateTextWidth('e', 10));
  });

  it('never cuts a letter from its marks', () => {
    expect(shorten('e\u0301e\u0301e\u0301', (text) => text.length <= 4)).toBe('e\u0301…');
  });

  it.each([
    [0, '0%'],
    [1e-9, '<0.1%'],
    [0.003, '0.3%'],
    [0.0097, '1%'],
    [0.99, '99%'],
    [0.9999, '>99%'],
    [1, '100%'],
  ])('writes %f as %s', (probability, text) => {
    expect(formatProbability(probability)).toBe(text);
  });
});

import { lazy } from '../trees/lazy';

export type TextStyle = 'form' | 'name' | 'token' | 'note' | 'deprel' | 'detail';

/** In pixels. Layouts make room for text; they never shrink it. */
export const FONT_SIZES: Readonly<Record<TextStyle, number>> = {
  form: 15,
  name: 11,
  token: 13,
  note: 11,
  deprel: 12,
  detail: 12,
};

export interface TextRun {
  readonly text: string;
  readonly style: TextStyle;
}

/** The width of some text in pixels. */
export type MeasureText = (text: string, fontSize: number) => number;

/** Widths in ems, a little over those of common sans-serif fonts. The first match counts. */
const CHARACTER_WIDTHS: readonly (readonly [RegExp, number])[] = [
  [/[\p{Mn}\p{Cf}]/u, 0],
  [/[ijl.,:;!'|‘’ ]/u, 0.32],
  [/[frtI()[\]-]/u, 0.44],
  [/[mwMW%@…—жмфшщыюЖМФШЩЫЮ]/u, 1],
  [/\p{Extended_Pictographic}/u, 1.3],
  [/[\u1100-\u11FF\u2E80-\uD7FF\uF900-\uFAFF\uFF00-\uFF60\u{20000}-\u{3FFFF}]/u, 1.02],
  [/\p{Lu}/u, 0.78],
  [/[سشصض]/u, 1.2],
  // Latin, Greek, Cyrillic, Hebrew and Arabic.
  [/[\u0020-\u052F\u0590-\u06FF\u1E00-\u1FFF]/u, 0.64],
];
const OTHER_CHARACTER_WIDTH = 0.9;

/** For where no font is at hand. It errs on the wide side, which costs space but not legibility. */
export function estimateTextWidth(text: string, fontSize: number): number {
  let ems = 0;
  for (const character of text) {
    const known = CHARACTER_WIDTHS.find(([pattern]) => pattern.test(character));
    ems += known ? known[1] : OTHER_CHARACTER_WIDTH;
  }
  return ems * fontSize;
}

/** Making one loads Unicode's tables, which the extension's start should not wait for. */
const graphemes = lazy(() => new Intl.Segmenter());

/** Cuts between graphemes, so that no letter loses its marks. */
export function shorten(text: string, fits: (text: string) => boolean): string {
  if (fits(text)) return text;
  let kept = '';
  for (const { segment } of graphemes().segment(text)) {
    if (!fits(`${kept}${segment}…`)) break;
    kept += segment;
  }
  return `${kept}…`;
}

/** Never rounds to a certainty that the number does not have. */
export function formatProbability(probability: number): string {
  const percent = probability * 100;
  if (percent <= 0) return '0%';
  if (percent < 0.1) return '<0.1%';
  if (percent < 0.95) return `${percent.toFixed(1)}%`;
  if (percent < 99.5) return `${Math.round(percent)}%`;
  return percent < 100 ? '>99%' : '100%';
}

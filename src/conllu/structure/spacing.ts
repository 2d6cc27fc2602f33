import type { Line } from './draft';
import { moveEnd, moveStart, setGap } from './misc';

// Guesses the spaces around a token that comes or goes.

export const PUNCTUATION = /^\p{P}+$/u;
const CLOSING = /^[\p{Pe}\p{Pf},.;:!?…،؛؟、。，！？]+$/u;
const OPENING = /^[\p{Ps}\p{Pi}¿¡]+$/u;
const WITHOUT_SPACES =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;

export function openGap(previous: Line | undefined, token: Line, next: Line | undefined): void {
  const clingsToNext = OPENING.test(token.form) || WITHOUT_SPACES.test(token.form);
  if (!previous) {
    if (next) moveStart(next, token);
    setGap(token, clingsToNext ? '' : ' ');
  } else if (next && previous.gap === '' && PUNCTUATION.test(previous.form)) {
    setGap(token, clingsToNext || CLOSING.test(next.form) ? '' : ' ');
  } else {
    moveEnd(previous, token);
    if (CLOSING.test(token.form) || WITHOUT_SPACES.test(token.form)) setGap(previous, '');
    if (next && OPENING.test(token.form)) setGap(token, '');
  }
}

/** `a, b` without the comma keeps its space; `a knife.` without the knife does not. */
export function closeGap(previous: Line | undefined, token: Line, next: Line | undefined): void {
  if (next) moveStart(token, next);
  if (!previous) return;
  const inherits = PUNCTUATION.test(token.form)
    ? previous.gap === ''
    : token.gap === '' && next !== undefined && PUNCTUATION.test(next.form);
  if (!next || inherits) moveEnd(token, previous);
  else if (previous.gap === '' && !PUNCTUATION.test(previous.form)) moveEnd(token, previous);
}

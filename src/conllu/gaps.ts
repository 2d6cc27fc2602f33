/** The white space between each form and the next, if the forms spell the whole text. */
export function gapsBetween(forms: readonly string[], text: string): string[] | undefined {
  const gaps: string[] = [];
  let offset = 0;
  for (const form of forms) {
    if (!text.startsWith(form, offset)) return undefined;
    const end = offset + form.length;
    offset = skipWhitespace(text, end);
    gaps.push(text.slice(end, offset));
  }
  return offset === text.length ? gaps.slice(0, -1) : undefined;
}

export function skipWhitespace(text: string, start: number): number {
  let offset = start;
  while (
    text[offset] === ' ' ||
    (isMaybeSpace(text.charCodeAt(offset)) && /\p{White_Space}/u.test(text[offset]))
  )
    offset++;
  return offset;
}

/** Printable ASCII, which most words start with, needs no regular expression. */
function isMaybeSpace(unit: number): boolean {
  return unit < 0x20 || unit > 0x7e;
}

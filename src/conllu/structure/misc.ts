import type { Draft, Line, MiscItem } from './draft';

/** The attributes that describe the edges of a token, and so go wherever those edges go. */
const AT_END = ['SpaceAfter', 'SpacesAfter', 'CorrectSpaceAfter'];
const AT_START = ['SpacesBefore', 'NewPar'];
/** Those that say the form again in another way. */
const OF_FORM = ['Translit', 'CorrectForm', 'ModernForm', 'MSeg', 'MGloss'];

export function nameOf({ text }: MiscItem): string {
  return text.split('=', 1)[0];
}

export function valueOf(item: MiscItem): string {
  return item.text.slice(nameOf(item).length + 1);
}

/** Empty if the line has no such attribute. */
export function valueIn({ misc }: Line, name: string): string {
  return valueOf(misc.find((item) => nameOf(item) === name) ?? { text: '' });
}

/** An empty value removes the attribute. A new one goes where it belongs in a sorted cell. */
export function setItem({ misc }: Line, name: string, value: string): void {
  const items = value ? [{ text: `${name}=${value}` }] : [];
  const old = misc.findIndex((item) => nameOf(item) === name);
  if (old >= 0) misc.splice(old, 1, ...items);
  else misc.splice(misc.findLastIndex((item) => nameOf(item) < name) + 1, 0, ...items);
}

/** Removes the attributes with these names, and gives them. */
export function takeItems(line: Line, names: readonly string[]): MiscItem[] {
  const taken = line.misc.filter((item) => names.includes(nameOf(item)));
  line.misc = line.misc.filter((item) => !taken.includes(item));
  return taken;
}

export function setGap(token: Line, gap: string): void {
  if (token.gap === gap) return;
  takeItems(token, AT_END);
  if (gap === '') token.misc.push({ text: 'SpaceAfter=No' });
  token.gap = gap;
}

/** Gives `to` what followed `from` in the text, and leaves `from` with a plain space. */
export function moveEnd(from: Line, to: Line): void {
  if (from === to) return;
  clearEnd(to);
  to.misc.push(...takeItems(from, AT_END));
  to.gap = from.gap;
  from.gap = ' ';
}

export function clearEnd(line: Line): void {
  takeItems(line, AT_END);
  line.gap = ' ';
}

export function moveStart(from: Line, to: Line): void {
  const moved = from === to ? [] : takeItems(from, AT_START);
  takeItems(to, moved.map(nameOf));
  to.misc.push(...moved);
}

/** Moves the attributes that `to` lacks, and names those that it has with another value. */
export function absorbMisc(draft: Draft, from: Line, to: Line): void {
  clearEnd(from);
  const clashing = from.misc.filter((item) => to.misc.some((own) => nameOf(own) === nameOf(item)));
  to.misc.push(...from.misc.filter((item) => !clashing.includes(item)));
  const lost = clashing.filter((item) => !to.misc.some(({ text }) => text === item.text));
  warnOfLoss(draft, from, lost);
}

export function warnOfLoss(draft: Draft, { form }: Line, items: readonly MiscItem[]): void {
  if (items.length === 0) return;
  draft.warnings.push(`‘${form}’ had ${items.map(({ text }) => text).join('|')}, which is gone.`);
}

/** Sets the form, and points out the attributes that still describe the old one. */
export function respell(draft: Draft, line: Line, form: string): void {
  const stale = line.misc.map(nameOf).filter((name) => OF_FORM.includes(name));
  if (form !== line.form && stale.length > 0)
    draft.warnings.push(`Check ${stale.join(' and ')} of ‘${form}’, written for ‘${line.form}’.`);
  line.form = form;
}

// The one queue of keys. Those typed while a page waits for the extension are kept, and then pressed in
// their order, so that each means what it would have meant to a patient typist.

import { useLayoutEffect, useRef } from 'preact/hooks';

/** Whoever types on without so long a pause has not yet seen what halted them. */
const PAUSE_MS = 500;

const holds = new Set<symbol>();
const waiting: KeyboardEvent[] = [];
let pressing: KeyboardEvent | undefined;
let postponed: KeyboardEvent | undefined;
let haltedAt = -Infinity;

window.addEventListener('keydown', intercept, { capture: true });
for (const type of ['pointerdown', 'blur'])
  window.addEventListener(type, () => (haltedAt = -Infinity));

/** Keeps all keys from now on. Returns a function that lets them through. */
export function holdKeys(): () => void {
  const hold = Symbol();
  holds.add(hold);
  document.body.ariaBusy = 'true';
  return () => {
    if (!holds.delete(hold)) return;
    document.body.ariaBusy = String(holds.size > 0);
    pressSoon();
  };
}

/** For when what they were typed for is gone. Elsewhere they would be taken for commands. */
export function dropHeldKeys(): void {
  holds.clear();
  waiting.length = 0;
  postponed = undefined;
  haltedAt = -Infinity;
  document.body.ariaBusy = 'false';
}

/** Drops the keys that wait, and the rest of their burst, which would answer a question or wipe a message unseen. */
export function haltKeys(): void {
  dropHeldKeys();
  haltedAt = performance.now();
}

/** Gives a function that puts a key back, to be pressed again once its meaning is known. Escape gives it up. */
export function usePostponing(isKnown: boolean): (event: KeyboardEvent) => void {
  const release = useRef<(() => void) | undefined>(undefined);
  useLayoutEffect(() => {
    release.current?.();
    release.current = undefined;
  }, [isKnown]);
  useLayoutEffect(() => () => release.current && dropHeldKeys(), []);
  return (event) => {
    release.current = holdKeys();
    waiting.unshift((postponed = consumed(event)));
  };
}

function intercept(event: KeyboardEvent): void {
  if (event === pressing || !isForPage(event)) return;
  const isHalted = performance.now() - haltedAt < PAUSE_MS;
  const isQueued = holds.size > 0 || waiting.length > 0;
  if (event.key === 'Escape' && (isHalted || (postponed && postponed === waiting[0])))
    return dropHeldKeys();
  if (isHalted) haltedAt = performance.now();
  if (isHalted || isQueued) consumed(event);
  // A key that is held down would go on acting after it is let go.
  if (!isHalted && isQueued && !event.repeat) waiting.push(event);
}

/** The workbench's shortcuts do not wait, nor does typing in a form. Ctrl with Alt is how Windows reports AltGr. */
function isForPage(event: KeyboardEvent): boolean {
  const { key, code, ctrlKey, metaKey, altKey, isComposing, target } = event;
  if (isComposing || /^(F\d+|Shift|Control|Alt|AltGraph|Meta)$/.test(key)) return false;
  if (isTextField(target) && target.role !== 'combobox' && waiting.length === 0) return false;
  return !(ctrlKey || metaKey) || altKey || /^(Key)?[szy]$/i.test(key > '~' ? code : key);
}

export function isTextField(target: EventTarget | null): target is HTMLElement {
  return (
    target instanceof HTMLTextAreaElement ||
    (target instanceof HTMLInputElement && ['text', 'search', 'number'].includes(target.type))
  );
}

function consumed(event: KeyboardEvent): KeyboardEvent {
  event.preventDefault();
  event.stopPropagation();
  return event;
}

/** One to a task, so that each key finds the page as the one before has left it. */
function pressSoon(): void {
  if (waiting.length === 0) return;
  setTimeout(() => {
    const next = holds.size === 0 && waiting.shift();
    if (!next) return;
    press(next);
    pressSoon();
  });
}

function press({ key, code, repeat, shiftKey, ctrlKey, metaKey, altKey }: KeyboardEvent): void {
  const target = document.activeElement ?? document.body;
  const modifiers = { shiftKey, ctrlKey, metaKey, altKey };
  pressing = new KeyboardEvent('keydown', {
    key,
    code,
    repeat,
    ...modifiers,
    bubbles: true,
    cancelable: true,
  });
  const isShortcut = (ctrlKey || metaKey) && !altKey;
  // The browser neither types nor presses a button for an event that a script has made.
  if (!target.dispatchEvent(pressing) || isShortcut) return;
  if (target instanceof HTMLInputElement) typeInto(target, key);
  else if (target instanceof HTMLButtonElement && (key === 'Enter' || key === ' ')) target.click();
}

function typeInto(input: HTMLInputElement, key: string): void {
  const { selectionStart: start, selectionEnd: end, value } = input;
  if (start === null || end === null) return;
  if (key === 'Backspace') {
    const kept = start < end ? start : value.slice(0, start).replace(/.$/u, '').length;
    input.setRangeText('', kept, end, 'end');
  } else if (/^.$/u.test(key)) input.setRangeText(key, start, end, 'end');
  else return;
  input.dispatchEvent(new Event('input', { bubbles: true }));
}

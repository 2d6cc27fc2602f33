import type { JSX } from 'preact';
import { usePostponing } from '../type-ahead';
import { useKeys } from './use-keys';

/** Something that a key and a button both do. */
export interface Action {
  /** As `useKeys` names it. */
  readonly key?: string;
  readonly label: string;
  readonly isMain?: boolean;
  /** What it would do is not on show yet, so its key waits. */
  readonly isPending?: boolean;
  /** Absent while it cannot be done. */
  readonly run: (() => void) | undefined;
}

const KEY_NAMES: Partial<Record<string, string>> = { ' ': 'Space', Escape: 'Esc' };
const IS_MAC = navigator.userAgent.includes('Macintosh');

/** A key that is held down acts once, since nobody has looked at the items that would follow. */
export function useActions(actions: readonly Action[]): void {
  const postpone = usePostponing(!actions.some(({ isPending }) => isPending));
  useKeys((key, event) => {
    const action = actions.find((action) => action.key === key);
    const { target, repeat } = event;
    const pressesButton =
      key === 'Enter' && target instanceof HTMLButtonElement && !target.closest('.preview-row');
    if (!action || pressesButton) return false;
    if (action.isPending) postpone(event);
    else if (!repeat) action.run?.();
    return true;
  });
}

export function buttonFor({ key = '', label, isMain, isPending, run }: Action): JSX.Element {
  const keyName = KEY_NAMES[key] ?? (IS_MAC ? key.replace('Ctrl+', '⌘') : key);
  return (
    <button
      key={key}
      class={isMain ? 'action main' : 'action'}
      disabled={!run || isPending}
      onClick={({ currentTarget, detail: clicks }) => {
        // Keeping the focus would let a later Enter press it again.
        if (clicks > 0) currentTarget.blur();
        if (!isPending) run?.();
      }}
    >
      {keyName && <kbd aria-hidden="true">{keyName}</kbd>}
      {label}
    </button>
  );
}

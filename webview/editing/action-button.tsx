import type { ComponentChildren, JSX } from 'preact';
import { ACTIONS, type ActionName } from './actions';
import type { Editing } from './use-editing';

interface ActionButtonProps {
  readonly editing: Editing;
  readonly name: ActionName;
  readonly look?: 'link' | 'cell' | 'apply';
  readonly children: ComponentChildren;
}

/** Its tooltip teaches the key. It is left out where its action does not apply. */
export function ActionButton({
  editing,
  name,
  look = 'link',
  children,
}: ActionButtonProps): JSX.Element | null {
  const { label, key } = ACTIONS[name];
  if (!editing.can(name)) return null;
  return (
    <button
      class={look}
      title={`${label} (${key})`}
      aria-keyshortcuts={key}
      onClick={() => editing.perform(name)}
    >
      {children}
    </button>
  );
}

import type { JSX, TargetedKeyboardEvent } from 'preact';
import { indexAfterKey } from './list-keys';

interface TabsProps<Name extends string> {
  readonly tabs: Record<Name, { readonly label: string }>;
  readonly selected: Name;
  readonly panelId: string;
  readonly onSelect: (name: Name) => void;
}

export function Tabs<Name extends string>({
  tabs,
  selected,
  panelId,
  onSelect,
}: TabsProps<Name>): JSX.Element {
  const names = Object.keys(tabs) as Name[];
  const onKeyDown = (event: TargetedKeyboardEvent<HTMLElement>): void => {
    const index = indexAfterKey(event, names.indexOf(selected), names.length);
    if (index === null) return;
    onSelect(names[index]);
    event.currentTarget.querySelectorAll('button')[index].focus();
  };
  return (
    <div class="tabs" role="tablist" aria-label="Views" onKeyDown={onKeyDown}>
      {names.map((name) => (
        <button
          key={name}
          role="tab"
          aria-selected={name === selected}
          aria-controls={panelId}
          tabIndex={name === selected ? 0 : -1}
          onClick={() => onSelect(name)}
        >
          {tabs[name].label}
        </button>
      ))}
    </div>
  );
}

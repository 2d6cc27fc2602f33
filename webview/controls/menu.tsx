import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { Icon } from './icon';

/** A button that opens a small form below it, as rows of a name and its controls. */
export function Menu({
  label,
  children,
}: {
  label: string;
  children: ComponentChildren;
}): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const menu = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!isOpen) return undefined;
    const closeIfOutside = (event: Event): void => {
      if (!menu.current?.contains(event.target as Node)) setOpen(false);
    };
    const types = ['pointerdown', 'focusin'];
    for (const type of types) document.addEventListener(type, closeIfOutside);
    return () => types.forEach((type) => document.removeEventListener(type, closeIfOutside));
  }, [isOpen]);
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== 'Escape') return;
    setOpen(false);
    menu.current?.querySelector('button')?.focus();
  };
  return (
    <div ref={menu} class="menu" onKeyDown={onKeyDown}>
      <button class="quiet" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        {label}
        <Icon name="down" />
      </button>
      {isOpen && (
        <div class="menu-form" role="group" aria-label={label}>
          {children}
        </div>
      )}
    </div>
  );
}

import type { ComponentChildren, JSX } from 'preact';

interface FigureProps {
  readonly name: string;
  readonly value: string;
  readonly unit?: string;
  /** A remark under the value. */
  readonly children: ComponentChildren;
}

/** A headline number, to go in a `<dl class="figures">`. */
export function Figure({ name, value, unit, children }: FigureProps): JSX.Element {
  return (
    <div>
      <dt>{name}</dt>
      <dd>
        <strong>{value}</strong> {unit}
      </dd>
      <dd class="muted">{children}</dd>
    </div>
  );
}
